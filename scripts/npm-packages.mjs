// Node.js looks for a package only in the folders above a script, but ours are installed in www/.

import { createRequire } from "node:module";

/** Loads a package of www/package.json. */
export const requirePackage = createRequire(new URL("../www/", import.meta.url));

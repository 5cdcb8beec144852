// Serves a folder on this computer until it is interrupted.
// Usage: node scripts/serve.mjs FOLDER PORT

import { serve } from "./server.mjs";

const [folder, port] = process.argv.slice(2);
try {
  const { url } = await serve(folder, Number(port));
  console.log(`Gliderport is at ${url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`error: cannot serve ${folder} on port ${port}: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}

// Prints the gzipped size of all that the page fetches before its first frame, and fails if that is over the limit.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

const LIMIT = 280_000;

const files = new Set([
  "index.html",
  ...readdirSync("dist").filter((name) => name.endsWith(".css")),
  "icon.svg",
  "manifest.webmanifest",
  "page/main.js",
  "page/worker.js",
  "gliderport_bg.wasm",
]);
// A set's loop also visits what is added on the way. Imports on demand are calls, and do not match.
for (const file of files) {
  if (!file.endsWith(".js")) continue;
  const imports = readFileSync(join("dist", file), "utf8").matchAll(/\b(?:from|import)\s*"(\.[^"]+)"/g);
  for (const [, path] of imports) files.add(join(dirname(file), path));
}
const bytes = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(join("dist", file))).length, 0);
console.log(
  `The page's first load is ${(bytes / 1000).toFixed(1)} kB gzipped, in ${files.size} files; the limit is ${LIMIT / 1000} kB.`,
);
if (bytes >= LIMIT) process.exitCode = 1;

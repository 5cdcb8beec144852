// Prints the gzipped size of all that the page fetches before a newcomer's first frame, and fails if that is over the
// limit. A link or a saved board also waits for the rest of the engine.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

/** The first load must be under this many kB, which a slow mobile connection fetches in a few seconds. */
const LIMIT_KB = 400;
/** This matches only static imports. One on demand is a call, and is no part of the first load. */
const STATIC_IMPORT = /\b(?:from|import)\s*"(\.[^"]+)"/g;

const files = new Set([
  "index.html",
  ...readdirSync("dist").filter((name) => name.endsWith(".css")),
  "icon.svg",
  "manifest.webmanifest",
  "page/main.js",
  "page/worker.js",
  "page/engine.wasm",
]);
let bytes = 0;
// A loop over a set also visits what is added on the way.
for (const file of files) {
  const content = readFileSync(join("dist", file));
  bytes += gzipSync(content).length;
  if (!file.endsWith(".js")) continue;
  for (const [, path] of content.toString().matchAll(STATIC_IMPORT)) files.add(join(dirname(file), path));
}

const kilobytes = bytes / 1000;
console.log(
  `The page's first load is ${kilobytes.toFixed(1)} kB gzipped, in ${files.size} files; the limit is ${LIMIT_KB} kB.`,
);
const rest = readdirSync("dist/page").filter((name) => name.startsWith("engine-rest-"));
const restBytes = gzipSync(readFileSync(join("dist/page", rest[0]))).length;
console.log(`The rest of the engine, which follows, is ${(restBytes / 1000).toFixed(1)} kB.`);
if (kilobytes >= LIMIT_KB) process.exitCode = 1;

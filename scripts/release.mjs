// Makes a built folder a release: lists its files in the service worker, and names the release in index.html.
// Usage: node scripts/release.mjs [FOLDER]. Each build ends with it, on Trunk's staging folder.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SERVICE_WORKER = "service-worker.js";
/** A release is named by this many hex digits of its digest, which is plenty to tell one site's releases apart. */
const ID_DIGITS = 16;

const folder = process.argv[2] ?? process.env.TRUNK_STAGING_DIR ?? "dist";

/** @param {string | Buffer} content */
function sha256(content) {
  return createHash("sha256").update(content).digest();
}

/**
 * The files that a page may ask for. Many servers refuse hidden files, and one refusal would fail the release.
 * @param {string} under empty, or ending in a slash
 * @returns {string[]}
 */
function servedFiles(under) {
  return readdirSync(join(folder, under), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && !name.endsWith(".d.ts") && under + name !== SERVICE_WORKER)
    .flatMap((entry) => (entry.isDirectory() ? servedFiles(`${under}${entry.name}/`) : [under + entry.name]))
    .sort();
}

/** Each file's relative address, and its digest as `fetch` takes it. */
function digests() {
  const entries = servedFiles("").map((path) => {
    const address = path.replace(/[%#?]/g, encodeURIComponent);
    const digest = sha256(readFileSync(join(folder, path))).toString("base64");
    return [address, `sha256-${digest}`];
  });
  return Object.fromEntries(entries);
}

/**
 * @param {string} path
 * @param {RegExp} place
 * @param {string} text
 */
function fillIn(path, place, text) {
  const file = join(folder, path);
  const content = readFileSync(file, "utf8");
  if (!place.test(content)) throw new Error(`${file} has nothing that matches ${place}`);
  const filled = content.replace(place, () => text);
  writeFileSync(file, filled);
}

const END_OF_HEAD = /(<meta name="release"[^>]*>)?<\/head>/;

// The name comes from the files without it, so the same files always make the same release.
fillIn("index.html", END_OF_HEAD, "</head>");
const id = sha256(JSON.stringify(digests())).toString("hex").slice(0, ID_DIGITS);
fillIn("index.html", END_OF_HEAD, `<meta name="release" content="${id}" /></head>`);
fillIn(SERVICE_WORKER, /^const RELEASE = .*$/m, `const RELEASE = ${JSON.stringify({ id, digests: digests() })};`);

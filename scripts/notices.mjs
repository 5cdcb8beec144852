// The licences of the libraries that are built into the site and the npm package.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, run } from "./package-files.mjs";

const LICENCE_FILE = /^(licen[cs]e|copying|notice|unlicense)/i;
const RULE = "=".repeat(80);

/** @typedef {{ name: string, version: string, license: string, folder: string }} Library */

/** @returns {Library[]} the crates in the two wasm modules, without the macros that only help to build them */
function crates() {
  const features = ["--no-default-features", "--features", "web,lab"];
  const choice = ["--target", "wasm32-unknown-unknown", "--edges", "normal,no-proc-macro", "--prefix", "none"];
  const lines = run(ROOT, "cargo", "tree", ...features, ...choice).split("\n");
  const used = new Set(lines.map((line) => line.split(" ").slice(0, 2).join(" ")));
  const platform = ["--filter-platform", "wasm32-unknown-unknown"];
  /** @type {{ packages: (Library & { source: string | null, manifest_path: string })[] }} */
  const { packages } = JSON.parse(run(ROOT, "cargo", "metadata", "--format-version", "1", ...features, ...platform));
  const others = packages.filter(({ name, version, source }) => source && used.has(`${name} v${version}`));
  return others.map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** @returns {Library[]} */
function scripts() {
  const manifestIn = (/** @type {string} */ folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const folders = Object.keys(manifestIn(join(ROOT, "www")).dependencies).map((name) =>
    join(ROOT, "www/node_modules", name),
  );
  return folders.map((folder) => ({ ...manifestIn(folder), folder }));
}

/** A list of the libraries, and then each text that any of them carries, once. */
export function thirdPartyNotices() {
  const libraries = [...crates(), ...scripts()];
  /** @type {Map<string, string[]>} The names of the libraries that carry each text. */
  const carriers = new Map();
  for (const { name, folder } of libraries) {
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && LICENCE_FILE.test(file.name),
    );
    for (const file of files) {
      const text = readFileSync(join(folder, file.name), "utf8").trim();
      carriers.set(text, [...(carriers.get(text) ?? []), name]);
    }
  }
  const list = libraries.map(({ name, version, license }) => `${name} ${version}: ${license}`);
  const texts = Array.from(carriers, ([text, names]) => `${RULE}\n${names.join(", ")}\n\n${text}`);
  return `${["Gliderport is built with these libraries.", list.join("\n"), ...texts].join("\n\n")}\n`;
}

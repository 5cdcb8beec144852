// Makes the crate, the npm tarball and the site's archive in target/package/, from the sources and a built dist/.

import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { thirdPartyNotices } from "./notices.mjs";
import { OUTPUT, PACKAGES, ROOT, run, SITE, VERSION } from "./package-files.mjs";

const DIST = join(ROOT, "dist");
const NPM = join(ROOT, "www/npm");
const STAGE = join(OUTPUT, "stage");
const NOTICES = thirdPartyNotices();

/** The declarations that the npm package promises. The rest of the module's types belong to the page. */
const PUBLIC = ["interface Rect", "interface Area", "interface ParseOptions", "class Universe", "function tickMatrix"];
/** The scripts of www/npm/ that load the two modules, each in its own way. */
const LOADERS = [
  ...["browser.mjs", "node.mjs", "node-analysis.mjs"],
  ...["base64.mjs", "bundled.mjs", "bundled-analysis.mjs", "bundled-embed.mjs"],
];
/** For a bundler that copies no files, each module is also in a script. */
const WASM_IN_SCRIPTS = { "wasm-base64.mjs": "gliderport_bg.wasm", "analysis-base64.mjs": "lab/lab_bg.wasm" };

/**
 * @param {string} from
 * @param {string} to
 * @param {Iterable<string>} names
 */
function copy(from, to, names) {
  for (const name of names) cpSync(join(from, name), join(to, name), { recursive: true });
}

/** @param {string} folder */
function addLicences(folder) {
  copy(ROOT, folder, ["LICENSE-APACHE", "LICENSE-MIT"]);
  writeFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), NOTICES);
}

/**
 * A file of dist/, and all the files that its code names, and theirs.
 * @param {string} name
 * @param {Set<string>} found
 */
function reachedFrom(name, found = new Set()) {
  if (found.has(name)) return found;
  found.add(name);
  if (!name.endsWith(".js")) return found;
  const code = readFileSync(join(DIST, name), "utf8").replace(/\/\*\*.*?\*\//gs, "");
  for (const [, address] of code.matchAll(/["']([\w./-]+\.(?:js|wasm|css))["']/g)) {
    const file = join(DIST, dirname(name), address);
    if (existsSync(file)) reachedFrom(relative(DIST, file), found);
  }
  return found;
}

/** The public declarations, each with its comment, cut from those that wasm-bindgen wrote. */
function publicTypes() {
  const all = readFileSync(join(DIST, "gliderport.d.ts"), "utf8");
  const declarations = PUBLIC.map((start) => {
    const comment = String.raw`/\*\*((?!\*/)[^])*\*/\n`;
    // A function ends with its line, and a class or an interface with a brace at the start of a line.
    const body = String.raw`.*;$|[^]*?^\}`;
    const found = all.match(new RegExp(String.raw`^(${comment})?export ${start}\b(${body})`, "m"));
    if (!found) throw new Error(`dist/gliderport.d.ts has no ${start}`);
    return `${found[0]}\n`;
  });
  return [readFileSync(join(NPM, "loading.d.ts"), "utf8"), ...declarations].join("\n");
}

function packCrate() {
  // The install check builds it.
  run(ROOT, "cargo", "package", "--quiet", "--no-verify", "--allow-dirty", "--target-dir", STAGE);
  copy(join(STAGE, "package"), OUTPUT, [relative(OUTPUT, PACKAGES.crate)]);
}

function packTarball() {
  const folder = join(STAGE, "npm");
  copy(DIST, folder, [...reachedFrom("embed.js", reachedFrom("analysis.js")), "embed.d.ts"]);
  // The module's first line points Deno at the full types, which stay behind.
  const module = join(folder, "gliderport.js");
  writeFileSync(module, readFileSync(module, "utf8").replace(/^.*@ts-self-types.*\n/, ""));
  copy(NPM, join(folder, "lib"), LOADERS);
  for (const [script, wasm] of Object.entries(WASM_IN_SCRIPTS)) {
    writeFileSync(join(folder, "lib", script), `export default "${readFileSync(join(DIST, wasm), "base64")}";\n`);
  }
  const analysisTypes = readFileSync(join(DIST, "analysis.d.ts"), "utf8");
  writeFileSync(join(folder, "lib/analysis.d.ts"), analysisTypes.replace('"./gliderport.js"', '"./index.js"'));
  cpSync(join(NPM, "own-site.mjs"), join(folder, "embed/own-site.js"));
  writeFileSync(join(folder, "lib/index.d.ts"), publicTypes());
  copy(NPM, folder, ["README.md"]);
  addLicences(folder);
  const { name, ...rest } = JSON.parse(readFileSync(join(NPM, "package.json"), "utf8"));
  writeFileSync(join(folder, "package.json"), `${JSON.stringify({ name, version: VERSION, ...rest }, null, 2)}\n`);
  run(folder, "npm", "pack", "--loglevel=error", "--pack-destination", OUTPUT);
}

function packSite() {
  copy(DIST, join(STAGE, SITE), ["."]);
  addLicences(join(STAGE, SITE));
  run(STAGE, "tar", "-czf", PACKAGES.site, SITE);
}

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(STAGE, { recursive: true });
packCrate();
packTarball();
packSite();
rmSync(STAGE, { recursive: true });
for (const file of Object.values(PACKAGES)) {
  console.log(`${relative(ROOT, file)}  ${Math.round(statSync(file).size / 1000)} kB`);
}

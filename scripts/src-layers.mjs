// Fails if a module of src/ imports from a later layer, or if imports run in a circle. Tests may import anything.
// An item that a folder re-exports counts as an import of the file that defines it.

import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { checkImports } from "./import-graph.mjs";

/** The folders of src/. Each may import from itself and from those before it. */
const LAYERS = [
  ...["base", "rule", "pattern", "script", "format", "view", "engine", "universe"],
  ...["library", "analysis", "edit", "history", "render", "search", "api"],
  ...["play", "protocol", "lessons", "app", "lab", "web", "cli"],
];

/** A `use` of something in this crate. The first group is there if it is a re-export. */
const USE = /^\s*(pub(?:\([a-z]+\))? )?use ([^;]+);/gm;
/** A path into this crate that is written out in the code. */
const INLINE_PATH = /\b(?:crate|super)(?:::\w+)+/g;

/** @type {Map<string, string>} Each module's code, without comments or tests, by a path such as `engine::tiles`. */
const modules = new Map();
for (const name of readdirSync("src", { recursive: true, encoding: "utf8" })) {
  const parts = name.replace(/\.rs$/, "").split(sep);
  const isSource = name.endsWith(".rs") && parts.length > 1 && !parts.includes("tests") && parts[0] !== "testing";
  if (!isSource) continue;
  const [code] = readFileSync(join("src", name), "utf8").split(/^mod tests \{/m);
  modules.set(parts.filter((part) => part !== "mod").join("::"), code.replace(/\/\/.*/g, ""));
}

/**
 * The paths in the tree of a `use`, so that `a::{b, c}` gives `a::b` and `a::c`. Braces are not nested in this project.
 * @param {string} tree
 */
function pathsIn(tree) {
  const [prefix, list = ""] = tree.replace(/ as \w+|\s|\}/g, "").split("{");
  return list
    .replace(/,$/, "")
    .split(",")
    .map((item) => prefix + item);
}

/**
 * A path as it is from the root of the crate.
 * @param {string} module The one in which it is written.
 * @param {string} path
 */
function absolute(module, path) {
  let parts = module.split("::");
  for (const part of path.split("::")) {
    if (part === "crate") parts = [];
    else if (part === "super") parts.pop();
    else if (part !== "self") parts.push(part);
  }
  return parts;
}

/**
 * The paths that a module imports for its own use, or else those that it re-exports.
 * @param {string} module
 * @param {boolean} reExported
 */
function usesOf(module, reExported) {
  const uses = Array.from(modules.get(module)?.matchAll(USE) ?? []);
  const wanted = uses.filter(([, visibility]) => Boolean(visibility) === reExported);
  return wanted.flatMap(([, , tree]) => pathsIn(tree)).map((path) => absolute(module, path));
}

/**
 * The module that defines an item.
 * @param {string[]} path
 * @returns {string}
 */
function definer(path) {
  let length = path.length;
  while (length > 0 && !modules.has(path.slice(0, length).join("::"))) length--;
  const module = path.slice(0, length).join("::");
  const sources = usesOf(module, true).filter((reExport) => reExport.join("::") !== path.join("::"));
  const source = sources.find((reExport) => reExport.at(-1) === path[length]);
  return source ? definer(source) : module;
}

/** @type {Map<string, string[]>} */
const imports = new Map();
for (const [module, code] of modules) {
  const inline = Array.from(code.replace(USE, "").matchAll(INLINE_PATH), ([path]) => absolute(module, path));
  const targets = [...usesOf(module, false), ...inline].map(definer);
  // A path into another crate comes out as the module itself.
  imports.set(
    module,
    targets.filter((target) => target !== module),
  );
}

/** @param {string} module */
const layerOf = (module) => LAYERS.indexOf(module.split("::")[0]);

checkImports(imports, (module, target) => layerOf(target) >= 0 && layerOf(target) <= layerOf(module));

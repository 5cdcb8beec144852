// `gliderport/analysis`: identify, census, soup search, pictures and the library. analysis.d.ts describes each function.
//
// They live in a second wasm module, so that the engine alone stays light. A universe goes across as a file.

/** @import * as Public from "./static/analysis.js" */
import { internalFileOf, Universe } from "./gliderport.js";
import load, { InternalAnalysis, initSync as loadSync } from "./lab/lab.js";

let isLoaded = false;

/** @type {typeof Public.default} */
export default async function init(source) {
  await load(source);
  isLoaded = true;
}

/** @type {typeof Public.initSync} */
export function initSync(source) {
  loadSync(source);
  isLoaded = true;
}

function analysis() {
  if (!isLoaded)
    throw new Error("first call and await the init() of gliderport/analysis, as well as that of gliderport");
  return InternalAnalysis;
}

/** @type {typeof Public.identify} */
export function identify(universe) {
  return JSON.parse(analysis().identify(internalFileOf(universe)));
}

/** @type {typeof Public.census} */
export function census(universe) {
  return JSON.parse(analysis().census(internalFileOf(universe)));
}

/** @type {typeof Public.png} */
export function png(universe, options = {}) {
  return /** @type {Uint8Array<ArrayBuffer>} */ (analysis().png(internalFileOf(universe), options));
}

/** @type {typeof Public.gif} */
export function gif(universe, options = {}) {
  return /** @type {Uint8Array<ArrayBuffer>} */ (analysis().gif(internalFileOf(universe), options));
}

/** @type {typeof Public.openNamed} */
export function openNamed(name) {
  return Universe.parse(analysis().openNamed(name), { markings: true });
}

/** @type {typeof Public.searchLibrary} */
export function searchLibrary(words = "") {
  return JSON.parse(analysis().searchLibrary(words));
}

/** @type {typeof Public.search} */
export function search(options) {
  return JSON.parse(analysis().search(options));
}

/** @type {typeof Public.mergeReports} */
export function mergeReports(reports) {
  return JSON.parse(analysis().mergeReports(Array.from(reports, (report) => JSON.stringify(report ?? null))));
}

/** @type {typeof Public.openSoup} */
export function openSoup(id, options = {}) {
  return Universe.parse(analysis().openSoup(id, options));
}

// The public part of the module for Node.js, whose `fetch` cannot read a file.

import { readFile } from "node:fs/promises";
import load from "../gliderport.js";

export { initSync, tickMatrix, Universe } from "../gliderport.js";

/** @param {Parameters<typeof load>[0]} [source] */
export default async function init(source) {
  return load(source ?? { module_or_path: await readFile(new URL("../gliderport_bg.wasm", import.meta.url)) });
}

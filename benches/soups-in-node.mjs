// Times one search through `gliderport/analysis`, for soups.mjs. Prints the seconds, the module's memory and the report.

import { readFileSync } from "node:fs";
import init, { search } from "../dist/analysis.js";
import loadLab from "../dist/lab/lab.js";

/** V8 optimises a function only after it has run for a while. */
const WARM_UP_SOUPS = 2000;

const [root, soups] = process.argv.slice(2);
await init({ module_or_path: readFileSync(new URL("../dist/lab/lab_bg.wasm", import.meta.url)) });
search({ root: "warm_", soups: WARM_UP_SOUPS });

const start = performance.now();
const report = search({ root, soups: Number(soups) });
const seconds = (performance.now() - start) / 1000;
// The module is loaded already, so this only gives its exports.
const { memory } = await loadLab();
console.log(JSON.stringify({ seconds, memory: memory.buffer.byteLength, report: JSON.stringify(report) }));

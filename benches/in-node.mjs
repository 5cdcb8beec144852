// The wasm twin of native.rs, with the same arguments and output. Its own process gives it its own peak memory.

import { readFileSync } from "node:fs";
import { timeWasm } from "./wasm.mjs";

const [file, engine, generations, steps] = process.argv.slice(2);
const { seconds, population } = await timeWasm({
  moduleUrl: new URL("../dist/gliderport.js", import.meta.url).href,
  wasm: readFileSync(new URL("../dist/gliderport_bg.wasm", import.meta.url)),
  pattern: readFileSync(file),
  engine,
  generations: Number(generations),
  steps,
});
console.log(seconds, population);

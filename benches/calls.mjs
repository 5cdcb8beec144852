// Times the short calls of the wasm module in Node.js: an edit between ticks, a tick of almost nothing, and a new rule.

import { readFileSync } from "node:fs";
import init, { Universe } from "../dist/gliderport.js";
import { seededRandom } from "../scripts/seeded-random.mjs";
import { median } from "./report.mjs";

const SOUP_SIDE = 1024;
/** Each figure is the median of this many rounds. */
const ROUNDS = 9;
const RULE_CHANGES = 1000;

const { memory } = await init({
  module_or_path: readFileSync(new URL("../dist/gliderport_bg.wasm", import.meta.url)),
});
const below = seededRandom(1);

/**
 * The microseconds that one of so many calls takes.
 * @param {number} calls
 * @param {() => void} call
 */
function microseconds(calls, call) {
  const start = performance.now();
  for (let done = 0; done < calls; done++) call();
  return (1000 * (performance.now() - start)) / calls;
}

/** @param {string} rule */
function timeEdits(rule) {
  const universe = new Universe(rule);
  const place = () => below(SOUP_SIDE) - SOUP_SIDE / 2;
  for (let i = 0; i < SOUP_SIDE ** 2 / 2; i++) universe.set(place(), place(), true);
  universe.advance(100);
  const rounds = Array.from({ length: ROUNDS }, () => {
    const alone = microseconds(100, () => universe.tick());
    const edited = microseconds(100, () => {
      universe.set(place(), place(), true);
      universe.tick();
    });
    return { alone, edited };
  });
  universe.free();
  const alone = median(rounds.map((round) => round.alone)).toFixed(0);
  const edited = median(rounds.map((round) => round.edited)).toFixed(0);
  return `A ${SOUP_SIDE} × ${SOUP_SIDE} soup under ${rule}: tick() takes ${alone} µs, and ${edited} µs with a set()`;
}

function timeGlider() {
  const universe = Universe.parse("bo$2bo$3o!");
  const times = Array.from({ length: ROUNDS }, () => microseconds(100_000, () => universe.tick()));
  universe.free();
  return `A glider: tick() takes ${median(times).toFixed(2)} µs`;
}

/** A table of random entries has the longest circuits, and a quarter of them have a second for odd generations. */
function timeRuleChanges() {
  const change = () => {
    const table = Buffer.from(Array.from({ length: 64 }, () => below(256)));
    const universe = new Universe(`MAP${table.toString("base64")}`);
    universe.set(0, 0, true);
    universe.advance(2);
    universe.free();
  };
  const first = microseconds(1, change) / 1000;
  microseconds(20, change);
  const before = memory.buffer.byteLength;
  const times = Array.from({ length: RULE_CHANGES }, () => microseconds(1, change) / 1000).toSorted((a, b) => a - b);
  const [middle, slow] = [0.5, 0.99].map((share) => times[share * RULE_CHANGES].toFixed(1));
  const growth = `the memory grew by ${memory.buffer.byteLength - before} bytes`;
  const spread = `${middle} ms each (median), ${slow} ms (99th percentile), ${first.toFixed(1)} ms for the first`;
  return `${RULE_CHANGES} random tables, each set and stepped: ${spread}; ${growth}`;
}

console.log(timeRuleChanges());
console.log(timeEdits("B3/S23"));
console.log(timeEdits(`B3/S23:T${SOUP_SIDE},${SOUP_SIDE}`));
console.log(timeGlider());

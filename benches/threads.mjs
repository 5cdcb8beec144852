// Times `life run` on a large torus with one thread and with all cores. Loading is left out.

import { availableParallelism } from "node:os";
import { run, runMeasured } from "./process.mjs";

const SIDE = 8192;
const GENERATIONS = 2000;
const LIFE = "target/release/life";
const FILE = "target/threads.mc";
/** Each time is the best of this many runs. */
const RUNS = 3;

/**
 * @param {number} generations
 * @param {number} threads
 */
function bestSeconds(generations, threads) {
  const args = ["run", FILE, "-g", generations, "--threads", threads];
  return Math.min(...Array.from({ length: RUNS }, () => runMeasured(LIFE, args).seconds));
}

run(LIFE, ["soup", `${SIDE}x${SIDE}`, "--seed", 1, "--rule", `B3/S23:T${SIDE},${SIDE}`, "-o", FILE]);
const cores = availableParallelism();
// An engine loads the pattern on its first step, so that step counts as loading.
const loading = bestSeconds(1, 1);
const one = bestSeconds(GENERATIONS + 1, 1) - loading;
const all = bestSeconds(GENERATIONS + 1, cores) - loading;
console.log(
  `${SIDE} × ${SIDE} torus, ${GENERATIONS} generations: ${one.toFixed(2)} s on one thread, ` +
    `${all.toFixed(2)} s on ${cores}, ${(one / all).toFixed(2)} times as fast`,
);

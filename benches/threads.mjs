// Times `life run` on a large torus, and `life search`, with one thread and with all cores. Loading is left out.

import { availableParallelism } from "node:os";
import { LIFE, run, runMeasured } from "./process.mjs";

const SIDE = 8192;
const GENERATIONS = 2000;
const SOUPS = 200_000;
const FILE = "target/threads.mc";
/** Each time is the best of this many runs. */
const RUNS = 3;

const cores = availableParallelism();

/** @param {(string | number)[]} args */
function bestSeconds(...args) {
  return Math.min(...Array.from({ length: RUNS }, () => runMeasured(LIFE, args).seconds));
}

/**
 * @param {string} work
 * @param {(threads: number) => number} secondsOn
 */
function compare(work, secondsOn) {
  const one = secondsOn(1);
  const all = secondsOn(cores);
  console.log(
    `${work}: ${one.toFixed(2)} s on one thread, ${all.toFixed(2)} s on ${cores}, ${(one / all).toFixed(2)} times as fast`,
  );
}

run(LIFE, ["soup", `${SIDE}x${SIDE}`, "--seed", 1, "--rule", `B3/S23:T${SIDE},${SIDE}`, "-o", FILE]);
// An engine loads the pattern on its first step, so that step counts as loading.
const loading = bestSeconds("run", FILE, "-g", 1, "--threads", 1);
compare(
  `${SIDE} × ${SIDE} torus, ${GENERATIONS} generations`,
  (threads) => bestSeconds("run", FILE, "-g", GENERATIONS + 1, "--threads", threads) - loading,
);
compare(`Search of ${SOUPS} soups`, (threads) =>
  bestSeconds("search", "--root", "bench_", "--soups", SOUPS, "--threads", threads),
);

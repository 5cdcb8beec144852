// Times `life run` on a large torus with one thread and with all cores. Loading is left out.

import { availableParallelism } from "node:os";
import { run, runMeasured } from "./process.mjs";

const [SIDE, GENERATIONS, LIFE, FILE] = [8192, 2000, "target/release/life", "target/threads.mc"];

run(LIFE, ["soup", `${SIDE}x${SIDE}`, "--seed", 1, "--rule", `B3/S23:T${SIDE},${SIDE}`, "-o", FILE]);
const best = (/** @type {number} */ generations, /** @type {number} */ threads) =>
  Math.min(...[1, 2, 3].map(() => runMeasured(LIFE, ["run", FILE, "-g", generations, "--threads", threads]).seconds));
const [loading, cores] = [best(1, 1), availableParallelism()];
const [one, all] = [1, cores].map((threads) => best(GENERATIONS + 1, threads) - loading);
console.log(
  `${SIDE} × ${SIDE} torus, ${GENERATIONS} generations: ${one.toFixed(2)} s on one thread, ` +
    `${all.toFixed(2)} s on ${cores}, ${(one / all).toFixed(2)} times as fast`,
);

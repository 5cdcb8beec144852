// Makes a workload of each two-state file on the open plane in Golly's Life and HashLife folders.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FOLDER, GOLLY_MEMORY_MB } from "./contenders.mjs";
import { LIFE, runAtMost } from "./process.mjs";

/**
 * @typedef {object} FileWorkload
 * @property {string} file its path in Golly's Patterns folder
 * @property {number} generations
 * @property {string} algorithm the faster of Golly's two
 * @property {number} seconds what that took when the workload was chosen
 */

/** A file is run to the first power of two that costs Golly's better algorithm this many seconds. */
const LEAST_SECONDS = 0.3;
/** A pattern that repeats itself never costs HashLife that much, and is run this far. */
const MOST_GENERATIONS = 2 ** 40;
/** Golly loads any of the files in less than this many seconds. */
const LOADING_SECONDS = 1;
/** No single run may take more seconds than this. */
export const PATIENCE_SECONDS = 60;
/** Choosing takes minutes, so the workloads are kept here. */
const SAVED = join(FOLDER, "golly-files.json");

/** @param {string} file */
export const pathOf = (file) => join(process.env.GOLLY_PATTERNS ?? "", file);

/**
 * Runs bgolly, and returns each generation that it reached, with the seconds spent on stepping until then.
 * @param {{file: string, algorithm: string}} task
 * @param {(string | number)[]} args
 * @param {number} mostSeconds
 */
function bgolly({ file, algorithm }, args, mostSeconds) {
  const run = runAtMost("bgolly", ["-a", algorithm, "-M", GOLLY_MEMORY_MB, "-b", ...args, pathOf(file)], mostSeconds);
  const states = [];
  let seconds = 0;
  let lastCounted;
  // Each state prints "SECONDS GENERATION", then "SECONDS pop POPULATION" once the cells are counted.
  const text = run.stdout.replaceAll(",", "");
  for (const [, stepped, generation, counted, population] of text.matchAll(/^(\S+) (\d+)\n(\S+) pop (\S+)$/gm)) {
    seconds += Number(stepped) - (lastCounted ?? Number(stepped));
    lastCounted = Number(counted);
    states.push({ generations: Number(generation), seconds, population: Number(population) });
  }
  return { states, seconds: run.seconds };
}

/**
 * One jump by Golly. It is undefined if the time ran out.
 * @param {Omit<FileWorkload, "seconds">} workload
 * @param {number} mostSeconds
 * @returns {{seconds: number, population: number} | undefined}
 */
export function jumpInGolly(workload, mostSeconds) {
  return bgolly(workload, ["-m", workload.generations, "-i", workload.generations], mostSeconds).states[1];
}

/**
 * The first power of two that an algorithm does not reach in the least time. It is 0 if it cannot run the file.
 * @param {{file: string, algorithm: string}} task
 */
function firstCostlyGeneration(task) {
  const loading = bgolly(task, ["-m", 0], LOADING_SECONDS);
  if (loading.states.length === 0) return 0;
  const { states } = bgolly(task, ["-2", "-m", MOST_GENERATIONS], loading.seconds + 2 * LEAST_SECONDS);
  const lastCheap = states.findLast(({ seconds }) => seconds < LEAST_SECONDS)?.generations ?? 0;
  return Math.min(Math.max(2 * lastCheap, 1), MOST_GENERATIONS);
}

/**
 * @param {string} file
 * @param {number} generations
 * @param {string[]} algorithms
 * @returns {FileWorkload}
 */
function fastestJump(file, generations, algorithms) {
  let fastest = { file, generations, algorithm: algorithms[0], seconds: PATIENCE_SECONDS };
  for (const algorithm of algorithms) {
    const jump = jumpInGolly({ file, generations, algorithm }, fastest.seconds + LOADING_SECONDS);
    if (jump && jump.seconds < fastest.seconds) fastest = { file, generations, algorithm, seconds: jump.seconds };
  }
  return fastest;
}

/** @param {string} file */
function isOnOpenPlane(file) {
  const { succeeded, stdout } = runAtMost(LIFE, ["run", pathOf(file), "-g", 0, "--json"], 10);
  return succeeded && !JSON.parse(stdout).rule.includes(":");
}

/**
 * A file has no workload if its grid is bounded, or if neither of Golly's algorithms for two states can run it.
 * @param {string} file
 * @returns {FileWorkload | undefined}
 */
function workloadOf(file) {
  if (!isOnOpenPlane(file)) return;
  console.error(`Choosing a generation for ${file}`);
  const byHashLife = firstCostlyGeneration({ file, algorithm: "HashLife" });
  const byQuickLife = byHashLife < MOST_GENERATIONS ? firstCostlyGeneration({ file, algorithm: "QuickLife" }) : 0;
  const furthest = Math.max(byHashLife, byQuickLife);
  if (furthest === 0) return;

  // An algorithm that got nearly as far may still be the faster for one jump, and a jump may cost less than its steps.
  const reach = Object.entries({ HashLife: byHashLife, QuickLife: byQuickLife });
  const rivals = reach.filter(([, reached]) => 4 * reached >= furthest).map(([algorithm]) => algorithm);
  let workload = fastestJump(file, furthest, rivals);
  while (workload.seconds < LEAST_SECONDS && workload.generations < MOST_GENERATIONS) {
    workload = fastestJump(file, 2 * workload.generations, rivals);
  }
  return workload;
}

/** @returns {FileWorkload[]} */
export function fileWorkloads() {
  if (existsSync(SAVED)) return JSON.parse(readFileSync(SAVED, "utf8"));
  const files = ["Life", "HashLife"].flatMap((folder) =>
    readdirSync(pathOf(folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  const patterns = files.filter((file) => /\.(rle|mc|lif)(\.gz)?$/.test(file)).toSorted();
  const workloads = patterns.flatMap((file) => workloadOf(file) ?? []);
  writeFileSync(SAVED, JSON.stringify(workloads));
  return workloads;
}

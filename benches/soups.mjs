// Times the soup search. apgsearch cannot be installed from a registry, so a run of Golly stands in as its clock.

import { LIFE, run, runMeasured } from "./process.mjs";
import { median, table } from "./report.mjs";
import { WORKLOADS } from "./suite.mjs";

/** @import { Run } from "./contenders.mjs" */
/** @import { Workload } from "./suite.mjs" */

const SOUPS = 100_000;
const CLOCK = /** @type {Workload} */ (WORKLOADS.find(({ name }) => name === "turing"));
/** apgsearch 5.43, built with profile guidance, was recorded to search this many soups while Golly ran that workload. */
const APGSEARCH_SOUPS = 8400;

/**
 * @typedef {object} Platform
 * @property {number} floor in multiples of apgsearch's pace
 * @property {number} goal
 * @property {(root: string) => {seconds: number, memory: number, report: string}} search
 */

/** @type {Record<string, Platform>} */
const PLATFORMS = {
  native: {
    floor: 1.25,
    goal: 2.5,
    search(root) {
      const args = ["search", "--root", root, "--soups", SOUPS, "--threads", 1, "--json"];
      const { stdout, seconds, memory } = runMeasured(LIFE, args);
      return { seconds, memory, report: stdout.trim() };
    },
  },
  wasm: {
    floor: 0.6,
    goal: 1.2,
    search: (root) => JSON.parse(run(process.execPath, ["benches/soups-in-node.mjs", root, SOUPS]).stdout),
  },
};

/**
 * @param {{platforms: string[], runs: number}} options
 * @param {(workload: Workload) => Run} runGolly
 */
export function raceSoups({ platforms, runs }, runGolly) {
  const names = platforms.filter((name) => name in PLATFORMS);
  if (names.includes("wasm")) run("make", ["web"]);
  const rounds = Array.from({ length: runs }, (_, round) => {
    console.error(`soups: run ${round + 1} of ${runs}`);
    const pace = APGSEARCH_SOUPS / runGolly(CLOCK).seconds;
    // Rare soups take a good share of the time, so each run has its own.
    const searches = names.map((name) => PLATFORMS[name].search(`bench${round}_`));
    if (searches.some(({ report }) => report !== searches[0].report)) throw new Error("the platforms' reports differ");
    return { pace, searches };
  });

  const rows = names.map((name, index) => {
    const { floor, goal } = PLATFORMS[name];
    const rate = median(rounds.map(({ searches }) => SOUPS / searches[index].seconds));
    const ratio = median(rounds.map(({ pace, searches }) => SOUPS / searches[index].seconds / pace));
    const memory = Math.max(...rounds.map(({ searches }) => searches[index].memory)) / 2 ** 20;
    const verdicts = [floor, goal].map((limit) => `${limit} ${ratio >= limit ? "met" : "MISSED"}`);
    return [name, rate.toFixed(0), memory.toFixed(0), ratio.toFixed(2), ...verdicts];
  });
  const heading = ["Soup search", "Soups a second", "MiB", "Times apgsearch's pace", "Floor", "Goal"];
  const method = `${SOUPS} soups of Life on one thread. apgsearch's pace is a recorded one: ${APGSEARCH_SOUPS} soups in Golly's time for ${CLOCK.name}.`;
  return `${table([heading, ...rows])}\n\n${method}`;
}

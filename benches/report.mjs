// Turns timed runs into Markdown tables.

import { cpus, totalmem, type } from "node:os";
import { run } from "./process.mjs";
import { engineName, GROUPS, WORKLOADS } from "./suite.mjs";

/** @import { Run } from "./contenders.mjs" */
/** @import { Workload } from "./suite.mjs" */
/** @typedef {{workload: Workload, platform: string, engine: string, pairs: {golly: Run, ours: Run}[]}} Result */

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** @param {number[]} values */
function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/**
 * The median within pairs, since a machine's speed drifts more between pairs than inside one.
 * @param {Result} result
 */
const speedRatio = ({ pairs }) => median(pairs.map(({ golly, ours }) => golly.seconds / ours.seconds));

/**
 * The most memory that one side used in any run, in bytes. It is NaN where it was not measured.
 * @param {Result} result
 * @param {"golly" | "ours"} side
 */
const peakMemory = ({ pairs }, side) => Math.max(...pairs.map((pair) => pair[side].memory ?? Number.NaN));

/**
 * @param {number} value
 * @param {number} decimals
 */
const fixed = (value, decimals) => (Number.isNaN(value) ? "" : value.toFixed(decimals));

/** @param {string[][]} rows the first is the heading */
export function table(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const [heading, ...body] = rows;
  const rule = widths.map((width) => "-".repeat(width));
  const lines = [heading, rule, ...body];
  return lines.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`).join("\n");
}

/** @param {Result} result */
function workloadRow(result) {
  const sides = /** @type {const} */ (["golly", "ours"]);
  return [
    result.workload.name,
    result.platform,
    engineName(result),
    ...sides.map((side) => fixed(median(result.pairs.map((pair) => pair[side].seconds)), 3)),
    fixed(speedRatio(result), 2),
    ...sides.map((side) => fixed(peakMemory(result, side) / 2 ** 20, 0)),
  ];
}

/** @param {Result[]} results of one group, platform and engine */
function groupRows(results) {
  const [{ workload, platform }] = results;
  const { floor, goal, memory } = GROUPS[workload.group];
  const whole = results.length === WORKLOADS.filter(({ group }) => group === workload.group).length;

  /** @type {(measure: string, value: number, floor: number, goal: number) => string[]} */
  const row = (measure, value, floor, goal) => {
    /** @param {number} limit */
    const meets = (limit) => (goal > floor ? value >= limit : value <= limit);
    /** @param {number} limit */
    const verdict = (limit) => (whole ? `${limit} ${meets(limit) ? "met" : "MISSED"}` : `${limit} (part of the group)`);
    return [workload.group, platform, engineName(results[0]), measure, fixed(value, 2), verdict(floor), verdict(goal)];
  };

  const build = platform === "native" ? "native" : "wasm";
  const speed = row("times Golly's speed", geometricMean(results.map(speedRatio)), floor[build], goal[build]);
  const share = geometricMean(results.map((result) => peakMemory(result, "ours") / peakMemory(result, "golly")));
  if (!memory || Number.isNaN(share)) return [speed];
  return [speed, row("share of Golly's memory", share, memory.floor, memory.goal)];
}

function machine() {
  const hardware = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`;
  const golly = run("sh", ["-c", "bgolly 2>&1 || true"]).stdout.match(/bgolly [\d.]+/)?.[0];
  return `${hardware}; ${golly}, Node.js ${process.versions.node}.`;
}

/**
 * @param {Result[]} results
 * @param {{runs: number, quick: boolean}} options
 */
export function report(results, { runs, quick }) {
  /** @param {Result} result */
  const key = ({ workload, platform, engine }) => `${workload.group} ${platform} ${engine}`;
  const groups = [...new Set(results.map(key))].map((wanted) => results.filter((result) => key(result) === wanted));
  const method = quick ? "against saved Golly times" : "each paired with a Golly run";
  return [
    table([
      ["Workload", "Platform", "Engine", "Golly s", "Ours s", "Ratio", "Golly MiB", "Ours MiB"],
      ...results.map(workloadRow),
    ]),
    table([
      ["Group", "Platform", "Engine", "Measure", "Geometric mean", "Floor", "Goal"],
      ...groups.flatMap(groupRows),
    ]),
    `One thread, loading left out. Runs: ${runs}, ${method}; the median is shown. Memory is the peak of the whole ` +
      "process, or for wasm the size of the module's memory.",
    machine(),
  ].join("\n\n");
}

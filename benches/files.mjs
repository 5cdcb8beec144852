// Races `auto` natively on each of Golly's files: against Golly's better algorithm, and against our own better engine.

import { buildNative } from "./contenders.mjs";
import { fileWorkloads, jumpInGolly, PATIENCE_SECONDS, pathOf } from "./golly-files.mjs";
import { keepToOneCore, runAtMost } from "./process.mjs";
import { median, table } from "./report.mjs";

/** @import { FileWorkload } from "./golly-files.mjs" */
/** @typedef {{golly: number, auto: number, tiles: number, hashlife: number}} Round the seconds that each took */
/** @typedef {FileWorkload & {rounds: Round[]}} Race */

/** The worst file's multiple of Golly's speed. */
const SPEED = { floor: 1, goal: 2 };
/** `auto` may take this many times as long as our better engine. */
const MOST_LAG = 1.5;
/** A shorter time, in seconds, counts as this one: it would measure the start of a process, and nobody waits for it. */
const SHORTEST_SECONDS = 0.01;
/** A forced engine is stopped once its process has taken this many times as long as that of `auto`. */
const PATIENCE_WITH_FORCED = 1.1;

/**
 * Runs all four, one straight after the other.
 * @param {string} program native.rs
 * @param {FileWorkload} workload
 * @param {boolean} quick Golly's time is then the one that it took when the generation was chosen.
 * @returns {Round}
 */
function runRound(program, workload, quick) {
  const { file, generations } = workload;
  const golly = quick ? undefined : jumpInGolly(workload, PATIENCE_SECONDS);
  const gollySeconds = quick ? workload.seconds : (golly?.seconds ?? Infinity);
  const round = { golly: gollySeconds, auto: Infinity, tiles: Infinity, hashlife: Infinity };
  let patience = PATIENCE_SECONDS;
  for (const engine of /** @type {const} */ (["auto", "tiles", "hashlife"])) {
    const run = runAtMost(program, [pathOf(file), engine, generations, "jump"], patience);
    if (engine === "auto") patience = PATIENCE_WITH_FORCED * run.seconds;
    if (!run.succeeded) continue;
    const [seconds, population] = run.stdout.split(" ").map(Number);
    if (golly && population !== golly.population) {
      throw new Error(`${engine} ended ${file} with ${population} cells, not ${golly.population}`);
    }
    round[engine] = seconds;
  }
  if (round.auto === Infinity) throw new Error(`auto did not finish ${file}`);
  return round;
}

/** @param {number} seconds */
const counted = (seconds) => Math.max(seconds, SHORTEST_SECONDS);

/**
 * @param {Race} race
 * @param {keyof Round} contender
 */
const secondsOf = ({ rounds }, contender) => median(rounds.map((round) => round[contender]));

// Ratios are taken within rounds, since a machine's speed drifts more between rounds than inside one.

/** @param {Race} race */
const speed = ({ rounds }) => median(rounds.map(({ golly, auto }) => counted(golly) / counted(auto)));

/** @param {Race} race */
const lag = ({ rounds }) =>
  median(rounds.map(({ auto, tiles, hashlife }) => counted(auto) / counted(Math.min(auto, tiles, hashlife))));

/** @param {Race[]} races */
function fileTable(races) {
  const contenders = /** @type {const} */ (["golly", "auto", "tiles", "hashlife"]);
  /** @param {number} seconds */
  const shown = (seconds) => (Number.isFinite(seconds) ? seconds.toFixed(3) : "slower");
  const rows = races.map((race) => [
    race.file,
    `2^${Math.log2(race.generations)}`,
    ...contenders.map((contender) => shown(secondsOf(race, contender))),
    speed(race).toFixed(2),
    lag(race).toFixed(2),
  ]);
  return table([["File", "Generations", "Golly s", "Auto s", "Tiles s", "HashLife s", "Ratio", "Lag"], ...rows]);
}

/** @param {Race[]} races */
function summary(races) {
  /** @type {(limit: number, isMet: boolean) => string} */
  const verdict = (limit, isMet) => `${limit} ${isMet ? "met" : "MISSED"}`;
  /** @type {(races: Race[], measure: (race: Race) => number, worst: Race) => string[]} */
  const figures = (races, measure, worst) => [
    String(races.length),
    median(races.map(measure)).toFixed(2),
    measure(worst).toFixed(2),
    worst.file,
  ];

  // Where both programs are done at once there is no ratio.
  const timed = races.filter((race) => Math.max(secondsOf(race, "golly"), secondsOf(race, "auto")) > SHORTEST_SECONDS);
  const [slowest] = timed.toSorted((a, b) => speed(a) - speed(b));
  const [latest] = races.toSorted((a, b) => lag(b) - lag(a));
  const rows = [["Auto on Golly's files, native", "Files", "Median", "Worst", "Worst file", "Floor", "Goal"]];
  if (slowest) {
    const verdicts = [SPEED.floor, SPEED.goal].map((limit) => verdict(limit, speed(slowest) >= limit));
    rows.push(["Ratio: times Golly's better algorithm's speed", ...figures(timed, speed, slowest), ...verdicts]);
  }
  const lagVerdict = verdict(MOST_LAG, lag(latest) <= MOST_LAG);
  rows.push(["Lag: times our better engine's time", ...figures(races, lag, latest), lagVerdict, ""]);
  return table(rows);
}

/**
 * Returns the report. It lists every file if they were chosen by a text, and otherwise those that miss a floor.
 * @param {{fileText: string | undefined, runs: number, quick: boolean}} options
 */
export function raceFiles({ fileText, runs, quick }) {
  const program = buildNative();
  const workloads = fileWorkloads().filter(({ file }) => file.includes(fileText ?? ""));
  if (workloads.length === 0) throw new Error(`none of Golly's files has "${fileText}" in its path`);
  /** @type {Race[]} */
  const races = workloads.map((workload) => ({ ...workload, rounds: [] }));
  keepToOneCore();
  // A machine is busy for seconds on end, so the rounds of one file lie minutes apart.
  for (let round = 1; round <= runs; round++) {
    console.error(`files: run ${round} of ${runs}`);
    for (const race of races) race.rounds.push(runRound(program, race, quick));
  }
  const listed =
    fileText === undefined ? races.filter((race) => lag(race) > MOST_LAG || speed(race) < SPEED.floor) : races;
  return listed.length === 0 ? summary(races) : `${fileTable(listed)}\n\n${summary(races)}`;
}

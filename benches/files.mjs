// Races `auto` natively on each of Golly's files: against Golly's better algorithm, and against our own better engine.

import { buildNative } from "./contenders.mjs";
import { fileWorkloads, jumpInGolly, PATIENCE_SECONDS, pathOf } from "./golly-files.mjs";
import { runAtMost } from "./process.mjs";
import { median, table } from "./report.mjs";

/** @import { FileWorkload } from "./golly-files.mjs" */
/** @typedef {FileWorkload & {golly: number, auto: number, tiles: number, hashlife: number}} Race each best time, in seconds */

/** The worst file's multiple of Golly's speed. */
const SPEED = { floor: 1, goal: 2 };
/** `auto` may take this many times as long as our better engine. */
const MOST_LAG = 1.5;
/** A shorter time, in seconds, counts as this one: it would measure the start of a process, and nobody waits for it. */
const SHORTEST_SECONDS = 0.01;
/** A forced engine is stopped once its process has taken this many times as long as that of `auto`. */
const PATIENCE_WITH_FORCED = 1.1;

/**
 * Runs all four in turn, and keeps each time that is the best so far.
 * @param {string} program native.rs
 * @param {Race} race
 * @param {boolean} quick Golly is then left out.
 */
function runRound(program, race, quick) {
  const { file, generations } = race;
  const golly = quick ? undefined : jumpInGolly(race, PATIENCE_SECONDS);
  race.golly = Math.min(race.golly, golly?.seconds ?? Infinity);
  let patience = PATIENCE_SECONDS;
  for (const engine of /** @type {const} */ (["auto", "tiles", "hashlife"])) {
    const run = runAtMost(program, [pathOf(file), engine, generations, "jump"], patience);
    if (engine === "auto") patience = PATIENCE_WITH_FORCED * run.seconds;
    if (!run.succeeded) continue;
    const [seconds, population] = run.stdout.split(" ").map(Number);
    if (golly && population !== golly.population) {
      throw new Error(`${engine} ended ${file} with ${population} cells, not ${golly.population}`);
    }
    race[engine] = Math.min(race[engine], seconds);
  }
  if (race.auto === Infinity) throw new Error(`auto did not finish ${file}`);
}

/** @param {number} seconds */
const counted = (seconds) => Math.max(seconds, SHORTEST_SECONDS);

/** @param {Race} race */
const speed = ({ golly, auto }) => counted(golly) / counted(auto);

/** @param {Race} race */
const lag = ({ auto, tiles, hashlife }) => counted(auto) / counted(Math.min(auto, tiles, hashlife));

/** @param {Race[]} races */
function fileTable(races) {
  /** @param {number} seconds */
  const shown = (seconds) => (Number.isFinite(seconds) ? seconds.toFixed(3) : "slower");
  const rows = races.map((race) => [
    race.file,
    `2^${Math.log2(race.generations)}`,
    ...[race.golly, race.auto, race.tiles, race.hashlife].map(shown),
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
  const timed = races.filter(({ golly, auto }) => Math.max(golly, auto) > SHORTEST_SECONDS);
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
  // A quick race takes the time that Golly took when the generation was chosen.
  const races = workloads.map((workload) => {
    const golly = quick ? workload.seconds : Infinity;
    return { ...workload, golly, auto: Infinity, tiles: Infinity, hashlife: Infinity };
  });
  // A busy machine only ever adds time, so the best time counts. It is busy for seconds on end, so each round goes
  // through all the files, and the runs of one file lie minutes apart.
  for (let round = 1; round <= runs; round++) {
    console.error(`files: run ${round} of ${runs}`);
    for (const race of races) runRound(program, race, quick);
  }
  const listed =
    fileText === undefined ? races.filter((race) => lag(race) > MOST_LAG || speed(race) < SPEED.floor) : races;
  return listed.length === 0 ? summary(races) : `${fileTable(listed)}\n\n${summary(races)}`;
}

// Runs the programs that the benchmark needs. Paths are relative to the repository's root.

import { spawnSync } from "node:child_process";

export const LIFE = "target/release/life";

/** A program may print this many bytes, which holds the largest soup that a benchmark asks for. */
const MAX_OUTPUT_BYTES = 2 ** 28;

/** How /usr/bin/time is asked for a program's peak memory, how it reports that, and the bytes in its unit. */
const TIME =
  process.platform === "darwin"
    ? { flags: ["-l"], peak: /(\d+) +maximum resident set size/, unit: 1 }
    : { flags: ["-f", "peak %M KiB"], peak: /peak (\d+) KiB/, unit: 1024 };

/**
 * Runs a program to its end, and throws if it fails.
 * @param {string} program
 * @param {(string | number)[]} args
 */
export function run(program, args) {
  const result = spawnSync(program, args.map(String), { encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES });
  if (result.error) throw result.error;
  if (result.status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${result.stderr}`);
  return result;
}

/**
 * Runs a program until it ends or its time is up. Returns what it has printed, its seconds, and whether it succeeded.
 * @param {string} program
 * @param {(string | number)[]} args
 * @param {number} mostSeconds
 */
export function runAtMost(program, args, mostSeconds) {
  const start = performance.now();
  const timeout = Math.ceil(1000 * mostSeconds);
  const result = spawnSync(program, args.map(String), { encoding: "utf8", timeout, killSignal: "SIGKILL" });
  const seconds = (performance.now() - start) / 1000;
  const isLate = /** @type {NodeJS.ErrnoException | undefined} */ (result.error)?.code === "ETIMEDOUT";
  if (result.error && !isLate) throw result.error;
  // A program that ends just as its time is up has a status of 0, and may have lost its output.
  return { stdout: result.stdout, seconds, succeeded: result.status === 0 && !isLate };
}

/**
 * Runs a program, and returns its output, its seconds from start to exit and its peak resident memory in bytes.
 * @param {string} program
 * @param {(string | number)[]} args
 */
export function runMeasured(program, args) {
  const start = performance.now();
  const { stdout, stderr } = run("/usr/bin/time", [...TIME.flags, program, ...args]);
  const seconds = (performance.now() - start) / 1000;
  const memory = Number(stderr.match(TIME.peak)?.[1]) * TIME.unit;
  return { stdout, seconds, memory };
}

/**
 * Keeps this process, and those that it starts from now on, on one core. The cores of a shared machine can differ in speed
 * by a factor of two at the same moment, which would spoil any pair of runs. Only Linux offers this.
 */
export function keepToOneCore() {
  if (process.platform !== "linux") return;
  const allowed = run("taskset", ["--pid", "--cpu-list", process.pid]).stdout;
  const lastCore = allowed.trim().split(/\D/).at(-1) ?? 0;
  run("taskset", ["--pid", "--cpu-list", lastCore, process.pid]);
}

// Runs one file through `life run` and `bgolly`, and judges the results.

import { execFile } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { Forest } from "./tree.mjs";

/** @typedef {import("./header.mjs").Header} Header */
/** @typedef {{ life: string, engines: string[], patterns: string, scratch: string }} Setup */
/** @typedef {{ verdict: string, detail?: string }} Outcome */

export const SAME = "the same cells in the same place";
export const SAME_SHAPE = "the same cells (this algorithm of bgolly's gives no position)";
const TOO_LARGE = "not compared: over the memory limit";
export const FAILED = "FAILED";

/** A program that has not ended after this many milliseconds counts as hung. */
const TIMEOUT_MS = 120_000;

/**
 * Runs a program. The status is not a number if it could not start, crashed or hung.
 * @param {string} program
 * @param {(string | number | bigint)[]} args
 * @returns {Promise<{ status: unknown, stdout: string, stderr: string }>}
 */
export function run(program, args) {
  return new Promise((resolve) => {
    execFile(program, args.map(String), { timeout: TIMEOUT_MS }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.signal ?? error.code) : 0, stdout, stderr: stderr.trim() }),
    );
  });
}

/**
 * @param {Setup} setup
 * @param {string} file
 * @returns {Promise<Outcome>}
 */
export async function checkArchiveIsRefused(setup, file) {
  const { status, stderr } = await run(setup.life, ["run", file]);
  if (status === 1 && stderr.replace(file, "").includes("zip")) return { verdict: "refused: a zip archive" };
  return { verdict: FAILED, detail: `expected a refusal that names zip, got status ${status}: ${stderr}` };
}

/** @param {Setup} setup */
const rulesFolder = (setup) => join(setup.patterns, "../Rules/");

/**
 * Gives an outcome for each engine.
 * @param {Setup} setup
 * @param {string} file
 * @param {Header} header
 * @param {number} generations
 */
export async function compare(setup, file, header, generations) {
  const forest = new Forest();
  // Only macrocell keeps the position, and only the hashing algorithms write that.
  const positioned = !["QuickLife", "Larger than Life"].includes(header.algorithm);
  const target = header.generation + BigInt(generations);
  const reference = await runGolly(setup, file, header.algorithm, target, positioned ? "mc" : "rle");
  const expected = positioned ? forest.readMacrocell(reference) : forest.readRle(reference, false);
  const population = forest.population(expected);
  const output = join(setup.scratch, `${basename(file)}.life.${header.macrocell ? "mc" : "rle"}`);

  /**
   * @param {string} engine
   * @returns {Promise<Outcome>}
   */
  async function judge(engine) {
    const args = ["run", file, "-g", generations, "--engine", engine, "--markings", "--rules", rulesFolder(setup)];
    /** @param {string} cause */
    const failure = (cause) => ({ verdict: FAILED, detail: `life ${args.join(" ")}: ${cause}` });
    const { status, stdout, stderr } = await run(setup.life, [...args, "--json", "-o", output]);
    if (status === 1 && engine === "tiles" && header.macrocell && stderr.includes("memory limit")) {
      return { verdict: TOO_LARGE, detail: stderr };
    }
    if (status !== 0) return failure(`status ${status}: ${stderr}`);
    const report = JSON.parse(stdout);
    const text = readAndRemove(output);
    if (report.generation !== `${target}`) return failure(`generation ${report.generation}, not ${target}`);
    if (report.population !== `${population}`) return failure(`population ${report.population}, not ${population}`);
    const found = header.macrocell ? forest.readMacrocell(text) : forest.readRle(text, positioned);
    if (found !== expected) return failure("the population is right, but the cells differ");
    return { verdict: positioned ? SAME : SAME_SHAPE };
  }

  const outcomes = [];
  for (const engine of setup.engines) outcomes.push({ engine, ...(await judge(engine)) });
  return outcomes;
}

/**
 * The file that bgolly writes at a generation.
 * @param {Setup} setup
 * @param {string} file
 * @param {string} algorithm
 * @param {bigint} generation
 * @param {string} extension
 */
async function runGolly(setup, file, algorithm, generation, extension) {
  const output = join(setup.scratch, `${basename(file)}.golly.${extension}`);
  const options = ["-a", algorithm, "-s", rulesFolder(setup), "-m", generation, "-o", output];
  const { status, stdout, stderr } = await run("bgolly", ["-q", "-q", ...options, file]);
  if (status !== 0) throw new Error(`bgolly ended with status ${status}: ${stdout}${stderr}`);
  return readAndRemove(output);
}

/**
 * Reads a file and removes it, so that it cannot pass for the next run's.
 * @param {string} file
 */
function readAndRemove(file) {
  const text = readFileSync(file, "utf8");
  rmSync(file);
  return text;
}

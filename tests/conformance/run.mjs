// Compares `life run` with Golly's `bgolly`, cell for cell. `make conformance` runs it from the repository's root.

import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkArchiveIsRefused, compare, FAILED, SAME, SAME_SHAPE } from "./compare.mjs";
import { readHeader } from "./header.mjs";
import { soups } from "./soups.mjs";

/** @typedef {import("./compare.mjs").Outcome & { file: string, engine?: string }} Result */
/** @typedef {{ file: string, generations?: number }} Case */

const USAGE = `Usage: make conformance ARGS="[OPTION]..."
  --engine LIST  Engines, with commas between [default: auto,tiles,hashlife]
  --seed N       Picks the soups and their rules and grids [default: 1]
  --only TEXT    Only the files whose path holds this text
  --life PATH    The program to check [default: target/release/life]`;

const ENGINES = ["auto", "tiles", "hashlife"];
/** Golly 3.3 comes with just over 340 flat patterns. If fewer than this agree, the collection was not all found. */
const MIN_PATTERNS = 330;
/** Macrocell patterns can hold a hundred million cells, so they run for less long. */
const GENERATIONS = { macrocell: 21, other: 301 };

const { values: options } = parseArgs({
  options: {
    engine: { type: "string" },
    seed: { type: "string", default: "1" },
    only: { type: "string", default: "" },
    life: { type: "string", default: "target/release/life" },
    help: { type: "boolean" },
  },
});
const patterns = process.env.GOLLY_PATTERNS;
if (options.help || !patterns || !/^\d+$/.test(options.seed)) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}

const scratch = "target/conformance";
rmSync(scratch, { recursive: true, force: true });
mkdirSync(scratch, { recursive: true });
const engines = options.engine?.split(",") ?? ENGINES;
const setup = { life: options.life, engines, patterns, scratch };

const fromCollection = await checkAll("Golly's collection", collection(patterns));
const fromSoups = await checkAll(`Soups of seed ${options.seed}`, [...soups(Number(options.seed))].map(saveSoup));
const all = [...fromCollection, ...fromSoups];
if (all.some(({ verdict }) => verdict === FAILED)) fail("life and bgolly disagree");
if (all.length === 0) fail(`no file's path holds ${options.only}`);
for (const engine of options.only ? [] : engines) {
  const same = fromCollection.filter((one) => one.engine === engine && [SAME, SAME_SHAPE].includes(one.verdict));
  if (same.length < MIN_PATTERNS) fail(`only ${same.length} patterns agreed on ${engine}, of ${MIN_PATTERNS} needed`);
}

/** @param {string} cause */
function fail(cause) {
  console.error(`error: ${cause}`);
  process.exitCode = 1;
}

/**
 * Every file but the scripts, which are programs and not patterns.
 * @param {string} folder
 */
function collection(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
  return paths.filter((path) => statSync(path).isFile() && !/\.(lua|py)$/.test(path)).map((file) => ({ file }));
}

/** @param {{ name: string, text: string, generations: number }} soup */
function saveSoup({ name, text, generations }) {
  const file = join(scratch, name);
  writeFileSync(file, text);
  return { file, generations };
}

/**
 * @param {Case} one
 * @returns {Promise<Result[]>}
 */
async function check({ file, generations }) {
  try {
    const header = readHeader(file);
    if (header.isArchive) return [{ file, ...(await checkArchiveIsRefused(setup, file)) }];
    const count = generations ?? GENERATIONS[header.macrocell ? "macrocell" : "other"];
    return (await compare(setup, file, header, count)).map((outcome) => ({ file, ...outcome }));
  } catch (error) {
    return [{ file, verdict: FAILED, detail: `${file}: ${error}` }];
  }
}

/**
 * Checks the cases on all cores, and prints how many came to each verdict.
 * @param {string} title
 * @param {Case[]} cases
 */
async function checkAll(title, cases) {
  const chosen = cases.filter(({ file }) => file.includes(options.only));
  console.log(`${title}: ${chosen.length} files`);
  /** @type {Result[]} */
  const results = [];
  const queue = chosen.values();
  const work = async () => {
    for (const one of queue) results.push(...(await check(one)));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  report(results);
  return results;
}

/** @param {Result[]} results */
function report(results) {
  /** @param {Result} result */
  const label = ({ engine, verdict }) => (engine ? `${engine}: ${verdict}` : verdict);
  for (const name of [...new Set(results.map(label))].sort()) {
    const group = results.filter((result) => label(result) === name);
    console.log(`${String(group.length).padStart(6)}  ${name}`);
    for (const { file, detail } of group) {
      if (detail) console.log(`          ${detail.includes(file) ? detail : `${file}: ${detail}`}`);
    }
  }
}

// One timed run of a workload: by Golly, or by Gliderport on each of its platforms. Loading is never counted.

/** @import { Page } from "../scripts/chromium.mjs" */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inChromium } from "../scripts/chromium.mjs";
import { LIFE, run, runMeasured } from "./process.mjs";
import { GROUPS } from "./suite.mjs";
import { timeWasm } from "./wasm.mjs";

/** @import { Workload } from "./suite.mjs" */
/** @typedef {{seconds: number, memory?: number}} Run peak memory is in bytes */
/** @typedef {(workload: Workload, engine: string) => Promise<Run>} Contender */

export const FOLDER = "target/bench";
/** Golly may use this many MB. */
export const GOLLY_MEMORY_MB = 2000;

/** @type {Set<string>} */
const soupsMade = new Set();

/** @param {Workload} workload */
function patternFile({ source }) {
  if ("file" in source) return join(process.env.GOLLY_PATTERNS ?? "", source.file);
  const file = join(FOLDER, `soup-${source.soup.replace(/\W/g, "_")}.rle`);
  if (!soupsMade.has(file)) {
    const side = source.side ?? 2048;
    run(LIFE, ["soup", `${side}x${side}`, "--seed", 1, "--rule", source.soup, "-o", file]);
    soupsMade.add(file);
  }
  return file;
}

const rulesFolder = () => join(process.env.GOLLY_PATTERNS ?? "", "../Rules/");

/**
 * The rule file that Golly runs a workload with, if it needs one. We run the same file, even where the rule is built in.
 * @param {Workload} workload
 */
function ruleFile({ source }) {
  return "file" in source && source.rule ? join(rulesFolder(), `${source.rule}.rule`) : undefined;
}

/**
 * @param {Workload} workload
 * @param {string} contender
 * @param {number} population
 */
function checkPopulation(workload, contender, population) {
  if (population === workload.population) return;
  throw new Error(`${contender} ended ${workload.name} with ${population} cells, not ${workload.population}`);
}

/**
 * Golly stamps the time at every step, which is exact for one jump but would slow a run of single steps. Such a run is
 * silent and timed from outside, less a run that only loads; the jump then checks the population for it.
 * @param {Workload} ours
 * @returns {Run}
 */
export function runGolly(ours) {
  const workload = { ...ours, ...ours.forGolly };
  const { generations } = workload;
  /** @param {(string | number)[]} args */
  const bgolly = (...args) =>
    runMeasured("bgolly", [
      "-a",
      GROUPS[workload.group].algorithm,
      "-s",
      rulesFolder(),
      "-M",
      GOLLY_MEMORY_MB,
      ...args,
      patternFile(workload),
    ]);

  const jump = bgolly("-b", "-m", generations, "-i", generations);
  // Each state prints "SECONDS GENERATION", then "SECONDS pop POPULATION" once the cells are counted.
  const [, loaded, stepped, counted] = jump.stdout
    .trim()
    .split("\n")
    .slice(-4)
    .map((line) => line.split(" "));
  checkPopulation(workload, "Golly", Number(counted[2].replaceAll(",", "")));
  if (workload.steps === "jump") return { seconds: Number(stepped[0]) - Number(loaded[0]), memory: jump.memory };

  const loading = bgolly("-q", "-q", "-m", 0);
  const { seconds, memory } = bgolly("-q", "-q", "-m", generations, "-i", 1);
  return { seconds: seconds - loading.seconds, memory };
}

/**
 * A contender that is a program with the arguments and output of native.rs.
 * @param {string} name
 * @param {string} program
 * @param {string[]} args
 * @returns {Contender}
 */
function programContender(name, program, ...args) {
  return async (workload, engine) => {
    const task = [patternFile(workload), engine, workload.generations, workload.steps, ruleFile(workload) ?? []].flat();
    const { stdout, memory } = runMeasured(program, [...args, ...task]);
    const [seconds, population, reportedMemory] = stdout.split(" ").map(Number);
    checkPopulation(workload, `${name} ${engine}`, population);
    return { seconds, memory: reportedMemory ?? memory };
  };
}

/** Builds native.rs, and returns its path. */
export function buildNative() {
  const { stdout } = run("cargo", [
    "build",
    "--release",
    "--no-default-features",
    "--bench",
    "native",
    "--message-format=json-render-diagnostics",
  ]);
  const messages = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return messages.find(({ target }) => target?.kind.includes("bench")).executable;
}

/** @type {Contender} */
async function runInChromium(workload, engine) {
  const executablePath = run("scripts/with", ["packages", "browser", "--", "printenv", "CHROMIUM"]).stdout.trim();
  /** @type {(page: Page, url: string) => ReturnType<Contender>} */
  const time = async (page, url) => {
    const moduleUrl = `${url}gliderport.js`;
    // The script shown as text gives the page its origin, without the app running beside the benchmark.
    await page.goto(moduleUrl);
    const rulePath = ruleFile(workload);
    const { seconds, population, memory } = await page.evaluate(timeWasm, {
      moduleUrl,
      wasm: new Uint8Array(readFileSync("dist/gliderport_bg.wasm")),
      pattern: new Uint8Array(readFileSync(patternFile(workload))),
      ruleFile: rulePath && readFileSync(rulePath, "utf8"),
      engine,
      generations: workload.generations,
      steps: workload.steps,
    });
    checkPopulation(workload, `chromium ${engine}`, population);
    return { seconds, memory };
  };
  return inChromium("dist", time, { executablePath });
}

/**
 * Builds what a platform needs, and returns its contender.
 * @param {string} platform
 * @returns {Contender}
 */
export function prepare(platform) {
  if (platform === "native") return programContender(platform, buildNative());
  run("make", ["web"]);
  return platform === "wasm" ? programContender(platform, process.execPath, "benches/in-node.mjs") : runInChromium;
}

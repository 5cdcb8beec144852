// Runs the suite beside Golly and prints the tables. `make bench ARGS=--help` lists the options.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FOLDER, prepare, runGolly } from "./contenders.mjs";
import { raceFiles } from "./files.mjs";
import { readOptions } from "./options.mjs";
import { run } from "./process.mjs";
import { report } from "./report.mjs";
import { raceSoups } from "./soups.mjs";
import { engineName } from "./suite.mjs";

/** @import { Contender, Run } from "./contenders.mjs" */
/** @import { Result } from "./report.mjs" */
/** @import { Workload } from "./suite.mjs" */

/**
 * Golly's run of a workload. It is saved, and `reuse` takes the saved one if the workload is unchanged.
 * @param {Workload} workload
 * @param {boolean} reuse
 * @returns {Run}
 */
function gollyBaseline(workload, reuse) {
  const file = join(FOLDER, `golly-${workload.name}.json`);
  const saved = reuse && existsSync(file) && JSON.parse(readFileSync(file, "utf8"));
  if (saved && JSON.stringify(saved.workload) === JSON.stringify(workload)) return saved.golly;
  const golly = runGolly(workload);
  writeFileSync(file, JSON.stringify({ workload, golly }));
  return golly;
}

/**
 * @param {Workload} workload
 * @param {Record<string, Contender>} contenders by platform
 * @param {ReturnType<typeof readOptions>} options
 */
async function measure(workload, contenders, { platforms, engines, runs, quick }) {
  /** @type {Result[]} */
  const results = platforms.flatMap((platform) => engines.map((engine) => ({ workload, platform, engine, pairs: [] })));
  for (let round = 1; round <= runs; round++) {
    console.error(`${workload.name}: run ${round} of ${runs}`);
    const golly = gollyBaseline(workload, quick);
    for (const { platform, engine, pairs } of results) {
      // Chromium only confirms what Node.js measures.
      if (platform === "chromium" && round > 1) continue;
      const ours = await contenders[platform](workload, engineName({ engine, workload }));
      pairs.push({ golly, ours });
    }
  }
  return results;
}

try {
  const options = readOptions();
  console.error("Building");
  mkdirSync(FOLDER, { recursive: true });
  run("make", ["life"]);
  const platforms = options.workloads.length > 0 ? options.platforms : [];
  const contenders = Object.fromEntries(platforms.map((platform) => [platform, prepare(platform)]));
  const results = [];
  for (const workload of options.workloads) results.push(...(await measure(workload, contenders, options)));
  if (results.length > 0) console.log(`${report(results, options)}\n`);
  if (options.racesSoups) console.log(`${raceSoups(options, (workload) => gollyBaseline(workload, options.quick))}\n`);
  if (options.racesFiles) console.log(raceFiles(options));
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}

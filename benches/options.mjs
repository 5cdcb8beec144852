// The command line of `make bench`.

import { parseArgs } from "node:util";
import { GROUPS, WORKLOADS } from "./suite.mjs";

const CHOICES = {
  group: [...Object.keys(GROUPS), "soups", "files"],
  workload: WORKLOADS.map(({ name }) => name),
  engine: ["forced", "auto", "tiles", "hashlife"],
  platform: ["native", "wasm", "chromium"],
};

const DEFAULTS = { group: CHOICES.group.join(), engine: "forced,auto", platform: "native,wasm", runs: "5" };

const USAGE = `Usage: make bench ARGS="OPTIONS"

A LIST is names joined by commas.

  --group LIST     ${CHOICES.group.join(", ")} (default: ${DEFAULTS.group})
  --workload LIST  in place of groups: ${CHOICES.workload.join(", ")}
  --file TEXT      in place of groups: those of Golly's files that have the text in their path, each with its times
  --engine LIST    ${CHOICES.engine.join(", ")} (default: ${DEFAULTS.engine}, the engine that each group is meant for)
  --platform LIST  ${CHOICES.platform.join(", ")} (default: ${DEFAULTS.platform}); wasm runs in Node.js, chromium only once
  --runs N         paired runs to take the median of (default: ${DEFAULTS.runs})
  --all            on every platform
  --quick          for tuning: one run, against Golly's times from the last benchmark`;

/**
 * @param {keyof typeof CHOICES} option
 * @param {string} list
 */
function choose(option, list) {
  const names = [...new Set(list.split(","))];
  const unknown = names.find((name) => !CHOICES[option].includes(name));
  if (unknown !== undefined) throw new Error(`--${option} takes ${CHOICES[option].join(", ")}; not "${unknown}"`);
  return names;
}

/** Reads the command line. Prints the usage and exits on --help. */
export function readOptions() {
  const text = /** @type {const} */ ({ type: "string" });
  const flag = /** @type {const} */ ({ type: "boolean" });
  const { values } = parseArgs({
    options: {
      group: text,
      workload: text,
      file: text,
      engine: text,
      platform: text,
      runs: text,
      all: flag,
      quick: flag,
      help: flag,
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit();
  }
  const all = { platform: CHOICES.platform.join() };
  const chosen = { ...DEFAULTS, ...(values.all && all), ...(values.quick && { runs: "1" }), ...values };
  if (!/^[1-9]\d*$/.test(chosen.runs)) throw new Error(`--runs takes a whole number from 1; not "${chosen.runs}"`);
  const namesItsWork = values.workload !== undefined || values.file !== undefined;
  const groups = namesItsWork ? [] : choose("group", chosen.group);
  const names = values.workload === undefined ? undefined : choose("workload", values.workload);
  return {
    workloads: WORKLOADS.filter(({ name, group }) => (names ? names.includes(name) : groups.includes(group))),
    racesSoups: groups.includes("soups"),
    fileText: values.file,
    racesFiles: values.file !== undefined || groups.includes("files"),
    engines: choose("engine", chosen.engine),
    platforms: choose("platform", chosen.platform),
    runs: Number(chosen.runs),
    quick: Boolean(values.quick),
  };
}

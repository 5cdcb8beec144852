// Runs the programs that the benchmark needs. Paths are relative to the repository's root.

import { spawnSync } from "node:child_process";

/**
 * Runs a program to its end, and throws if it fails.
 * @param {string} program
 * @param {(string | number)[]} args
 */
export function run(program, args) {
  const result = spawnSync(program, args.map(String), { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (result.error) throw result.error;
  if (result.status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${result.stderr}`);
  return result;
}

/**
 * Runs a program, and returns its output, its seconds from start to exit and its peak resident memory in bytes.
 * @param {string} program
 * @param {(string | number)[]} args
 */
export function runMeasured(program, args) {
  const [flags, peak, unit] =
    process.platform === "darwin"
      ? [["-l"], /(\d+) +maximum resident set size/, 1]
      : [["-f", "peak %M KiB"], /peak (\d+) KiB/, 1024];
  const start = performance.now();
  const { stdout, stderr } = run("/usr/bin/time", [...flags, program, ...args]);
  return { stdout, seconds: (performance.now() - start) / 1000, memory: Number(stderr.match(peak)?.[1]) * unit };
}

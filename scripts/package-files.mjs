// What making the packages and checking them share.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const OUTPUT = join(ROOT, "target/package");
/** Every package takes the crate's version. */
export const VERSION = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)?.[1];
/** The one folder in the site's archive. */
export const SITE = `gliderport-site-${VERSION}`;

export const PACKAGES = {
  crate: join(OUTPUT, `gliderport-${VERSION}.crate`),
  tarball: join(OUTPUT, `gliderport-${VERSION}.tgz`),
  site: join(OUTPUT, `${SITE}.tar.gz`),
};

/**
 * Runs a program in a folder and returns its output. Throws, with all that it printed, if it fails.
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 */
export function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 }).trim();
  } catch (error) {
    const { message, stdout } = /** @type {Error & { stdout?: string }} */ (error);
    throw new Error(`${message}\n${stdout ?? ""}`);
  }
}

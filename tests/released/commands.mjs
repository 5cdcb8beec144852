// Runs the first release's `life` beside today's. Whatever a program could read from the first must still be there.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";

const CHECKOUT = "target/released/checkout";
const SUBCOMMANDS = ["", "play", "run", "identify", "census", "render", "soup", "library", "completions"];
const EXTENSIONS = ["rle", "cells", "lif", "mc", "json", "rle.gz"];

const scratch = mkdtempSync(join(tmpdir(), "gliderport-released-"));
after(() => rmSync(scratch, { recursive: true }));

/** Gives a function that runs a line of shell in the scratch folder, with the `life` of a checkout. */
function shellWith(checkout) {
  const env = { ...process.env, PATH: resolve(checkout, "target/release") + delimiter + process.env.PATH };
  return (line) => execSync(line, { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
}

const released = shellWith(CHECKOUT);
const today = shellWith(".");

/** Fields may have been added, and one that was `null` for want of an answer may now have one. */
function assertKept(now, then, place) {
  if (then === null) return assert.notEqual(now, undefined, place);
  if (typeof then !== "object") return assert.equal(now, then, place);
  if (Array.isArray(then)) assert.equal(now?.length, then.length, place);
  for (const [key, value] of Object.entries(then)) assertKept(now?.[key], value, `${place}: ${key}`);
}

function assertSameJson(line) {
  assertKept(JSON.parse(today(line)), JSON.parse(released(line)), line);
}

/** The names in the first release's library, which are the first column of its list. */
function libraryNames() {
  const names = released("life library").match(/^\S.*?(?= {2})/gm);
  assert.ok(names.length > 30);
  return names;
}

test("every option is still listed", () => {
  for (const command of SUBCOMMANDS) {
    const optionsIn = (shell) => shell(`life ${command} --help`).match(/(?<= )--?[a-z][a-z-]*/g);
    // This one is still taken, and hidden because no run is refused any more.
    const wanted = optionsIn(released).filter((option) => option !== "--keep-going");
    const listed = optionsIn(today);
    for (const option of wanted) assert.ok(listed.includes(option), `life ${command} ${option}`);
  }
  assertSameJson("life run glider -g 4 --keep-going --json");
});

test("every command of its manual that needs no terminal succeeds", () => {
  const pages = ["README.md", ...readdirSync(join(CHECKOUT, "docs")).map((name) => `docs/${name}`)];
  const manual = pages.filter((page) => page.endsWith(".md")).map((page) => readFileSync(join(CHECKOUT, page)));
  const lines = manual.join("\n").match(/(?<=^|^target\/release\/)life (?!play|-| ).*/gm);
  assert.ok(lines.length > 15);
  for (const line of lines) today(line);
});

test("every pattern of its library has the same cells and the same JSON", () => {
  for (const name of libraryNames()) {
    assertSameJson(`life run "${name}" -g 1000 --json`);
    assertSameJson(`life census "${name}" --json`);
    const isUnknown = JSON.parse(released(`life identify "${name}" --json`)).kind === "unknown";
    if (!isUnknown) assertSameJson(`life identify "${name}" --json`);
  }
});

test("a seed gives the same soup, and the files that it wrote open whole", () => {
  const rules = ["B3/S23", "HighLife", "B2-a/S12", "B03/S23", "B2/S34H", "B3/S23:T40,30", "B3/S23:K40*,30"];
  for (const [seed, rule] of rules.entries()) {
    const soup = `life soup 20x20 --seed ${seed} --density 0.4 --rule "${rule}"`;
    assert.equal(today(soup), released(soup));
    for (const extension of EXTENSIONS) {
      released(`${soup} | life run - -g 10 -o file.${extension}`);
      const later = `life run file.${extension} -g 50 -o -`;
      assert.equal(today(later), released(later), `${rule} as ${extension}`);
    }
  }
});

// The page's main job in Firefox. The file's name lacks ".spec" and ".test", which keeps Playwright from running it.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { serve } from "../../../scripts/server.mjs";
import { becomes, DIST, launch, Tab } from "./firefox.js";

/** A glider's four phases, each with how far its top-left corner has moved. Then it repeats, one cell on. */
const PHASES = [
  { rows: [".o.", "..o", "ooo"], x: 0, y: 0 },
  { rows: ["o.o", ".oo", ".o."], x: 0, y: 1 },
  { rows: ["..o", "o.o", ".oo"], x: 0, y: 1 },
  { rows: ["o..", ".oo", "oo."], x: 1, y: 1 },
];
/** The pixels across a cell after Clear. */
const CELL = 16;

let firefox;
let site;

before(async () => {
  site = await serve(DIST, 0);
  firefox = await launch();
});

after(async () => {
  site?.close();
  await firefox?.quit();
});

/** A test that gets a function to open tabs with. A complaint in any of them fails it. */
function visit(name, body) {
  test(name, async (t) => {
    const tabs = [];
    await body(async (address) => {
      const tab = await Tab.open(firefox.browser);
      tabs.push(tab);
      t.after(() => tab.close());
      await tab.page.goto(address);
      return tab;
    }, t);
    const complaints = tabs.flatMap((tab) => tab.complaints);
    assert.deepEqual(complaints, []);
  });
}

/** The page's counts, and the cells on its canvas. */
async function board(tab) {
  const count = async (id) => Number((await tab.read(id, "data-value")) ?? Number.NaN);
  return {
    generation: await count("#generation"),
    population: await count("#population"),
    ...(await tab.drawn("#board")),
  };
}

const shows = (tab, expected) => becomes(() => board(tab), expected);

/** Clears the board and clicks a glider onto it. Returns what the board must be at a generation. */
async function clickGlider(tab) {
  await tab.page.waitForSelector("#population[data-value]");
  await tab.press("#clear");
  await shows(tab, { generation: 0, population: 0, rows: [] });
  // Near the top, beside the heading, so that a slow Pause still finds the glider in view.
  const click = (x, y) => tab.page.mouse.click(448 + CELL * x, 48 + CELL * y);
  await click(0, 0);
  await becomes(async () => (await board(tab)).rows, ["o"]);
  const { left, top } = await board(tab);
  assert(Math.abs(left - 448 / CELL) <= 1 && Math.abs(top - 48 / CELL) <= 1, `the cell is at ${left}, ${top}`);
  await click(0, 0);
  for (const [y, row] of PHASES[0].rows.entries()) {
    for (const [x, cell] of [...row].entries()) if (cell === "o") await click(x, y);
  }
  const at = (generation) => {
    const { rows, x, y } = PHASES[generation % 4];
    const laps = Math.floor(generation / 4);
    return { generation, population: 5, rows, left: left + x + laps, top: top + y + laps };
  };
  await shows(tab, at(0));
  return at;
}

visit("clicked cells follow the rule, by Next generation and by Autoplay", async (open, t) => {
  t.diagnostic(await firefox.browser.version());
  const tab = await open(site.url);
  const at = await clickGlider(tab);
  for (const generation of [1, 2, 3, 4]) {
    await tab.press("#step");
    await shows(tab, at(generation));
  }

  // At two generations a second, the glider stays in view for over a minute.
  for (const _ of [1, 2]) await tab.press("#slower");
  await tab.press("#autoplay");
  await becomes(() => tab.read("#autoplay", "aria-pressed"), "true");
  await becomes(async () => (await board(tab)).generation > 6, true);
  await tab.press("#autoplay");
  // The button may change before the engine has answered, but the speed changes only with a later frame.
  await tab.press("#faster");
  await becomes(() => tab.read("#speed-setting", "textContent"), "256 ms");
  assert.equal(await tab.read("#autoplay", "aria-pressed"), "false");
  const { generation } = await board(tab);
  // These frames last longer than two ticks, in which a board that was still playing would move.
  await tab.frames(40);
  assert.deepEqual(await board(tab), at(generation));
});

visit("the board outlasts a reload, and a link takes it to another browser", async (open) => {
  const tab = await open(site.url);
  const at = await clickGlider(tab);
  await tab.press("#step");
  const savedGenerations = async () => {
    const { listSaves } = await import("./page/storage/database.js");
    const listed = (await listSaves()).filter((save) => save.listed);
    return listed.map((save) => save.generation);
  };
  await becomes(() => tab.page.evaluate(savedGenerations), ["1"]);
  await tab.page.reload();
  await shows(tab, at(1));

  await tab.press("nav [data-opens=share]");
  await becomes(async () => (await tab.read("#link", "value")).startsWith(`${site.url}#v1.`), true);
  await shows(await open(await tab.read("#link", "value")), at(1));
});

visit("Identify names a gun", async (open) => {
  const tab = await open(`${site.url}?pattern=gosper`);
  await tab.page.waitForSelector("#population[data-value]");
  for (const button of ["[data-opens=menu]", "[data-opens=identify]", "#identify-now"]) await tab.press(button);
  await tab.page.waitForSelector("#finding b");
  assert.match(await tab.read("#finding", "textContent"), /^Gosper glider gunGun of period 30, emitting 1 × Glider/);
});

visit("Discover finds a pulsar, and opens its soup", async (open) => {
  const tab = await open(site.url);
  await tab.page.waitForSelector("#population[data-value]");
  const pulsar = "#discover-lively button[title^=xp3_co9nas0san9oc]";
  for (const button of ["[data-opens=menu]", "[data-opens=discover]", "#discover-run"]) await tab.press(button);
  await tab.page.waitForSelector(pulsar);
  await tab.press("#discover-run");
  await becomes(() => tab.read("#discover-run", "textContent"), "Start");
  await tab.press(pulsar);
  await becomes(async () => (await tab.read("#find-mode-text", "textContent")).startsWith("Pulsar, from"), true);
});

visit("<life-player> steps and plays on another site", async (open, t) => {
  const folder = join(firefox.folder, "blog");
  mkdirSync(folder);
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html><meta charset="utf-8"><title>Post</title><script type="module" src="${site.url}embed.js"></script>
    <life-player zoom="16" style="width: 480px">bo$2bo$3o!</life-player>`,
  );
  const blog = await serve(folder, 0);
  t.after(blog.close);
  const tab = await open(blog.url);
  const rows = async () => (await tab.drawn("life-player >>> canvas")).rows;
  await becomes(rows, PHASES[0].rows);
  await tab.press("life-player >>> [title='Next generation']");
  await becomes(rows, PHASES[1].rows);

  const autoplay = "life-player >>> [title=Autoplay]";
  await tab.press(autoplay);
  await becomes(async () => (await tab.read("life-player", "generation")) > 4, true);
  await tab.press(autoplay);
  await becomes(() => tab.read(autoplay, "aria-pressed"), "false");
  await becomes(rows, PHASES[(await tab.read("life-player", "generation")) % 4].rows);
});

test("the board has the theme's colours in a Firefox that resists fingerprinting", async (t) => {
  const guarded = await launch({ "privacy.resistFingerprinting": true });
  t.after(guarded.quit);
  const tab = await Tab.open(guarded.browser);
  const [dead, line, live] = ["#f8f7f3", "#e3e1d9", "#17504b"];
  await tab.page.goto(`${site.url}?pattern=pulsar`);
  const readsNoise = () => {
    const context = document.createElement("canvas").getContext("2d");
    return context.getImageData(0, 0, 8, 8).data.some(Boolean);
  };
  assert(await tab.page.evaluate(readsNoise), "the preference has no effect");
  const colours = async (clip) => (await tab.coloursOnScreen(clip)).sort();
  await becomes(() => colours({ x: 500, y: 250, width: 280, height: 200 }), [live, line, dead]);

  // Inside its border the board is 600 by 400. At a fraction of a pixel, this Firefox would blend the cells' edges.
  writeFileSync(
    join(guarded.folder, "index.html"),
    `<!doctype html><meta charset="utf-8"><title>Post</title><script type="module" src="${site.url}embed.js"></script>
    <life-player pattern="pulsar" style="width: 602px; --life-live: oklch(from blue l c h)"></life-player>`,
  );
  const blog = await serve(guarded.folder, 0);
  t.after(blog.close);
  await tab.page.goto(blog.url);
  await becomes(() => colours({ x: 100, y: 100, width: 400, height: 200 }), ["#0000ff", line, dead]);
});

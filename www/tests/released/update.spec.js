// The first release and today's build in one browser profile. `make test-released` builds the first and runs this.

import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { serve } from "../../../scripts/server.mjs";
import { Life } from "../life.js";
import { hearsOfRelease } from "../releases.js";
import { storedSaves } from "../saves.js";

const SITES = {
  released: process.env.GLIDERPORT_RELEASED_SITE,
  today: fileURLToPath(new URL("../../../dist", import.meta.url)),
};
const TORUS = "#N Torus\nx = 3, y = 3, rule = B36/S23:T40,30\nbo$2bo$3o!";

/** A server that has the first release until today's is published. An uncaught error in any tab fails the test. */
const test = base.extend({
  site: async ({ context }, use, info) => {
    mkdirSync(info.outputPath(), { recursive: true });
    const folder = info.outputPath("site");
    const publish = (name) => {
      symlinkSync(SITES[name], `${folder}.next`);
      renameSync(`${folder}.next`, folder);
    };
    publish("released");
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    const server = await serve(folder, 22_000 + 100 * info.parallelIndex);
    await use({ ...server, folder, publish });
    server.close();
    expect(errors).toEqual([]);
  },
});

test.use({ serviceWorkers: "allow", permissions: ["clipboard-read", "clipboard-write"] });

const isToday = async ({ page }) => (await page.locator("#discover").count()) === 1;

/** Opens a tab, and waits until a service worker serves it. */
async function openTab(context, address) {
  const life = new Life(await context.newPage());
  await life.open(address);
  await life.page.waitForFunction(() => navigator.serviceWorker.controller);
  return life;
}

/** The rule, the cells and the generation. */
async function boardOf(life) {
  await life.page.bringToFront();
  const generation = await life.count("generation");
  return { generation, file: (await life.copied()).replace(/^#.*\n/gm, "") };
}

/** Draws a row, whose length is in cells of the first zoom, and gives the population. */
async function draw(life, row, length) {
  await life.page.bringToFront();
  await life.drag(life.at(0, row), life.at(length - 1, row));
  await life.saved();
  return life.count("population");
}

/** Leaves a named board, a link and an autosaved drawing, and gives what each holds. */
async function workInFirstRelease(life) {
  await life.paste(TORUS);
  await life.press("Next generation", "Next generation");
  const named = await boardOf(life);
  await life.panel("My boards");
  await life.page.getByLabel("Keep a copy").fill("Mine");
  await life.press("Save");
  await expect(life.button("Open Mine")).toBeVisible();
  await life.press("Share");
  await expect(life.page.locator("#link")).toHaveValue(/#v1\./);
  const link = await life.page.locator("#link").inputValue();
  await life.press("Close", "Clear");
  const seedPopulation = await draw(life, 0, 7);
  expect(seedPopulation).toBeGreaterThan(3);
  await life.press("Next generation");
  await life.saved();
  return { named, link, seedPopulation, drawing: await boardOf(life) };
}

async function expectAllOpens(life, { named, link, seedPopulation, drawing }) {
  expect(await isToday(life)).toBe(true);
  expect(await boardOf(life)).toEqual(drawing);
  await life.press("Reset");
  await life.shows({ generation: 0, population: seedPopulation });
  await life.panel("My boards");
  await life.press("Open Mine");
  await life.shows({ generation: named.generation });
  expect(await boardOf(life)).toEqual(named);
  await life.press("Clear");
  await life.open(link);
  await life.shows({ generation: named.generation });
  expect(await boardOf(life)).toEqual(named);
}

test("boards and links open whole after an update", async ({ site, context }) => {
  const life = await openTab(context, site.url);
  const work = await workInFirstRelease(life);
  site.publish("today");
  await hearsOfRelease(life.page);
  await life.reload();
  await expectAllOpens(life, work);
});

test("an update that is published while offline arrives later, and then needs no network", async ({
  site,
  context,
}) => {
  const life = await openTab(context, site.url);
  const work = await workInFirstRelease(life);
  site.close();
  site.publish("today");
  await life.reload();
  expect([await isToday(life), await boardOf(life)]).toEqual([false, work.drawing]);

  const again = await serve(site.folder, Number(new URL(site.url).port));
  await hearsOfRelease(life.page).finally(again.close);
  await life.reload();
  await expectAllOpens(life, work);
});

for (const wasReloaded of [false, true]) {
  test(`an old tab${wasReloaded ? " that was reloaded" : ""} and a new one lose nothing of each other's`, async ({
    site,
    context,
  }) => {
    const old = await openTab(context, site.url);
    const { seedPopulation } = await workInFirstRelease(old);
    await old.press("Reset");
    await (wasReloaded ? old.reload() : old.saved());
    site.publish("today");
    await hearsOfRelease(old.page);

    const fresh = await openTab(context, site.url);
    expect([await isToday(old), await isToday(fresh)]).toEqual([false, true]);
    await fresh.shows({ population: seedPopulation });
    const inNewTab = await draw(fresh, 3, 6);
    await fresh.page.close();
    const inOldTab = await draw(old, 5, 2);
    expect(new Set([seedPopulation, inNewTab, inOldTab]).size).toBe(3);
    await old.panel("Identify and count");
    await old.page.close();

    const later = await openTab(context, site.url);
    await later.shows({ population: inOldTab });
    expect((await storedSaves(later.page)).map(({ population }) => population)).toContain(String(inNewTab));
  });
}

test("an old tab prunes none of the boards that a new one keeps", async ({ site, context }) => {
  const old = await openTab(context, site.url);
  site.publish("today");
  await hearsOfRelease(old.page);
  const fresh = await openTab(context, site.url);
  await fresh.press("Clear");
  await draw(fresh, 0, 3);
  await fresh.page.evaluate(async () => {
    const { listSaves, readSave, writeSave } = await import("./page/storage/database.js");
    const { label, record } = await readSave((await listSaves())[0].id);
    for (let age = 1; age < 60; age++) await writeSave({ ...label, id: `${age}`, time: label.time - age }, record);
  });

  await old.press("Clear");
  await draw(old, 0, 5);
  await old.press("Random");
  await old.saved();
  const drawings = (await storedSaves(fresh.page)).filter(({ population }) => population === "3");
  expect(drawings).toHaveLength(60);
});

test("the first screen has gained only the way into the lessons", async ({ site, browser }) => {
  const controlsAt = async (viewport) => {
    const context = await browser.newContext({ viewport });
    const life = new Life(await context.newPage());
    await life.open(site.url);
    await life.settle();
    const controls = life.page.locator(":is(button, input, select, a):visible");
    const names = await controls.evaluateAll((all) => all.map((it) => it.ariaLabel ?? it.textContent.trim()));
    await context.close();
    return names;
  };
  for (const viewport of [
    { width: 320, height: 568 },
    { width: 844, height: 390 },
    { width: 1280, height: 800 },
  ]) {
    site.publish("released");
    const before = await controlsAt(viewport);
    site.publish("today");
    expect((await controlsAt(viewport)).toSorted()).toEqual([...before, "New to Life? Show me how"].toSorted());
  }
});

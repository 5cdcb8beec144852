import { readFileSync } from "node:fs";
import { ALSO_ON_PHONE, expect, Life, test } from "./life.js";

const STORED = JSON.parse(readFileSync(new URL("../../tests/stored/v1-search.json", import.meta.url), "utf8"));

async function soupsShown(page) {
  const text = await page.locator("#discover-count").textContent();
  return Number.parseInt(text.replaceAll(",", ""), 10) || 0;
}

async function searchPast(page, soups) {
  await expect.poll(() => soupsShown(page)).toBeGreaterThan(soups);
}

async function exported(life) {
  if (!(await life.button("Save report").isVisible())) await life.page.getByText("Rule, symmetry and report").click();
  const [download] = await Promise.all([life.page.waitForEvent("download"), life.press("Save report")]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

/** Puts a search in the browser's storage, as a release has stored it. */
function store(page, { key, value }) {
  return page.evaluate(
    async ([key, value]) => {
      const { createStore, set } = await import("./vendor/idb-keyval/index.js");
      await set(key, value, createStore("gliderport", "saves"));
    },
    [key, value],
  );
}

const searchWorkers = (page) => page.workers().filter((worker) => worker.url().endsWith("/search-worker.js"));

test("a newcomer presses Start, sees a pulsar found, and watches it form", ALSO_ON_PHONE, async ({ life, page }) => {
  await life.panel("Discover");
  await life.press("Start");
  const pulsar = page.locator("#discover-lively").getByRole("button", { name: /^Pulsar/ });
  await expect(pulsar).toBeInViewport();
  await expect(page.locator("#discover-rate")).toContainText("soups a second");
  await pulsar.click();
  await expect(page.locator("#find-mode")).toContainText(/Pulsar, from generation [\d,]+/);
  const formed = Number((await page.locator("#find-mode").textContent()).replace(/\D/g, ""));
  await expect.poll(async () => (await life.drawn("mark")).width).toBeGreaterThan(100);

  const shown = await page.locator("#generation").evaluateHandle((counter) => {
    const generations = [];
    new MutationObserver(() => generations.push(Number(counter.dataset.value))).observe(counter, { attributes: true });
    return generations;
  });
  await life.press("Watch it form");
  await expect(life.button("Autoplay")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => life.count("generation")).toBeGreaterThan(formed);
  expect(Math.min(...(await shown.jsonValue()))).toBeLessThan(formed);

  // The search has gone on meanwhile, and says so.
  await expect(page.locator("#discover-mode")).toBeVisible();
  await life.press("Back");
  await expect(page.locator("#find-mode")).toBeHidden();
  await life.press("Stop");
  await expect.poll(() => searchWorkers(page).length).toBe(0);
});

test("a search survives a reload, pauses when asked, and exports the true report", async ({ life, page }) => {
  await life.panel("Discover");
  await life.button("Start").dblclick();
  await searchPast(page, 300);
  await life.press("Stop");
  const first = await exported(life);

  await life.press("Start");
  await expect(life.button("Stop")).toBeVisible();
  await page.reload();
  await expect(life.button("Stop")).toBeVisible();
  await searchPast(page, Number(first.soups));
  await life.press("Stop");
  const second = await exported(life);
  expect([second.root, second.ranges]).toEqual([first.root, [{ from: "0", soups: second.soups }]]);
  const inOneRun = await page.evaluate(async ({ root, soups }) => {
    const { default: init, search } = await import("./analysis.js");
    await init();
    return search({ root, soups: BigInt(soups) });
  }, second);
  expect(second).toEqual(inOneRun);

  await page.reload();
  await life.ready();
  await life.panel("Discover");
  await expect(life.button("Start")).toBeVisible();
  expect(await soupsShown(page)).toBe(Number(second.soups));
});

test("a stored search opens whole, the rarest first, and can be cleared and brought back", async ({ life, page }) => {
  await store(page, { ...STORED, value: { ...STORED.value, report: STORED.value.report.replace("Block", "<img>") } });
  await life.panel("Discover");
  await expect(page.locator("#discover-count")).toContainText("2,000 soups");
  const cards = page.locator("#discover-list li");
  const counts = (await cards.locator(".count").allTextContents()).map((text) => Number(text.replace(/\D/g, "")));
  expect(counts).toEqual(
    JSON.parse(STORED.value.report)
      .objects.map(({ count }) => count)
      .reverse(),
  );
  await expect(cards.last()).toHaveText(/<img>.*13,309.*About 7 in each soup/);
  await expect(cards.filter({ hasText: "Lightweight" })).toContainText("About 1 in 360 soups");
  await life.press("Spaceships");
  await expect(cards.last()).toContainText("Glider");

  await page.getByText("Rule, symmetry and report").click();
  await life.press("Clear the finds");
  await expect(page.locator("#discover-count")).toHaveText("No soups yet");
  await life.press("Put them back", "Unusual soups");
  await cards.first().getByRole("button").click();
  await life.shows({ generation: 0 });
  await life.press("Watch it run");
  await expect.poll(() => life.count("generation")).toBeGreaterThan(0);
  await life.press("Random");
  await expect(page.locator("#find-mode")).toBeHidden();
});

test("each rule has its own finds, and one that explodes or cannot be searched says so", async ({ life, page }) => {
  await store(page, STORED);
  await life.panel("Discover");
  await page.getByText("Rule, symmetry and report").click();
  const rule = page.getByLabel("Rule of soups");
  await rule.fill("Brian's Brain");
  await life.press("Start");
  await expect(page.locator("#toast")).toContainText("needs a rule of two");
  await expect(life.button("Start")).toBeVisible();
  await rule.fill("B2/S");
  await life.press("Start");
  await expect(page.locator("#discover-verdict")).toContainText("This rule is explosive");
  await rule.fill("Life");
  await rule.press("Enter");
  await expect(page.locator("#discover-count")).toContainText("2,000 soups");
  await expect(life.button("Start")).toBeVisible();
});

test("only one tab runs a search, and nothing of it loads before it is opened", async ({ life, page, context }) => {
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.filter((name) => /discover\.js|\/lab\//.test(name))).toEqual([]);
  await life.panel("Discover");
  await life.press("Start");
  await searchPast(page, 0);
  const other = new Life(await context.newPage(), false);
  await other.open();
  await other.panel("Discover");
  await other.press("Start");
  await expect(other.page.locator("#toast")).toContainText("running in another tab");
  await life.press("Stop");
  await life.settle();
  const soups = await soupsShown(page);
  await other.press("Start");
  await other.settle();
  expect(await soupsShown(other.page)).toBeGreaterThanOrEqual(soups);
});

test("a tab clears what is stored and not its own copy, and a reload goes on with its own search", async ({
  life,
  page,
  context,
}) => {
  await store(page, STORED);
  const other = new Life(await context.newPage(), false);
  await other.open();
  for (const tab of [life, other]) {
    await tab.panel("Discover");
    await tab.page.getByText("Rule, symmetry and report").click();
  }
  await life.press("Start");
  await searchPast(page, 2000);
  await life.press("Stop");
  await life.settle();
  await other.press("Clear the finds", "Put them back");
  await expect(other.page.locator("#discover-count")).toHaveText(await page.locator("#discover-count").textContent());

  await life.press("Start");
  await other.page.getByLabel("Symmetry of soups").selectOption("C2_4");
  await other.press("Start");
  await searchPast(other.page, 0);
  await other.press("Stop");
  await page.reload();
  await expect(page.locator("#discover-rate")).toContainText(/^B3\/S23 · .* a second/);
});

test("finds that were cleared do not come back over newer ones", async ({ life, page }) => {
  await store(page, STORED);
  await life.panel("Discover");
  await page.getByText("Rule, symmetry and report").click();
  await life.press("Clear the finds", "Start");
  await searchPast(page, 0);
  await life.press("Stop");
  await life.settle();
  const newer = await page.locator("#discover-count").textContent();
  await life.press("Put them back");
  await expect(page.locator("#toast")).toContainText("finds of its own");
  await expect(page.locator("#discover-count")).toHaveText(newer);
});

test("a stored search that cannot be read is not written over", async ({ life, page }) => {
  const later = { ...STORED, value: { ...STORED.value, version: 99 } };
  await store(page, later);
  await life.panel("Discover");
  await life.press("Start");
  await expect(page.locator("#toast")).toContainText("the earlier ones cannot be read");
  await searchPast(page, 0);
  await life.press("Stop");
  await page.getByText("Rule, symmetry and report").click();
  await life.press("Clear the finds");
  await life.settle();
  const kept = await page.evaluate(async (key) => {
    const { createStore, get } = await import("./vendor/idb-keyval/index.js");
    return get(key, createStore("gliderport", "saves"));
  }, later.key);
  expect(kept).toEqual(later.value);
});

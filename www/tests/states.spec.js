// Rules with more states: their colours, the palette, and rule files.

import { PNG } from "pngjs";
import { counts, test as onBlog } from "./blog.js";
import { ALSO_ON_PHONE, expect, Life, test } from "./life.js";
import { sample, store, storedSaves } from "./saves.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

/** State 2 drifts east, and state 1 stays. */
const RULE = `@RULE Drift
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
0,2,0,2
2,0,0,0
@COLORS
0 0 0 64
1 10 200 30
2 250 5 120
@NAMES
1 <img src=x onerror=alert(1)>
2 Drifter
`;
const PATTERN = "x = 2, y = 2, rule = Drift\n2A$B!\n";
const GROUND = "0,0,64";
const STAYER = "10,200,30";
const DRIFTER = "250,5,120";

/** How many pixels of each colour some RGBA bytes have. It also runs in the page. */
function tally(data) {
  const found = {};
  for (let i = 0; i < data.length; i += 4) {
    const colour = `${data[i]},${data[i + 1]},${data[i + 2]}`;
    found[colour] = (found[colour] ?? 0) + 1;
  }
  return found;
}

async function coloursOnBoard(life) {
  await life.settle();
  const read = `(canvas) => (${tally})(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data)`;
  return life.page.evaluate(`(${read})(document.querySelector("#board"))`);
}

async function expectDriftColours(life) {
  const colours = await coloursOnBoard(life);
  expect(colours[STAYER]).toBe(2 * colours[DRIFTER]);
  expect(colours[GROUND]).toBeGreaterThan(100 * colours[DRIFTER]);
}

test("the palette comes with a third state, and paints by name", ALSO_ON_PHONE, async ({ life, page }) => {
  const palette = page.getByRole("group", { name: "Palette" });
  await expect(palette).toBeHidden();
  await life.press("Clear");
  await life.panel("World and rule");
  await page.getByLabel("Name", { exact: true }).selectOption("WireWorld");
  await life.press("Close", "Wire");
  await life.drag(life.at(0, 0), life.at(4, 0));
  await palette.getByLabel("State to draw").selectOption("1 · Electron head");
  await life.tap(life.at(0, 0));
  await life.press("Next generation", "Next generation");
  expect(await life.copied()).toContain("rule = WireWorld\nCBA2C!");
  await life.press("Library", "Open Pulsar");
  await expect(palette).toBeHidden();
  expect((await life.drawn()).width).toBeGreaterThan(0);
});

test("a pattern waits for its rule file, which is then kept", ALSO_ON_PHONE, async ({ life, page }) => {
  const before = await life.count("population");
  await life.drop("drifter.rle", PATTERN);
  await expect(page.locator("#waiting")).toContainText("Drift.rule");
  await life.drop("Drift.rule", RULE.replace("0,2,0,2", "0,9,0,2"));
  await expect(page.locator("#toast")).toContainText("Drift.rule, line 6");
  await life.shows({ population: before });
  await life.drop("Drift (1).rule", RULE);
  await life.shows({ population: 3 });
  await expect(page.locator("#waiting")).toBeHidden();
  await expectDriftColours(life);
  await expect(page.locator("#state-name option").nth(1)).toHaveText("1 · <img src=x onerror=alert(1)>");

  await life.press("Library", "Open Pulsar");
  await life.reload();
  await life.drop("drifter.rle", PATTERN);
  await life.shows({ population: 3 });
});

test("a rule file alone becomes the board's rule, is listed, and can be forgotten", async ({ life, page }) => {
  await life.paste(RULE);
  await expect(page.locator("#toast")).toContainText("Kept the rule file Drift.rule");
  await life.panel("World and rule");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Drift");
  await life.press("Forget this rule file");
  await expect(page.locator("#rule-forget")).toBeHidden();
  await page.getByLabel("Name", { exact: true }).selectOption("Life");
  await life.reload();
  await life.drop("drifter.rle", PATTERN);
  await expect(page.locator("#waiting")).toBeVisible();
  await life.press("Stop waiting for the rule file");
  await expect(page.locator("#waiting")).toBeHidden();
});

test("a pattern and its rule file can be chosen together, and another tab finds the rule", async ({
  life,
  page,
  context,
}) => {
  const other = new Life(await context.newPage());
  await other.open();
  const files = Object.entries({ "a.rle": PATTERN, "Drift.rule": RULE });
  await page
    .locator("#file")
    .setInputFiles(files.map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })));
  await life.shows({ population: 3 });
  await other.drop("a.rle", PATTERN);
  await other.shows({ population: 3 });
});

test("a rule inside a pattern does not replace the file that another tab has kept", async ({ life, context }) => {
  const other = new Life(await context.newPage());
  await other.open();
  await other.drop("Drift.rule", RULE);
  await expect(other.page.locator("#toast")).toContainText("Kept the rule file");
  await life.drop("a.rle", PATTERN + RULE.replace("10 200 30", "1 1 1"));
  await life.shows({ population: 3 });
  await other.reload();
  await other.drop("a.rle", PATTERN);
  await expectDriftColours(other);
});

test("a rule file goes by its file's name if a pattern needs that, and a faulty one stops no other", async ({
  life,
  page,
}) => {
  const files = Object.entries({
    "Bad.rule": "@RULE Bad",
    "a.rle": PATTERN,
    "Drift.rule": RULE.replace("Drift", "Old"),
  });
  await page
    .locator("#file")
    .setInputFiles(files.map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })));
  await life.shows({ population: 3 });
  await expect(page.locator("#waiting")).toBeHidden();
  await expect(page.locator("#toast")).toContainText("Bad.rule, line 1");
});

test("the palette covers none of a pattern that has just opened", ALSO_ON_PHONE, async ({ life, page }) => {
  await life.paste(`x = 40, y = 150, rule = Drift\n${"40A$".repeat(150)}!\n${RULE}`);
  await life.shows({ population: 6000 });
  await life.settle();
  const palette = await page.locator("#palette").boundingBox();
  const shot = PNG.sync.read(
    await page.screenshot({ clip: { ...page.viewportSize(), x: 0, y: 0, height: palette.y + palette.height } }),
  );
  const swatch = PNG.sync.read(await page.locator("#palette").screenshot());
  expect(tally(shot.data)[STAYER]).toBeLessThan(1.2 * tally(swatch.data)[STAYER]);
});

test("a link and a picture carry the states to where the rule file has never been", async ({ life, page, browser }) => {
  await life.paste(PATTERN + RULE);
  await life.press("Next generation");
  await life.panel("Save a picture");
  const [download] = await Promise.all([page.waitForEvent("download"), life.press("Save PNG")]);
  const picture = tally(PNG.sync.read(Buffer.concat(await (await download.createReadStream()).toArray())).data);
  expect([picture[STAYER], GROUND in picture]).toEqual([2 * picture[DRIFTER], true]);

  await life.press("Share");
  await expect(page.locator("#link")).toHaveValue(/#v1\./);
  const elsewhere = await browser.newContext();
  const other = new Life(await elsewhere.newPage());
  await other.open(await page.locator("#link").inputValue());
  await other.shows({ generation: 1, population: 3 });
  await expectDriftColours(other);
  await elsewhere.close();
});

test("a record and a link of version 2, and a rule file of version 1, open whole", async ({ life, page }) => {
  await life.saved();
  const rule = { version: 1, bytes: new TextEncoder().encode(sample("v1-rule.txt")) };
  await store(page, { "label:1-2-3": JSON.parse(sample("v1-label.json")), "record:1-2-3": sample("v2-record.txt") });
  for (const address of ["./", `./${sample("v2-link.txt").trim()}`]) {
    await life.open(address);
    await life.shows({ generation: 3, population: 3 });
    await expectDriftColours(life);
  }
  await life.saved();
  await store(page, { "rule:Drift": rule });
  await life.open(`./?rle=${encodeURIComponent(PATTERN)}`);
  await expectDriftColours(life);
});

test("History shows its markings, counts its living cells, and is saved with both", async ({ life, page }) => {
  await life.paste("x = 3, y = 1, rule = LifeHistory\nACA!");
  await life.press("Next generation");
  await life.reload();
  await life.shows({ population: 3 });
  const colours = await coloursOnBoard(life);
  expect([colours["0,255,0"], colours["0,0,128"]]).toEqual([2 * colours["216,255,216"], 2 * colours["216,255,216"]]);
  expect((await storedSaves(page))[0].record).toMatch(/^Gliderport 2\n/);
});

test("icons are drawn when cells are large, and colours when they are small", async ({ life }) => {
  await life.paste(`${PATTERN}${RULE}@ICONS\ndiamonds\n`);
  const withIcons = await coloursOnBoard(life);
  expect(withIcons[DRIFTER]).toBeGreaterThan(20);
  expect(withIcons[DRIFTER]).toBeLessThan((15 * 15) / 2);
  await life.keys("[", "[");
  expect((await coloursOnBoard(life))[DRIFTER]).toBe(4 * 4);
});

test("each seed of the rule picker opens and runs", async ({ life, page }) => {
  const seeds = await page.locator("#rule-seeds button").allTextContents();
  expect(seeds).toEqual(expect.arrayContaining(["Brian's Brain", "Star Wars", "Bosco", "WireWorld", "Langton's ant"]));
  const rules = new Set();
  for (const name of seeds) {
    await life.panel("World and rule");
    await life.press(name, "Next generation");
    await life.shows({ generation: 1 });
    expect(await life.count("population")).toBeGreaterThan(0);
    rules.add(await page.getByLabel("Notation").inputValue());
  }
  expect(rules.size).toBe(seeds.length);
});

test("what does not apply to a rule says why", async ({ life, page }) => {
  await life.paste("x = 2, y = 2, rule = /2/3\nBA$BA!");
  await life.panel("Identify and count");
  await life.press("Identify");
  await expect(page.locator("#finding")).toContainText(/Spaceship at c orthogonal.*No apgcode: .*two states/s);
  await life.panel("Why cells live and die");
  await life.press("Learning view");
  await expect(page.locator("#reason")).toContainText("explains only rules");
});

onBlog("the embed runs a pattern with its rule, and names one that is missing", async ({ page, post }) => {
  const rule = RULE.replace(/<.*/, "Stayer");
  await post(`<life-player zoom="16">${PATTERN}${rule}</life-player><life-player>${PATTERN}</life-player>`);
  const [whole, lacking] = await page.locator("life-player").all();
  await whole.getByRole("button", { name: "Next generation" }).click();
  await expect.poll(() => counts(whole)).toEqual([1, 3]);
  const shown = async () => Object.keys(tally(PNG.sync.read(await whole.locator("canvas").screenshot()).data));
  await expect.poll(shown).toEqual(expect.arrayContaining([GROUND, STAYER, DRIFTER]));
  await expect(lacking).toContainText("Drift.rule");
});

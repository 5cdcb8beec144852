// The <life-player> element, on a page from a second loopback origin.

import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { transformSync } from "esbuild";
import { counts, generationOf, test } from "./blog.js";
import { ALSO_ON_PHONE, expect, GLIDER, Life, untilEvent } from "./life.js";

/** The generation in the record that a player's link carries. */
async function linkedGeneration(link) {
  const [, base64] = (await link.getAttribute("href")).split("#v1.");
  const record = gunzipSync(Buffer.from(base64, "base64url")).toString();
  return Number(/^generation (\d+)$/m.exec(record)?.[1]);
}

/** Runs in the page. Resolves with the highest generation that a player showed before it went back to an earlier one. */
async function generationBeforeRestart(player) {
  let highest = 0;
  while (player.generation >= highest) {
    highest = player.generation;
    const counter = player.shadowRoot.querySelector("[title=Generation]");
    await new Promise((resolve) => new MutationObserver(resolve).observe(counter, { childList: true }));
  }
  return highest;
}

test(
  "it steps, plays and pauses in 240 px, and opens in the full page",
  ALSO_ON_PHONE,
  async ({ post, page, context }) => {
    await post(`<life-player style="width: 240px; --life-live: #ff0000">${GLIDER}</life-player>`);
    const player = page.locator("life-player");
    await player.getByRole("button", { name: "Next generation" }).click();
    await expect.poll(() => counts(player)).toEqual([1, 5]);
    const hasRed = (canvas) =>
      new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(
        0xff0000ff,
      );
    await expect.poll(() => player.locator("canvas").evaluate(hasRed)).toBe(true);
    await player.evaluate((element) => element.play());
    await expect.poll(() => generationOf(player)).toBeGreaterThan(3);
    await player.getByRole("button", { name: "Autoplay", pressed: true }).click();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

    const link = player.getByRole("link", { name: "Open in Gliderport" });
    const box = await link.boundingBox();
    expect(box.x + box.width).toBeLessThanOrEqual(248);
    await expect.poll(() => linkedGeneration(link)).toBe(await generationOf(player));
    const [opened] = await Promise.all([context.waitForEvent("page"), link.click()]);
    await new Life(opened).shows({ generation: await generationOf(player), population: 5 });
  },
);

test("every kind of board steps in it as on the full page", async ({ post, page, context }) => {
  const folder = new URL("../../tests/boards/", import.meta.url);
  const names = readdirSync(folder).filter((name) => name.endsWith(".rle"));
  const files = names.map((name) => readFileSync(new URL(name, folder), "utf8"));
  expect(files.length).toBeGreaterThanOrEqual(8);
  const life = new Life(await context.newPage(), false);
  await life.open();
  const populations = [];
  for (const file of files) {
    await life.paste(file);
    await life.shows({ generation: 0 });
    await life.press("Next generation");
    await life.shows({ generation: 1 });
    populations.push(await life.count("population"));
  }
  await life.page.close();

  await post(files.map((file) => `<life-player>${file}</life-player>`).join(""));
  for (const [index, population] of populations.entries()) {
    const player = page.locator("life-player").nth(index);
    await player.getByRole("button", { name: "Next generation" }).click();
    await expect.poll(() => counts(player), names[index]).toEqual([1, population]);
  }
});

test("its attributes choose the pattern and how it runs, and errors show inside it", async ({ post, page }) => {
  await post(`<life-player id="loop" autoplay loop speed="30">4o!</life-player>
    <life-player id="src" src="row.rle"></life-player>
    <life-player id="named" pattern="pulsar"></life-player>
    <life-player id="rule" rule="Seeds">2o!</life-player>
    <life-player id="edit" editable zoom="20"></life-player>
    <life-player id="bad">x = 1, y = 1\n&lt;b>!</life-player>
    <life-player id="slow" speed="fast">o!</life-player>`);
  await expect(page.locator("#bad").getByRole("alert")).toContainText('line 2, column 1: found "<"');
  await expect(page.locator("#slow").getByRole("alert")).toContainText('speed is "fast"');
  // The row is a beehive from generation 2. A player that stopped there, or ran on, would never go back.
  await page.locator("#loop").evaluate(generationBeforeRestart);
  expect(await page.locator("#loop").evaluate(generationBeforeRestart)).toBeGreaterThanOrEqual(2);
  await expect(page.locator("#loop").getByRole("button", { name: "Autoplay" })).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => counts(page.locator("#src"))).toEqual([0, 10]);
  await expect.poll(() => counts(page.locator("#named"))).toEqual([0, 48]);
  await expect.poll(() => counts(page.locator("#rule"))).toEqual([0, 2]);
  await expect(page.locator("#edit").getByRole("status")).toBeHidden();
  await page.locator("#rule").evaluate((element) => element.step());
  expect(await counts(page.locator("#rule"))).toEqual([1, 4]);
  for (const id of ["#edit", "#src"]) await page.locator(`${id} canvas`).click();
  expect([await counts(page.locator("#edit")), await counts(page.locator("#src"))]).toEqual([
    [0, 1],
    [0, 10],
  ]);
});

test(
  "twenty share one module, run only while visible, and leave scrolling and keys alone",
  ALSO_ON_PHONE,
  async ({ post, page }) => {
    const modules = [];
    page.on("request", (request) => request.url().endsWith(".wasm") && modules.push(request.url()));
    await post(`<life-player autoplay editable speed="60">${GLIDER}</life-player>`.repeat(20));
    const first = page.locator("life-player").first();
    const last = page.locator("life-player").last();
    await expect.poll(() => generationOf(first)).toBeGreaterThan(10);
    expect([modules.length, await generationOf(last)]).toEqual([1, 0]);
    await page.mouse.move(150, 200);
    await untilEvent(page, "scrollend", () => page.mouse.wheel(0, 300));
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(50);
    await page.keyboard.press("End");
    await expect.poll(() => generationOf(last)).toBeGreaterThan(10);
    const stopped = await generationOf(first);
    // The last player is the clock: the first would have run as many generations meanwhile.
    const later = (await generationOf(last)) + 12;
    await expect.poll(() => generationOf(last)).toBeGreaterThan(later);
    expect(await generationOf(first)).toBe(stopped);
  },
);

test("the Share panel's snippet plays on another site", ALSO_ON_PHONE, async ({ life, post, page }) => {
  await life.paste(`#C </life-player> & <b>\n${GLIDER}`);
  await life.shows({ population: 5 });
  await life.pressAnywhere("Share");
  await expect(page.getByLabel("Embed")).toHaveValue(/<life-player/);
  await post(await page.getByLabel("Embed").inputValue());
  await expect.poll(async () => (await counts(page.locator("life-player")))[1]).toBe(5);
});

test("the snippet plays as JSX leaves it, with its lines joined", async ({ life, post, page }) => {
  await life.paste(`#N {Glider}\n#C x = 1, y = 1 -> o!\nx = 3, y = 3, rule = B36/S23:T8,8\n${GLIDER}`);
  await life.press("Next generation");
  await life.shows({ generation: 1, population: 5 });
  await life.pressAnywhere("Share");
  await expect(page.getByLabel("Embed")).toHaveValue(/<life-player/);
  const jsx = `<>${await page.getByLabel("Embed").inputValue()}</>`;
  const { code } = transformSync(jsx, { loader: "jsx", jsxFactory: "render", jsxFragment: "null" });
  const rendered = `(render => { ${code} })((tag, attributes, ...children) => {
    if (tag !== "life-player") return;
    const player = document.querySelector("main").appendChild(document.createElement(tag));
    for (const attribute of Object.entries(attributes)) player.setAttribute(...attribute);
    player.append(...children);
  })`;
  await post("");
  await page.evaluate(rendered);
  const player = page.locator("life-player");
  expect(await player.evaluate(({ textContent }) => textContent)).not.toContain("\n");
  await expect(player.getByRole("img")).toHaveAccessibleName("{Glider}: 5 live cells at generation 1");
});

test("the snippet of a board too large for RLE has it all on one line", async ({ life, post, page }) => {
  const levels = Array.from({ length: 20 }, (_, i) => `${i + 4} ${`${i + 1} `.repeat(4)}`);
  await life.paste(["[M2]", "**$**$", ...levels].join("\n"));
  await life.shows({ population: 4 ** 21 });
  await life.pressAnywhere("Share");
  await expect(page.getByLabel("Embed")).toHaveValue(/<life-player/);
  await post((await page.getByLabel("Embed").inputValue()).replaceAll("\n", " "));
  await expect.poll(() => counts(page.locator("life-player"))).toEqual([0, 4 ** 21]);
});

/** Runs in the page. The box of the cells on a canvas, in shares of its sides. Live cells must be pure red. */
function redBox(canvas) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const box = { left: 1, top: 1, right: 0, bottom: 0 };
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i] - data[4 * i + 1] < 100) continue;
    const x = (i % width) / width;
    const y = Math.floor(i / width) / height;
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

test("a pattern that grows is kept in the frame, unless a zoom is set", ALSO_ON_PHONE, async ({ post, page }) => {
  await post(`<style>life-player { width: 240px; --life-live: red }</style>
    <life-player id="fitted" pattern="acorn" autoplay speed="500"></life-player>
    <life-player id="zoomed" pattern="acorn" autoplay speed="500" zoom="4"></life-player>`);
  const boxAfterGrowth = async (player) => {
    await expect.poll(() => generationOf(player)).toBeGreaterThan(1000);
    return player.locator("canvas").evaluate(redBox);
  };
  const clearance = ({ left, top, right, bottom }) => Math.min(left, top, 1 - right, 1 - bottom);
  const fitted = await boxAfterGrowth(page.locator("#fitted"));
  expect(clearance(fitted)).toBeGreaterThan(0.03);
  expect(Math.max(fitted.right - fitted.left, fitted.bottom - fitted.top)).toBeGreaterThan(0.3);
  expect(clearance(await boxAfterGrowth(page.locator("#zoomed")))).toBeLessThan(0.03);
});

test("a click near the edge does not move the view", async ({ post, page }) => {
  await post(`<life-player editable style="width: 400px">${GLIDER}</life-player>`);
  const player = page.locator("life-player");
  await player.getByRole("button", { name: "Next generation" }).click();
  await expect.poll(() => counts(player)).toEqual([1, 5]);
  for (const population of [6, 5]) {
    await player.locator("canvas").click({ position: { x: 10, y: 10 } });
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    expect(await counts(player)).toEqual([1, population]);
  }
});

test("a loop shows the seed for a full tick, and rests at the end", async ({ post, page }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await post(`<style>life-player { width: 240px }</style>
    <life-player id="still" autoplay loop speed="1">2o$2o!</life-player>
    <life-player id="counted" autoplay loop="2" speed="1">3o!</life-player>`);
  const players = [page.locator("#still"), page.locator("#counted")];
  for (const player of players) await expect.poll(async () => (await counts(player))[1]).toBeGreaterThan(0);

  // The page's clock moves only here, a quarter of a tick at a time.
  const seen = ["", ""];
  for (let quarter = 0; quarter < 24; quarter++) {
    await page.clock.runFor(256);
    for (const [i, player] of players.entries()) seen[i] += await generationOf(player);
  }
  expect(seen[0]).toMatch(/^0{4,}1{5,7}0{4,5}1{5,7}/);
  expect(seen[1]).toMatch(/^0{4,}1{4}0{4,5}1{4}0/);

  const [still] = players;
  while ((await generationOf(still)) === 0) await page.clock.runFor(256);
  await still.getByRole("button", { name: "Autoplay", pressed: true }).click();
  await page.clock.runFor(10_000);
  expect(await generationOf(still)).toBe(1);
  await expect(still.getByRole("button", { name: "Autoplay", pressed: false })).toBeVisible();
});

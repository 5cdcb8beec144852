// The <life-player> element, on a page from a second loopback origin.

import { mkdirSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { serve } from "../../scripts/server.mjs";
import { ALSO_ON_PHONE, test as base, expect, GLIDER, Life, untilEvent } from "./life.js";

const test = base.extend({
  /** Publishes a blog post with this body, and opens it. */
  post: async ({ page, baseURL }, use, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    writeFileSync(`${outputDir}/row.rle`, "10o!");
    const blog = await serve(outputDir, 0);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(async (body) => {
      const script = body.includes("<script") ? "" : `<script type="module" src="${baseURL}embed.js"></script>`;
      const head =
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Post</title>';
      writeFileSync(`${outputDir}/index.html`, `${head}<main><h1>Post</h1>${script}${body}</main>`);
      await page.goto(blog.url);
    });
    blog.close();
    expect(errors).toEqual([]);
  },
});

const counts = (player) => player.evaluate(({ generation, population }) => [generation, population]);
const generationOf = async (player) => (await counts(player))[0];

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

test("its attributes choose the pattern and how it runs, and errors show inside it", async ({ post, page }) => {
  await post(`<life-player id="loop" autoplay loop speed="30">4o!</life-player>
    <life-player id="src" src="row.rle"></life-player>
    <life-player id="named" pattern="pulsar"></life-player>
    <life-player id="rule" rule="Seeds">2o!</life-player>
    <life-player id="edit" editable zoom="20"></life-player>
    <life-player id="bad">x = 1, y = 1\n&lt;b>!</life-player>
    <life-player id="slow" speed="fast">o!</life-player>`);
  await expect(page.locator("#bad").getByRole("alert")).toContainText('line 2, column 1: found "<"');
  // The players with no file to fetch load in their order, so with this one all of those have loaded.
  await expect(page.locator("#slow").getByRole("alert")).toContainText('speed is "fast"');
  // The row is a beehive from generation 2. A player that stopped there, or ran on, would never go back.
  await page.locator("#loop").evaluate(generationBeforeRestart);
  expect(await page.locator("#loop").evaluate(generationBeforeRestart)).toBeGreaterThanOrEqual(2);
  await expect(page.locator("#loop").getByRole("button", { name: "Autoplay" })).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => counts(page.locator("#src"))).toEqual([0, 10]);
  await expect.poll(() => counts(page.locator("#named"))).toEqual([0, 48]);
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

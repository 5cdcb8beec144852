// What a teacher needs: the gallery, labels, scripts, and a QR code. Scripts are tested in full in src/script/ and
// src/app/tests/scripts.rs.

import jsQR from "jsqr";
import { PNG } from "pngjs";
import { ALSO_ON_PHONE, expect, GLIDER, test } from "./life.js";

async function scan(locator) {
  const { data, width, height } = PNG.sync.read(await locator.screenshot());
  return jsQR(new Uint8ClampedArray(data), width, height)?.data;
}

/** Shows a page of the site that holds only some HTML and the embed's script. */
async function host(page, html) {
  const body = `<!doctype html><script type="module" src="embed.js"></script><div style="width:600px">${html}</div>`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html; charset=utf-8", body }));
  await page.goto("./host.html");
  return page.locator("life-player");
}

const generationOf = (player) => player.evaluate((element) => element.generation);

test(
  "the gallery starts with the classics, and finds patterns by other names and kinds",
  ALSO_ON_PHONE,
  async ({ life, page }) => {
    await life.press("Library");
    await expect(page.locator("#library h3").first()).toHaveText("Classics");
    await expect(life.button("Open Glider")).toBeInViewport();
    await life.press("Guns");
    await expect(life.button("Open Simkin glider gun")).toBeInViewport();
    for (const [words, name] of [
      ["the Snark", "Snark"],
      ["buckaroo", "Buckaroo"],
      ["glider syntheses", "synthesis"],
      ["a breeder", "Breeder 1"],
      ["space filler", "Max"],
      ["Cordership", "Cordership"],
      ["knightship", "Sir Robin"],
    ]) {
      await page.getByLabel("Search").fill(words);
      await expect(page.locator("#library-list b").first()).toContainText(name);
    }
    await life.press("Open Sir Robin");
    await life.shows({ population: 282 });
  },
);

test(
  "a teacher labels a pattern, shares it by QR code, and embeds it to start and stop",
  ALSO_ON_PHONE,
  async ({ life, page, context }) => {
    await life.open("./?pattern=glider");
    const bare = await life.drawn();
    await life.panel("Labels and script");
    await page.getByLabel("New label").fill('<b>"Go" & {see}</b> #G');
    await life.press("Add label");
    await expect(page.locator("#label-mode")).toBeVisible();
    const above = await life.drawn();
    await life.tap([above.left + above.width / 2, above.bottom + 30]);
    expect((await life.drawn()).bottom).toBeGreaterThan(above.bottom + 20);
    await life.shows({ population: 5 });
    await page.getByRole("switch", { name: "Start playing when it is opened" }).click();
    await page.getByLabel("Stop at generation").fill("12");
    await life.press("Close", "Autoplay");
    await life.shows({ generation: 12 });
    await expect(life.button("Autoplay")).toHaveAttribute("aria-pressed", "false");

    await life.reload();
    expect((await life.drawn()).width).toBeGreaterThan(2 * bare.width);
    await life.pressAnywhere("Share");
    await life.press("Show it large");
    const link = await scan(page.locator("#qr-large svg"));
    expect(link).toBe(await page.locator("#link").inputValue());
    await life.keys("Escape");
    await expect(page.locator("#qr-large")).toBeHidden();
    const tag = await page.locator("#snippet").inputValue();

    const pupil = await context.newPage();
    await pupil.goto(link);
    await expect(pupil.locator("#generation")).toHaveAttribute("data-value", "12");
    await expect(pupil.locator("#autoplay")).toHaveAttribute("aria-pressed", "false");
    await expect(pupil.locator("#undo")).toHaveAttribute("aria-disabled", "false");
    await pupil.close();

    const player = await host(page, tag);
    await expect(player.locator(".labels")).toHaveText('<b>"Go" & {see}</b> 12');
    await expect(player.getByRole("button", { name: "Autoplay" })).toHaveAttribute("aria-pressed", "false");
    expect(await generationOf(player)).toBe(12);
  },
);

test("a label can be reworded, nudged by keyboard, deleted and brought back, and is in the picture", async ({
  life,
  page,
}) => {
  await life.open("./?pattern=block");
  const picture = async () => {
    await life.panel("Save a picture");
    const [download] = await Promise.all([page.waitForEvent("download"), life.press("Save PNG")]);
    const chunks = await (await download.createReadStream()).toArray();
    return new Set(new Uint32Array(new Uint8Array(PNG.sync.read(Buffer.concat(chunks)).data).buffer)).size;
  };
  expect(await picture()).toBe(3);
  await life.panel("Labels and script");
  await page.getByLabel("New label").fill("A");
  await life.keys("Enter");
  await expect(life.button("Move label 1")).toBeFocused();
  const before = await life.drawn();
  await life.keys("ArrowUp");
  expect((await life.drawn()).top).toBe(before.top - 16);
  await page.getByLabel("Text of label 1").fill("A much longer name");
  await life.keys("Enter");
  expect((await life.drawn()).width).toBeGreaterThan(100);
  await life.press("Delete label 1");
  await expect(page.locator("#labels-list li")).toHaveCount(0);
  await life.press("Undo");
  await expect(page.getByLabel("Text of label 1")).toHaveValue("A much longer name");
  expect(await picture()).toBeGreaterThan(8);
});

test("Share says when a board is too large for a QR code, and in a lesson gives the lesson's", async ({
  life,
  page,
}) => {
  await life.keys("[", "[");
  await life.press("Random", "Share");
  await expect(page.locator("#qr-none")).toHaveText("This board is too large for a QR code.");
  await expect(page.locator("#qr-row")).toBeHidden();
  await life.open("./?lesson=gun");
  await life.press("Share");
  expect(await scan(page.locator("#qr svg"))).toBe(page.url());
});

test("a pasted script plays, loops with a way out, and has one note for what is passed over", async ({
  life,
  page,
}) => {
  await life.paste(`${GLIDER}\n[[ THEME 6 GPS 30 ZOOM 24 TRACKLOOP 4 1/4 1/4 ]]\n[[ THUMBNAIL AUTOSTART ]]`);
  await expect(page.locator("#toast")).toHaveText("Part of its script is passed over: THEME, THUMBNAIL.");
  await expect(page.locator("#toast")).not.toHaveClass(/error/);
  await expect(life.button("Autoplay")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("#script-mode")).toContainText("starts again at generation 4 and moves the view");
  expect((await life.drawn()).width).toBe(3 * 24 - 1);
  expect(await life.count("generation")).toBeLessThan(4);
  await life.press("Turn off");
  await expect.poll(() => life.count("generation")).toBeGreaterThan(4);

  // The page hears of the preference only some time after Playwright's call has returned.
  const preference = await page.evaluateHandle(() => {
    const query = matchMedia("(prefers-reduced-motion: reduce)");
    return { query, heard: new Promise((resolve) => query.addEventListener("change", () => resolve())) };
  });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await preference.evaluate(({ heard }) => heard);
  await life.settle();
  await life.paste(`${GLIDER}\n[[ AUTOSTART STARTFROM 8 ]]`);
  await life.shows({ generation: 8 });
  await expect(life.button("Autoplay")).toHaveAttribute("aria-pressed", "false");
});

test("the embed follows a script, lets its attributes overrule it, and owns up to one that changes cells", async ({
  life,
  page,
}) => {
  const tag = (script, attributes = "") => `<life-player ${attributes}>${GLIDER} [[ ${script} ]]</life-player>`;
  let player = await host(page, tag("STARTFROM 1000 STEP 7 STOP 1030 PASTE 3o! 9 9", "autoplay"));
  await expect.poll(() => generationOf(player)).toBe(1030);
  await expect(player.locator(".caveat")).toContainText("This pattern will run differently here");

  const cellWidth = async () => {
    await expect.poll(() => player.evaluate((element) => element.population)).toBe(5);
    const { data, width } = PNG.sync.read(await player.locator("canvas").screenshot());
    const columns = new Set();
    for (let i = 0; i < data.length; i += 4) if (data[i] === 0x17 && data[i + 1] === 0x50) columns.add((i / 4) % width);
    return Math.ceil(columns.size / 3) + 1;
  };
  player = await host(page, tag("ZOOM 30"));
  await expect.poll(cellWidth).toBe(30);
  player = await host(page, tag("ZOOM 30", 'zoom="10"'));
  await expect.poll(cellWidth).toBe(10);

  await page.emulateMedia({ reducedMotion: "reduce" });
  player = await host(page, tag("AUTOSTART"));
  await expect.poll(() => player.evaluate((element) => element.population)).toBe(5);
  await expect(player.getByRole("button", { name: "Autoplay" })).toHaveAttribute("aria-pressed", "false");
  await life.open();
});

import { ALSO_ON_PHONE, expect, GLIDER, test } from "./life.js";

test("the live notice knows a travelling ship, and ash with gliders escaping", async ({ life, page }) => {
  await life.paste(GLIDER);
  await life.shows({ population: 5 });
  await life.keys(..."ssss");
  await expect(page.locator("#fate")).toHaveText("Travels at c/4 diagonal since generation 0");
  await life.paste("b2o$2o$bo!");
  await life.shows({ generation: 0 });
  await life.keys(..."++++++++p");
  await expect(page.locator("#fate")).toHaveText("Settled at generation 1,103, with ships escaping");
});

test("Identify names the board or the selection, and a hopeless one can be cancelled", async ({ life, page }) => {
  await life.open("./?pattern=gosper");
  await life.panel("Identify and count");
  await life.press("Identify");
  await expect(page.locator("#finding")).toContainText("Gosper glider gunGun of period 30, emitting 1 × Glider");
  await life.paste("x = 3, y = 3, rule = B2/S\n2o$2bo$bo!");
  await life.shows({ population: 4 });
  await life.press("Identify", "Next generation");
  await life.shows({ generation: 1 });
  await expect(page.getByRole("progressbar")).toBeVisible();
  await life.press("Cancel");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await life.paste(GLIDER);
  await life.shows({ population: 5 });
  await life.keys("Control+a");
  await life.press("Identify selection");
  await expect(page.locator("#finding")).toContainText(/c\/4 diagonal.*xq4_153/);
});

test("a row of a census is refused once the board has changed", async ({ life, page }) => {
  await life.open("./?pattern=r-pentomino");
  await life.panel("Identify and count");
  await life.press("Census");
  await expect(page.locator("#finding")).toContainText("Settled at generation 1,103");
  await life.paste(GLIDER);
  await page.locator(".kind", { hasText: "Loaf" }).click();
  await expect(page.locator("#toast")).toContainText("board has changed since it was analysed");
  await life.shows({ generation: 0, population: 5 });
});

test("a census lists each kind, and a row shows them on the board", ALSO_ON_PHONE, async ({ life, page }) => {
  await life.open("./?pattern=r-pentomino");
  await life.panel("Identify and count");
  await life.press("Census");
  await expect(page.locator("#finding")).toContainText("Settled at generation 1,103");
  await expect(page.locator(".kind")).toHaveText([
    /Block.*8/,
    /Glider.*6/,
    /Blinker.*4/,
    /Beehive.*4/,
    /1$/,
    /1$/,
    /1$/,
  ]);
  await page.locator(".kind", { hasText: "Loaf" }).click();
  await life.shows({ generation: 1103, population: 116 });
  const loaf = await life.drawn("mark");
  expect(Math.round(loaf.width / 16)).toBe(4);
  expect(loaf.bottom).toBeLessThan(life.isPhone ? (await page.locator("#identify").boundingBox()).y : 800);
});

test("What is this? names the object pressed, and draws nothing", ALSO_ON_PHONE, async ({ life, page }) => {
  await life.paste("b2o$o2bo$b2o9$5o$2ob2o$o2b2o$b3o!");
  await life.shows({ population: 21 });
  const { left, top } = await life.drawn();
  await life.panel("Identify and count");
  await life.press("What is this?");
  await life.tap([left + 20, top + 5]);
  await expect(page.locator("#finding")).toContainText("BeehiveStill life");
  await life.shows({ population: 21 });
});

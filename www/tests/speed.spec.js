import { ALSO_ON_PHONE, expect, GLIDER, test } from "./life.js";

const R_PENTOMINO = "b2o$2o$bo!";
const EXPLOSION = "x = 3, y = 3, rule = B2/S\n2o$2bo$bo!";

test("Go to generation leaps forward and back, and Fit shows all of it", async ({ life, page }) => {
  await life.paste(R_PENTOMINO);
  await life.goTo("1e12");
  await life.shows({ generation: 10 ** 12, population: 116 });
  await life.press("Fit");
  const { width, height } = await life.drawn("any");
  expect(Math.max(width, height)).toBeGreaterThan(150);
  await life.goTo("2^60");
  await life.shows({ generation: 2n ** 60n });
  await life.goTo("1103");
  await life.shows({ generation: 1103, population: 116 });
  await life.goTo("soon");
  await expect(page.locator("#toast")).toContainText('found "soon", expected a whole number');
});

test("a long run shows its progress, and Cancel keeps what is done", ALSO_ON_PHONE, async ({ life, page }) => {
  await life.paste(EXPLOSION);
  await life.goTo("1e9");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect.poll(() => life.count("generation")).toBeGreaterThan(100);
  await life.press("Cancel");
  await expect(page.getByRole("progressbar")).toBeHidden();
  const stopped = await life.count("generation");
  await life.press("Next generation");
  await life.shows({ generation: stopped + 1 });
});

test("the top speed is 2^40 a tick, and Pause gets through an explosion", async ({ life, page }) => {
  await life.paste(EXPLOSION);
  await life.shows({ population: 4 });
  await life.keys(..."+".repeat(45), "p");
  await expect(page.locator("#speed-setting")).toHaveText("2^40 / 16 ms");
  await expect.poll(() => life.count("generation")).toBeGreaterThan(500);
  await life.keys("p");
  await expect(life.button("Autoplay")).toHaveAttribute("aria-pressed", "false");
});

test("Keep in view follows a glider, until the user pans", ALSO_ON_PHONE, async ({ life }) => {
  await life.paste(GLIDER);
  await life.shows({ population: 5 });
  const { width } = await life.drawn();
  await life.press("Menu", "Keep in view", "Close");
  for (const generation of [200, 1e9]) {
    await life.goTo(String(generation));
    await life.shows({ generation });
    expect((await life.drawn()).width).toBe(width);
  }
  await life.drag([100, 200], [130, 220], "right");
  await life.press("Menu");
  await expect(life.button("Keep in view")).toHaveAttribute("aria-pressed", "false");
});

import { ALSO_ON_PHONE, expect, GLIDER, test } from "./life.js";

/** Whether a point is in a box, give or take a grid line and rounding. */
const holds = (box, [x, y]) => box.left - 2 <= x && x <= box.right + 1 && box.top - 2 <= y && y <= box.bottom + 1;

for (const deviceScaleFactor of [1, 1.25, 2.625]) {
  test.describe(`at a pixel ratio of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test("a click lands on the cell under it at any zoom, and the cell is crisp", ALSO_ON_PHONE, async ({ life }) => {
      await life.press("Clear");
      for (const keys of [[], ["]"], ["[", "[", "[", "ArrowLeft"], ["["]]) {
        await life.keys(...keys);
        await life.tap([173, 311]);
        await life.shows({ population: 1 });
        const cell = await life.drawn();
        expect(holds(cell, [173, 311])).toBe(true);
        expect(cell.width).toBeCloseTo(cell.height, 1);
        // Live and dead, each bare, under a line and under two. Blurring would make dozens.
        expect(cell.colours).toBeLessThanOrEqual(6);
        await life.tap([173, 311]);
        await life.shows({ population: 0 });
      }
    });
  });
}

test("a quick drag draws without gaps", ALSO_ON_PHONE, async ({ life }) => {
  await life.press("Clear");
  await life.drag(life.at(-8, -3), life.at(8, 4));
  await life.shows({ population: 17 });
});

test("drawing works during autoplay, which goes on afterwards", ALSO_ON_PHONE, async ({ life }) => {
  await life.paste("3o!");
  await life.shows({ population: 3 });
  await life.press("Autoplay");
  await life.drag(life.at(-5, -8), life.at(-3, -8));
  await life.shows({ population: 6 });
  const drawnAt = await life.count("generation");
  await expect.poll(() => life.count("generation")).toBeGreaterThan(drawnAt + 1);
  await life.shows({ population: 6 });
});

test(
  "the wheel zooms about the pointer, buttons and arrows pan, and Fit comes back",
  ALSO_ON_PHONE,
  async ({ life, page }) => {
    await life.paste(GLIDER);
    await life.shows({ population: 5 });
    const start = await life.drawn();
    await page.mouse.move(start.right, start.bottom);
    await life.wheel(-900);
    const zoomed = await life.drawn();
    expect(zoomed.width).toBeGreaterThan(1.5 * start.width);
    expect(Math.hypot(zoomed.right - start.right, zoomed.bottom - start.bottom)).toBeLessThan(3);

    await life.drag([100, 200], [130, 220], "right");
    await life.drag([100, 200], [110, 210], "middle");
    await life.keys("ArrowRight");
    const panned = await life.drawn();
    expect([panned.left - zoomed.left, panned.top - zoomed.top].map(Math.round)).toEqual([40 - 64, 30]);
    await life.press("Fit");
    expect(await life.drawn()).toEqual(start);
    await life.keys("[", "ArrowUp", "f");
    expect(await life.drawn()).toEqual(start);
  },
);

test(
  "two fingers pan and pinch, and draw nothing even if the second lands late",
  ALSO_ON_PHONE,
  async ({ life, isMobile }) => {
    test.skip(!isMobile, "needs touch");
    await life.paste(GLIDER);
    await life.shows({ population: 5 });
    const start = await life.drawn();
    const pair = (left, right, y) => [
      [left, y],
      [right, y],
    ];
    await life.touch([[150, 260]], [[150, 300]], pair(150, 250, 300), pair(150, 250, 340));
    const panned = await life.drawn();
    expect(Math.round(panned.top - start.top)).toBe(40);
    await life.touch(pair(150, 250, 400), pair(100, 300, 400));
    expect((await life.drawn()).width).toBeCloseTo(2 * start.width, -1);
    await life.shows({ population: 5 });
  },
);

test("grid lines fade out when far", ALSO_ON_PHONE, async ({ life }) => {
  await life.press("Clear");
  expect((await life.drawn()).colours).toBe(2);
  await life.keys("[", "[");
  expect((await life.drawn()).colours).toBe(1);
});

test("resizing loses nothing", ALSO_ON_PHONE, async ({ life, page }) => {
  const before = await life.drawn();
  const size = page.viewportSize();
  await life.resize({ width: 320, height: 300 });
  await life.resize(size);
  expect(await life.drawn()).toEqual(before);
});

test("the board follows the system's theme", async ({ life, page }) => {
  const light = await life.drawn();
  const corner = () =>
    page.evaluate(() => document.querySelector("#board").getContext("2d").getImageData(8, 8, 1, 1).data[0]);
  expect(await corner()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(corner).toBeLessThan(50);
  expect((await life.drawn()).digest).toBe(light.digest);
});

// Strokes, double clicks and presses that were meant for something else.

import { ALSO_ON_PHONE, expect, GLIDER, test } from "./life.js";
import { devTools, doubleClick, fingers } from "./pointer.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test.describe("a long stroke", () => {
  test.skip(({ isMobile }) => !isMobile, "needs touch");

  /** Draws a row of ten cells, and leaves the finger down at `end`. */
  async function startStroke(life) {
    await life.press("Clear");
    const touch = await fingers(life);
    const end = [0, ...life.at(1, 0)];
    await touch("touchStart", [0, ...life.at(-8, 0)]);
    await touch("touchMove", end);
    return { touch, end };
  }

  test("goes on after a second finger has brushed the screen", ALSO_ON_PHONE, async ({ life }) => {
    const { touch, end } = await startStroke(life);
    await touch("touchStart", end, [1, 300, 600]);
    await touch("touchMove", end, [1, 305, 608]);
    await touch("touchEnd", [1, 305, 608]);
    await touch("touchMove", [0, ...life.at(5, 0)]);
    await touch("touchEnd");
    await life.shows({ population: 14 });
    await life.press("Undo");
    await life.shows({ population: 0 });
  });

  test("stays when it turns into a pinch", ALSO_ON_PHONE, async ({ life }) => {
    const { touch, end } = await startStroke(life);
    const before = await life.drawn();
    await touch("touchStart", end, [1, end[1], end[2] + 200]);
    await touch("touchMove", end, [1, end[1], end[2] + 100]);
    await touch("touchEnd");
    await life.shows({ population: 10 });
    expect((await life.drawn()).width).toBeCloseTo(before.width / 2, -1);
  });

  test("stays when the system cancels the touch", ALSO_ON_PHONE, async ({ life }) => {
    const { touch } = await startStroke(life);
    await touch("touchCancel");
    await life.shows({ population: 10 });
  });

  test("of a pen ignores the hand, whichever lands first", ALSO_ON_PHONE, async ({ life }) => {
    await life.press("Clear");
    const touch = await fingers(life);
    const session = await devTools(life);
    const pen = (type, [x, y]) =>
      session.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1, pointerType: "pen" });
    await touch("touchStart", [0, 300, 600]);
    await pen("mousePressed", life.at(0, 0));
    await touch("touchStart", [0, 300, 600], [1, 330, 560]);
    await touch("touchMove", [0, 300, 500], [1, 330, 460]);
    await pen("mouseMoved", life.at(1, 0));
    await pen("mouseReleased", life.at(1, 0));
    await touch("touchEnd");
    await life.shows({ population: 2 });
  });
});

test.describe("a double click", () => {
  const closed = (life) => () => expect(life.page.getByRole("dialog")).toBeHidden();

  test("on a button that closes its panel draws nothing", ALSO_ON_PHONE, async ({ life, page }) => {
    await life.press("Library");
    await life.searchLibrary("pulsar");
    await doubleClick(life, life.button("Open Pulsar"), closed(life));
    await life.shows({ population: 48 });

    await life.panel("Go to generation or cell");
    await page.locator("#go-generation").fill("3");
    await doubleClick(life, life.button("Go"), closed(life));
    await life.shows({ generation: 3, population: 48 });

    await life.panel("My boards");
    await page.locator("#save-name").fill("Kept");
    await life.press("Save");
    await doubleClick(life, life.button("Open Kept"), closed(life));
    await life.shows({ population: 48 });

    await life.press("Menu");
    await doubleClick(life, life.button("Close"), closed(life));
    await life.shows({ population: 48 });

    await life.paste("?");
    await doubleClick(life, life.button("Dismiss"), () => expect(page.locator("#toast")).toBeHidden());
    await life.shows({ population: 48 });
  });

  test("on Stamp floats one copy, whether or not the panel has closed yet", async ({ life }) => {
    await life.press("Clear", "Library");
    await life.searchLibrary("pulsar");
    const stamp = life.button("Stamp Pulsar");
    await stamp.dblclick();
    await closed(life)();
    await life.shows({ population: 0 });
    const floating = await life.drawn("mark");
    await life.press("Discard the floating cells", "Library");
    await doubleClick(life, stamp, closed(life));
    expect(await life.drawn("mark")).toEqual(floating);
    await life.shows({ population: 0 });
  });

  test("does not press the button that takes the place of the first", ALSO_ON_PHONE, async ({ life, page }) => {
    await life.press("Clear", "Edit");
    await life.paste(GLIDER);
    await doubleClick(life, life.button("Discard the floating cells"), () => expect(life.button("Draw")).toBeVisible());
    await expect(life.button("Draw")).toHaveAttribute("aria-pressed", "true");
    await life.paste(GLIDER);
    await doubleClick(life, life.button("Place"), () => expect(life.button("Draw")).toBeVisible());
    await life.shows({ population: 5 });
    await expect(page.getByRole("dialog")).toBeHidden();
  });

  test("opens a panel once, and its text once", ALSO_ON_PHONE, async ({ life, page }) => {
    await doubleClick(life, life.button("Library"), () => expect(page.locator("#library")).toBeVisible());
    await life.settle();
    await expect(page.locator("#library")).toBeVisible();
    await life.panel("Open and save");
    await page.locator("#pasted").fill(GLIDER);
    await doubleClick(life, life.button("Open text"), () => expect(page.locator("#pasted")).toHaveValue(""));
    await life.shows({ population: 5 });
    await expect(page.locator("#toast")).toBeHidden();
  });

  test("counts twice on a button that stays", ALSO_ON_PHONE, async ({ life }) => {
    await doubleClick(life, life.button("Next generation"), () => life.settle());
    await life.shows({ generation: 2 });
  });
});

test("the slider takes only presses that are meant for it", ALSO_ON_PHONE, async ({ life, page }) => {
  await life.paste("2o$2o!");
  await life.goTo("100");
  await life.shows({ generation: 100 });
  const bar = await page.locator("#bar").boundingBox();
  // A browser moves a finger's click to a control nearby, but not its press.
  await life.tap([bar.x + 30, bar.y - 9]);
  await life.shows({ generation: 100, population: 5 });
  await life.press("Undo");

  const slider = await page.locator("#slider").boundingBox();
  const y = slider.y + slider.height / 2;
  if (life.isPhone) {
    const step = await life.button("Next generation").boundingBox();
    for (const [i, above] of [2, 8, 14].entries()) {
      await life.tap([step.x + 20 + 30 * i, step.y - above]);
      await life.shows({ generation: 101 + i });
    }
    await life.touch([[slider.x + slider.width - 22, y]], [[slider.x + slider.width / 2, y]], [[slider.x, y]]);
  } else {
    await life.tap([slider.x + 1, y]);
  }
  await life.shows({ generation: 0 });
});

test("Reset and Clear come back to a zoom for drawing", ALSO_ON_PHONE, async ({ life }) => {
  await life.open("./?pattern=acorn");
  const seed = await life.drawn();
  await life.goTo("5206");
  await life.shows({ generation: 5206 });
  await life.press("Fit", "Reset");
  expect(await life.drawn()).toEqual(seed);
  await life.keys(..."[".repeat(9));
  await life.press("Clear");
  await life.tap(life.at(0, 0));
  expect((await life.drawn()).width).toBeGreaterThan(14);
});

import AxeBuilder from "@axe-core/playwright";
import { ALSO_ON_PHONE, expect, test } from "./life.js";

/** A control must be this many CSS pixels a side: 44 for a finger, less half a pixel for rounding, and 24 for a mouse. */
const MIN_TARGET = { touch: 43.5, mouse: 24 };

async function audit(life) {
  const { page, isPhone } = life;
  await life.settle();
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`)).toEqual([]);
  const unreachable = await page.evaluate(
    ([usual, ofSlider]) => {
      const controls = [...document.querySelectorAll("button, input, select, textarea")].filter((each) =>
        each.checkVisibility(),
      );
      return controls.flatMap((control) => {
        const { left, right, width, height } = control.getBoundingClientRect();
        const least = control.id === "slider" ? ofSlider : usual;
        return Math.min(width, height) < least || left < 0 || right > innerWidth
          ? [control.outerHTML.slice(0, 90)]
          : [];
      });
    },
    // A taller slider would take presses from the cells above it or the buttons below.
    [isPhone ? MIN_TARGET.touch : MIN_TARGET.mouse, MIN_TARGET.mouse],
  );
  expect(unreachable).toEqual([]);
}

test("every panel passes axe, with targets that a finger can hit", ALSO_ON_PHONE, async ({ life, page }) => {
  test.slow();
  // Each size checks one theme, so that the two projects cover both.
  await page.emulateMedia({ colorScheme: life.isPhone ? "dark" : "light" });
  await life.paste("#N Row\n#C Ten cells\n10o!");
  await life.press("Next generation");
  await life.paste("?");
  await audit(life);
  await life.keys("Escape", "Control+a");
  await life.press("More edits");
  await expect(page.locator("#selection")).toBeVisible();
  await audit(life);
  await life.press("Close", "Move", "Library");
  await life.searchLibrary("gun");
  await audit(life);
  await life.press("Menu");
  const entries = await page.locator("#menu [data-opens]").allTextContents();
  await life.press("Close");
  for (const name of entries) {
    await life.pressAnywhere(name.trim());
    await expect(page.getByRole("dialog", { name: name.trim() })).toBeVisible();
    await audit(life);
    await life.press("Close");
  }
});

/** Runs in the page. Names the controls that overlap another, leave the window or their card, or cut their text. */
function faultyControls() {
  const parts = [...document.querySelectorAll("#counts, #speed div, :is(nav, #tools, #bar) button")];
  const shown = parts.filter((part) => part.checkVisibility());
  const overlap = (a, b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const isFaulty = (part) => {
    const box = part.getBoundingClientRect();
    const isCovered = shown.some((other) => other !== part && overlap(box, other.getBoundingClientRect()));
    const right = Math.min(innerWidth, part.closest(".card").getBoundingClientRect().right);
    return isCovered || box.left < 0 || box.right > right || part.scrollWidth > part.clientWidth;
  };
  return shown.filter(isFaulty).map((part) => part.id || part.title || part.textContent);
}

test("at any width, the controls stay on screen, apart and whole", ALSO_ON_PHONE, async ({ life, page }) => {
  await life.open("./?pattern=gosper");
  await life.goTo("123456789012");
  await life.shows({ generation: 123456789012 });
  await life.keys(..."+".repeat(45), "Control+a");
  for (const width of [320, 360, 386, 412, 667, 801, 844, 901]) {
    await life.resize({ width, height: 600 });
    expect(await page.evaluate(faultyControls), `at ${width} px`).toEqual([]);
  }
});

test("on a phone's side, the edit tools stay apart beside a panel", ALSO_ON_PHONE, async ({ life, page }) => {
  await life.keys("Control+a");
  await life.press("More edits");
  await expect(page.locator("#selection")).toBeVisible();
  for (const width of [568, 667, 844, 932]) {
    await life.resize({ width, height: 375 });
    expect(await page.evaluate(faultyControls), `at ${width} px`).toEqual([]);
  }
});

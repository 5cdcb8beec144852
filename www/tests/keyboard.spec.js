// The keys, and where the focus is.

import { expect, GLIDER, test } from "./life.js";
import { devTools } from "./pointer.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test.describe("the keyboard", () => {
  const isPlaying = (life, playing) => expect(life.button("Autoplay")).toHaveAttribute("aria-pressed", String(playing));

  test("Space plays and pauses after a click on any button", async ({ life, page }) => {
    await life.paste("#N Blinker\n3o!");
    await life.press("Edit");
    await page.evaluate(() => {
      window.clicks = 0;
      // The buttons get the focus but do nothing, so that all stay on show and the blinker plays on.
      const swallow = (event) => {
        event.stopPropagation();
        window.clicks++;
      };
      addEventListener("click", swallow, { capture: true });
    });
    await life.keys("Control+a", "?");
    await expect(life.button("Close")).toBeVisible();
    const buttons = await page.getByRole("button").all();
    expect(buttons.length).toBeGreaterThan(25);
    for (const [i, button] of buttons.entries()) {
      await button.click({ force: true });
      await life.keys("Space");
      await isPlaying(life, i % 2 === 0);
    }
    expect(await page.evaluate(() => window.clicks)).toBe(buttons.length);
  });

  test("after Tab, Space presses the focused button", async ({ life }) => {
    await life.press("Random");
    await life.keys("Space", "Space", "Tab");
    await expect(life.button("Clear")).toBeFocused();
    await life.keys("Space");
    await life.shows({ population: 0 });
  });

  test("Space plays after a panel has closed, and Enter places cells that were turned by a click", async ({ life }) => {
    await life.press("Clear", "Edit");
    await life.paste("3o!");
    await life.press("Rotate right");
    await life.keys("Enter");
    await life.shows({ population: 3 });
    await life.goTo("2");
    await expect(life.button("Menu")).toBeFocused();
    await life.keys("Space");
    await isPlaying(life, true);
  });

  test("a letter of another script acts as the Latin one in its place", async ({ life, page }) => {
    const session = await devTools(life);
    const type = (key, code, { ctrl = false, shift = false } = {}) =>
      session.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, modifiers: 2 * ctrl + 8 * shift });
    await life.paste(GLIDER);
    // These are Russian, Greek, Hebrew, Arabic and Thai.
    for (const key of ["ы", "σ", "ד", "س", "ห"]) await type(key, "KeyS");
    await life.shows({ generation: 5 });
    // A Latin letter counts as itself wherever it is, as on a Dvorak layout.
    await type("o", "KeyS");
    await type("é", "KeyS");
    await type("s", "Semicolon");
    await life.shows({ generation: 6 });

    await type("с", "KeyC", { ctrl: true });
    await expect(page.locator("#toast")).toContainText("Copied the board");
    await life.press("Clear");
    await type("я", "KeyZ", { ctrl: true });
    await life.shows({ population: 5 });
    const before = await life.drawn();
    await type("ъ", "BracketRight");
    expect((await life.drawn()).width).toBeGreaterThan(1.5 * before.width);
    await type("Ю", "Period", { shift: true });
    await expect(life.button("Place")).toBeVisible();
  });

  test("the focus goes to the board or the panel when its control goes", async ({ life, page }) => {
    const board = page.locator("#board");
    const pressByKey = async (name) => {
      await life.button(name).focus();
      await life.keys("Shift+Tab", "Tab");
      await life.settle();
      await life.keys("Enter");
    };
    await life.paste("x = 3, y = 3, rule = B2/S\n2o$2bo$bo!");
    await life.goTo("1e9");
    await pressByKey("Cancel");
    await expect(board).toBeFocused();

    await life.paste("?");
    await pressByKey("Dismiss");
    await expect(board).toBeFocused();

    await life.press("Clear", "Edit");
    await life.paste(GLIDER);
    await pressByKey("Place");
    await expect(board).toBeFocused();

    await life.panel("Identify and count");
    await life.paste("x = 3, y = 3, rule = B2/S\n2o$2bo$bo!");
    await life.press("Open it", "Census");
    await pressByKey("Cancel");
    await expect(page.locator("#identify")).toBeFocused();
  });

  test("Tab reaches every panel and every control in it, and Escape closes it", async ({ life, page }) => {
    const tabTo = async (control) => {
      const hasFocus = () => control.evaluate((element) => element === document.activeElement);
      for (let presses = 0; presses < 60 && !(await hasFocus()); presses++) await life.keys("Tab");
      await expect(control).toBeFocused();
      await expect(control).toHaveCSS("outline-style", "solid");
    };
    const entries = await page.locator("#menu [data-opens]:not(.narrow)").all();
    expect(entries.length).toBeGreaterThan(10);
    for (const entry of entries) {
      await tabTo(life.button("Menu"));
      await life.keys("Enter");
      await tabTo(entry);
      await life.keys("Enter");
      const panel = page.locator(`#${await entry.getAttribute("data-opens")}`);
      await expect(panel).toBeVisible();
      await life.settle();
      const controls = panel.locator(":is(button, input, select, textarea, summary):visible:not(:disabled)");
      for (const control of await controls.all()) await tabTo(control);
      await life.keys("Escape");
      await expect(panel).toBeHidden();
    }
  });

  test("the cell cursor is named while it is on, and stays in view", async ({ life, page }) => {
    await life.press("Clear");
    await life.keys("c");
    const notice = page.locator("#cursor-mode");
    await expect(notice).toContainText("Cell cursor");
    for (let i = 0; i < 3; i++) await life.drag([100, 300], [1100, 300], "right");
    await life.keys("Enter");
    await life.shows({ population: 1 });
    expect((await life.drawn("mark")).width).toBeGreaterThan(8);
    await life.press("Turn off");
    await expect(notice).toBeHidden();
    expect((await life.drawn()).width).toBeGreaterThan(8);
  });
});

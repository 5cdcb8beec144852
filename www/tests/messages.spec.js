// When messages and notices come and go.

import { ALSO_ON_PHONE, expect, GLIDER, test } from "./life.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("the learning view is named while it is on, with its way out", ALSO_ON_PHONE, async ({ life, page }) => {
  const notice = page.locator("#learning-mode");
  await life.press("Clear");
  for (const turnOff of [() => life.press("Turn off"), () => life.keys("Escape")]) {
    await life.panel("Why cells live and die");
    await life.press("Learning view", "Close");
    await life.tap(life.at(0, 0));
    await expect(notice).toContainText(life.isPhone ? "Learning view: taps do not draw" : "Learning view");
    await life.shows({ population: life.isPhone ? 0 : 1 });
    await turnOff();
    await expect(notice).toBeHidden();
    await expect(page.locator("#why-explanation")).toHaveAttribute("aria-pressed", "false");
    await expect(page.locator("#reason")).toBeEmpty();
    await life.tap(life.at(2, 0));
    await life.shows({ population: life.isPhone ? 1 : 2 });
    await life.press("Clear");
  }
});

test.describe("a message", () => {
  test("about a refusal goes with the next thing that the user does, but not with a look around", async ({
    life,
    page,
  }) => {
    const toast = page.locator("#toast");
    await life.paste(GLIDER);
    await life.goTo("abc");
    await expect(toast).toContainText("Could not go there");
    await page.locator("#go-generation").fill("100");
    await life.keys("Enter");
    await life.shows({ generation: 100 });
    await expect(toast).toBeHidden();

    for (const act of [
      () => page.getByLabel("Rewind").fill("3"),
      () => life.press("Reset"),
      () => life.keys("s"),
      () => life.paste(GLIDER),
      () => life.tap(life.at(9, 9)),
    ]) {
      await life.paste("?");
      await life.drag([100, 200], [130, 200], "right");
      await life.wheel(100);
      await life.settle();
      await expect(toast).toContainText("Could not paste");
      await expect(toast).toBeVisible();
      await act();
      await expect(toast).toBeHidden();
    }
  });

  test("that the run has stopped goes with Reset", async ({ life, page }) => {
    await life.paste(`#CXRLE Pos=${2n ** 62n - 9n},0\nx = 3, y = 3\n${GLIDER}`);
    await life.goTo("1000");
    await expect(page.locator("#toast")).toContainText("The run has stopped");
    await life.press("Reset");
    await expect(page.locator("#toast")).toBeHidden();
  });

  test("with an offer stays until what failed is tried again, and news stays", async ({ life, page }) => {
    const toast = page.locator("#toast");
    const show = (name, ...parts) =>
      page.evaluate(async ([name, parts]) => void (await import("./page/ui/toast.js"))[name](...parts), [name, parts]);
    await life.panel("Why cells live and die");
    await life.press("Colour by age");
    await show("showError", "it broke", "Could not colour", { label: "Mend it" });
    await life.press("Next generation");
    await expect(toast).toBeVisible();
    await life.press("Colour by age");
    await expect(toast).toBeHidden();

    await show("showNews", "It was restarted.");
    await life.press("Colour by age", "Next generation");
    await expect(toast).toBeVisible();
  });
});

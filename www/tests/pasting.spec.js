// Whatever is pasted, wherever and whenever.

import { expect, GLIDER, Life, test } from "./life.js";
import { openWithEngineHeldBack } from "./pointer.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test.describe("pasting", () => {
  test("the middle button pans, and does not paste what is selected elsewhere", async ({ life, page, context }) => {
    await life.paste(GLIDER);
    const other = await context.newPage();
    await other.setContent("<textarea>10o!</textarea>");
    await other.locator("textarea").press("Control+a");
    await page.bringToFront();
    const before = await life.drawn();
    await life.drag([100, 200], [130, 200], "middle");
    await page.locator("#counts").click({ button: "middle" });
    await life.shows({ population: 5 });
    expect((await life.drawn()).left).toBe(before.left + 30);
  });

  for (const type of ["paste", "drop"]) {
    test(`a ${type} while the engine is loading opens once it has loaded`, async ({ page, context }) => {
      const allow = await openWithEngineHeldBack(page, context);
      await page.evaluate(
        ([type, text]) => {
          const data = new DataTransfer();
          data.setData("text/plain", text);
          const Kind = type === "paste" ? ClipboardEvent : DragEvent;
          document.body.dispatchEvent(new Kind(type, { clipboardData: data, dataTransfer: data, bubbles: true }));
        },
        [type, GLIDER],
      );
      await expect(page.locator("#population")).not.toHaveAttribute("data-value");
      allow();
      await new Life(page).shows({ population: 5 });
    });
  }

  test("a panel that is asked for while the page is loading waits for the first board", async ({ page, context }) => {
    const allow = await openWithEngineHeldBack(page, context);
    await page.getByRole("button", { name: "Menu", exact: true }).click();
    await expect(page.locator("#menu")).toBeHidden();
    allow();
    await expect(page.locator("#menu")).toBeVisible();
  });

  test("a share link opens as pasted text, however it was quoted or wrapped", async ({ life, page }) => {
    await life.paste(GLIDER);
    await life.press("Next generation", "Share");
    await expect(page.locator("#link")).toHaveValue(/#v1\./);
    const link = await page.locator("#link").inputValue();
    await life.press("Close");
    const fragment = link.slice(link.indexOf("#"));
    const wrapped = link.replace(/.{60}/g, "$&\r\n");
    for (const text of [link, ` <${link}>\n`, wrapped, fragment, `https://example.org/life/${fragment}.`]) {
      await life.press("Clear");
      await life.paste(text);
      await life.shows({ generation: 1, population: 5 });
    }
    await life.paste(`#C ${link}\n3o!`);
    await life.shows({ generation: 0, population: 3 });
    await life.paste(link.slice(0, -20));
    await expect(page.locator("#toast")).toContainText("cut short");
  });

  test("where the clipboard cannot be read, Paste offers a field or uses the last copy", async ({ life, page }) => {
    await page.evaluate(() => delete Clipboard.prototype.readText);
    await life.paste(GLIDER);
    await life.press("Edit", "Paste");
    await expect(page.getByLabel("Or paste its text")).toBeFocused();
    await life.press("Close");
    await life.keys("Control+c");
    await expect(page.locator("#toast")).toContainText("Copied");
    await life.press("Clear", "Paste", "Place");
    await life.shows({ population: 5 });
  });

  test("Copy says what it took, and leaves the clipboard alone if that is nothing", async ({ life, page }) => {
    const toast = page.locator("#toast");
    await life.press("Clear", "Edit");
    await life.paste(GLIDER);
    await life.press("Place", "Copy");
    await expect(toast).toContainText("Copied the selection: 5 live cells.");
    await life.goTo("4");
    await life.press("Copy");
    await expect(toast).toContainText("Copied the selection: 1 of the board's 5 live cells.");
    const held = await life.clipboard();
    await life.goTo("40");
    for (const verb of ["Copy", "Cut"]) {
      await life.press(verb);
      await expect(toast).toContainText(`Could not ${verb.toLowerCase()}: the selection has no live cells`);
    }
    expect(await life.clipboard()).toBe(held);
  });
});

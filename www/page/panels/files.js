// Open, save and copy.

/** @import { Page } from "../core/page.js" */
import { byId, onClick } from "../../shared/dom.js";
import { chooseFile } from "../files/arrivals.js";
import { copyFile, saveFile } from "../files/export.js";
import { openText } from "../files/open.js";

/** @param {Page} page */
export async function setUp(page) {
  const format = byId("format", HTMLSelectElement);
  for (const { name, extension } of await page.engine.ask("formats", "formats")) {
    const title = name[0].toUpperCase() + name.slice(1);
    format.append(new Option(`${title} (.${extension})`, extension));
  }
  onClick("open-file", chooseFile);
  onClick("save-file", () => saveFile(page.engine, format.value));
  onClick("copy-file", () => copyFile(page.engine, format.value));

  // A phone has no way to paste onto the board itself.
  const field = byId("pasted", HTMLTextAreaElement);
  onClick("open-text", async () => {
    if (await openText(page, field.value, "paste")) field.value = "";
  });
}

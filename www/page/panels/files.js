// Open, save and copy.

/** @import { Page } from "../core/page.js" */
import { byId, onClick } from "../../shared/dom.js";
import { chooseFile, openText } from "../files/open.js";
import { copyFile, saveFile } from "../files/save.js";

/** @param {Page} page */
export function setUp(page) {
  const format = byId("format", HTMLSelectElement);
  page.ask("formats", "formats").then((formats) => {
    format.append(
      ...formats.map(
        ({ name, extension }) => new Option(`${name[0].toUpperCase()}${name.slice(1)} (.${extension})`, extension),
      ),
    );
  });
  onClick("open-file", chooseFile);
  onClick("save-file", () => saveFile(page, format.value));
  onClick("copy-file", () => copyFile(page, format.value));

  // A phone has no way to paste onto the board itself.
  const field = byId("pasted", HTMLTextAreaElement);
  onClick("open-text", async () => {
    if (await openText(page, field.value, "paste")) field.value = "";
  });
}

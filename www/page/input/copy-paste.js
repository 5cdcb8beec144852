// Copy, cut and paste, for the toolbar and the keys.

/** @import { Page } from "../core/page.js" */
import { byId } from "../../shared/dom.js";
import { openText } from "../files/open.js";
import { writeClipboard } from "../ui/clipboard.js";
import { showError, showNote } from "../ui/toast.js";

/** The last text that was copied. It stands in for the clipboard where the browser will not let the page read it. */
let lastCopied = "";

/**
 * Copies the floating cells, or else the selection, or else the board.
 * @param {Page} page
 * @param {"copy" | "cut"} how
 */
export async function copy(page, how) {
  try {
    if (how === "cut") {
      if (!page.engine.status?.editor.measures.length) throw new Error("select some cells first");
      // Play stops, so that the cells which are cleared are those which were copied.
      page.engine.send("cancel");
    }
    const copied = page.engine.ask("copy", "copied");
    const text = copied.then((reply) => {
      lastCopied = new TextDecoder().decode(reply.text);
      return lastCopied;
    });
    await writeClipboard(text);
    const { description } = await copied;
    if (how === "copy") showNote(`Copied ${description}.`);
    else if (await page.engine.send({ edit: "clearInside" })) showNote(`Cut ${description}.`);
  } catch (error) {
    showError(error, `Could not ${how}`);
  }
}

/** @param {Page} page */
export async function paste(page) {
  const text = (await navigator.clipboard?.readText?.().catch(() => "")) || lastCopied;
  if (text) return openText(page, text, "paste");
  showNote("The clipboard is empty, or the browser keeps it from this page. Paste into the field instead.");
  await page.panels.open("files");
  return byId("pasted").focus();
}

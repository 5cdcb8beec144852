// The Share button, which copies a link and opens the panel that shows it and the embed snippet.

/** @import { Page } from "../core/page.js" */
import { byId, onClick, setText } from "../../shared/dom.js";
import { linkTo } from "../../shared/share-link.js";
import { complain, tell } from "../ui/toast.js";
import { saveFile, writeClipboard } from "./save.js";

/** Browsers take far more, but mail and chat programs cut a longer link. */
const LONGEST_LINK = 16_000;

/** @param {Page} page */
async function makeLink(page) {
  const record = await page.ask({ record: "link" }, "bytes");
  // Patterns compress well, but not two hundredfold.
  const link =
    record.length > 200 * LONGEST_LINK ? undefined : await linkTo(record, location.origin + location.pathname);
  if (!link || link.length > LONGEST_LINK)
    throw new RangeError("This pattern is too large for a link. Send it as a file.");
  return link;
}

/** @param {Page} page */
async function share(page) {
  const field = byId("link", HTMLInputElement);
  const link = makeLink(page);
  field.value = "";
  setText(byId("link-verdict"), "");
  try {
    await writeClipboard(link);
    setText(byId("link-verdict"), "Link copied. It holds the cells, rule, generation, view and speed.");
  } catch (error) {
    setText(byId("link-verdict"), error instanceof RangeError ? error.message : "Copy the link from the field.");
  }
  field.value = await link.catch(() => "");
  byId("link-row").hidden = !field.value;
  byId("share-file").hidden = Boolean(field.value);
  byId("snippet-row").hidden = !field.value;
  if (field.value) byId("snippet", HTMLTextAreaElement).value = await makeSnippet(page);
}

/** @param {Page} page */
async function makeSnippet(page) {
  const file = await page.ask({ write: "rle" }, "file").catch(() => page.ask({ write: "mc" }, "file"));
  const text = new TextDecoder().decode(file.bytes).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const { step = 1, tickMs = 128 } = page.status?.speed ?? {};
  const script = `<script type="module" src="${new URL("../../embed.js", import.meta.url)}"></script>`;
  return `${script}\n<life-player speed="${Math.round((1000 * step) / tickMs)}">\n${text}</life-player>`;
}

/** @param {Page} page */
export function setUpShare(page) {
  for (const button of document.querySelectorAll("[data-opens=share]")) {
    button.addEventListener("click", () => page.panels.isOpen("share") || share(page), { capture: true });
  }
  onClick("copy-link", () => share(page));
  onClick("copy-snippet", () =>
    writeClipboard(Promise.resolve(byId("snippet", HTMLTextAreaElement).value)).then(() => tell("Copied."), complain),
  );
  onClick("share-file", () => saveFile(page, "mc"));
  byId("link").addEventListener("focus", () => byId("link", HTMLInputElement).select());
}

// The Share button, which copies a link and opens the panel that shows it and the embed snippet.

/** @import { Page } from "../core/page.js" */
import { byId, onClick, setText } from "../../shared/dom.js";
import { makeShareLink } from "../../shared/share-link.js";
import { writeClipboard } from "../ui/clipboard.js";
import { showError, showNote } from "../ui/toast.js";
import { saveFile } from "./save.js";

/** A link has at most this many characters. Browsers take far more, but mail and chat programs cut a longer one. */
const MAX_LINK_LENGTH = 16_000;
/** Patterns compress well, but not by this factor. So a larger record is refused without the wait for gzip. */
const MAX_COMPRESSION = 200;
/** The page starts at this speed, which stands in until there is a status. */
const DEFAULT_SPEED = { step: 1, tickMs: 128 };

/** @param {Page} page */
async function makeLink(page) {
  const { bytes: record } = await page.engine.ask({ record: "link" }, "record");
  if (record.length <= MAX_COMPRESSION * MAX_LINK_LENGTH) {
    const link = await makeShareLink(record, location.origin + location.pathname);
    if (link.length <= MAX_LINK_LENGTH) return link;
  }
  throw new RangeError("This pattern is too large for a link. Send it as a file.");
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
  const file = await page.engine.ask({ write: "rle" }, "file").catch(() => page.engine.ask({ write: "mc" }, "file"));
  const text = new TextDecoder().decode(file.bytes).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const { step, tickMs } = page.engine.status?.speed ?? DEFAULT_SPEED;
  const generationsPerSecond = Math.round((1000 * step) / tickMs);
  const script = `<script type="module" src="${new URL("../../embed.js", import.meta.url)}"></script>`;
  return `${script}\n<life-player speed="${generationsPerSecond}">\n${text}</life-player>`;
}

/** @param {Page} page */
export function setUpShare(page) {
  const shareOnOpening = () => {
    if (!page.panels.isOpen("share")) share(page);
  };
  // The listener captures, so that it runs before the same click toggles the panel.
  for (const button of document.querySelectorAll("[data-opens=share]")) {
    button.addEventListener("click", shareOnOpening, { capture: true });
  }
  onClick("copy-link", () => share(page));
  onClick("copy-snippet", () => {
    const snippet = byId("snippet", HTMLTextAreaElement).value;
    writeClipboard(Promise.resolve(snippet)).then(() => showNote("Copied."), showError);
  });
  onClick("share-file", () => saveFile(page.engine, "mc"));
  byId("link").addEventListener("focus", () => byId("link", HTMLInputElement).select());
}

// The ways in which a pattern leaves: as a download, or through the clipboard.

/** @import { Page } from "../core/page.js" */
/** @import { Offer } from "../ui/toast.js" */
import { make } from "../../shared/dom.js";
import { complain, tell } from "../ui/toast.js";

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  // The browser may still be asking where to save.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A way to keep a record that cannot be opened, for a later release or for repair.
 * @param {Uint8Array} record
 * @returns {Offer}
 */
export function offerRecord(record) {
  return { label: "Download it", run: () => download("gliderport-autosave.txt", record) };
}

/**
 * Call it during the click or key press: Safari takes a promise of the text then, but not the text later.
 * @param {Promise<string>} text
 */
export async function writeClipboard(text) {
  // If the text cannot be made, that is the cause to report.
  const failed = text.then(
    () => undefined,
    (error) => error,
  );
  try {
    if (!navigator.clipboard) throw new Error("the browser allows the clipboard only on an https address");
    if (typeof ClipboardItem === "undefined") return await navigator.clipboard.writeText(await text);
    const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch (error) {
    throw (await failed) ?? error;
  }
}

/**
 * @param {Page} page
 * @param {string} format
 */
export async function saveFile(page, format) {
  try {
    const { name, bytes, warning } = await page.ask({ write: format }, "file");
    download(name, bytes);
    if (warning) tell(warning);
  } catch (error) {
    complain(error, "Could not save");
  }
}

/**
 * @param {Page} page
 * @param {string} format
 */
export async function copyFile(page, format) {
  try {
    const file = page.ask({ write: format }, "file");
    await writeClipboard(file.then(({ bytes }) => new TextDecoder().decode(bytes)));
    tell(`Copied. ${(await file).warning ?? ""}`);
  } catch (error) {
    complain(error, "Could not copy");
  }
}

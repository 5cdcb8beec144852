// The ways in which a file arrives: chosen, pasted or dropped.

import { byId, isInField } from "../../shared/dom.js";
import { MAX_FILE_BYTES } from "../../shared/fetch-file.js";
/** @import { Page } from "../core/page.js" */
import { busyUntil } from "../ui/busy.js";
import { dismissToast, showError } from "../ui/toast.js";

/**
 * @param {Page} page
 * @param {Blob | Promise<Blob>} file
 * @param {string} name What the user calls it.
 * @param {"open" | "paste"} how A paste floats over work in progress.
 * @returns {Promise<boolean>} whether it opened
 */
export async function openFile(page, file, name, how = "open") {
  const attempt = `Could not ${how} ${name}`;
  try {
    // One byte past the limit is enough for the engine to refuse it.
    const reading = Promise.resolve(file).then((blob) => blob.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
    busyUntil(reading);
    const bytes = new Uint8Array(await reading);
    dismissToast();
    const command = how === "open" ? { open: bytes } : { paste: bytes };
    const reply = await page.engine.send(command, attempt);
    return reply !== undefined;
  } catch (error) {
    showError(error, attempt);
    return false;
  }
}

/**
 * @param {Page} page
 * @param {string} text
 * @param {"open" | "paste"} how
 */
export function openText(page, text, how) {
  return openFile(page, new Blob([text]), "that text", how);
}

export function chooseFile() {
  byId("file").click();
}

/**
 * @param {Page} page
 * @param {DataTransfer | null} data
 * @param {"open" | "paste"} how
 */
function openTransfer(page, data, how) {
  const file = data?.files[0];
  const text = data?.getData("text/plain");
  // A spreadsheet's cells come as text and as a picture, and a copied file as itself and its name.
  if (file && !(text && file.type.startsWith("image/"))) openFile(page, file, file.name, how);
  else if (text) openText(page, text, how);
}

/** @param {Page} page */
export function setUpOpening(page) {
  const input = byId("file", HTMLInputElement);
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file && (await openFile(page, file, file.name))) page.panels.close();
    input.value = "";
  });
  window.addEventListener("paste", (event) => {
    if (isInField(event)) return;
    event.preventDefault();
    openTransfer(page, event.clipboardData, "paste");
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    openTransfer(page, event.dataTransfer, "open");
  });
}

// The ways in which a pattern arrives: pasted or dropped.

/** @import { Page } from "./page.js" */
import { isInField } from "./dom.js";
import { complain, dismiss } from "./toast.js";

/**
 * @param {Page} page
 * @param {Blob} file
 * @param {string} name What the user calls it.
 */
async function open(page, file, name) {
  const attempt = `Could not open ${name}`;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    dismiss();
    await page.send({ open: bytes }, attempt);
  } catch (error) {
    complain(error, attempt);
  }
}

/**
 * @param {Page} page
 * @param {DataTransfer | null} data
 */
function openTransfer(page, data) {
  const file = data?.files[0];
  const text = data?.getData("text/plain");
  // A spreadsheet's cells come as text and as a picture, and a copied file as itself and its name.
  if (file && !(text && file.type.startsWith("image/"))) open(page, file, file.name);
  else if (text) open(page, new Blob([text]), "that text");
}

/** @param {Page} page */
export function setUpOpening(page) {
  addEventListener("paste", (event) => {
    if (isInField(event)) return;
    event.preventDefault();
    openTransfer(page, event.clipboardData);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openTransfer(page, event.dataTransfer);
  });
}

// The ways in which a pattern arrives: in the address, pasted or dropped.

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

/**
 * Opens the pattern that the page's address names.
 * @param {Page} page
 */
export async function openAddress(page) {
  const text = new URLSearchParams(location.search).get("rle");
  if (text !== null) await open(page, new Blob([text]), "the pattern in this address");
}

/** @param {Page} page */
export function setUpOpening(page) {
  window.addEventListener("paste", (event) => {
    if (isInField(event)) return;
    event.preventDefault();
    openTransfer(page, event.clipboardData);
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    openTransfer(page, event.dataTransfer);
  });
}

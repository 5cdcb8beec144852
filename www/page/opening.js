// The ways in which a pattern arrives: chosen, pasted, dropped, or in the address.

/** @import { Page } from "./page.js" */
import { byId, isInField } from "./dom.js";
import { fetchFile, MAX_BYTES } from "./fetching.js";
import { complain, dismiss, tell } from "./toast.js";

/**
 * @param {Page} page
 * @param {Blob | Promise<Blob>} file
 * @param {string} name What the user calls it.
 * @returns {Promise<boolean>} whether it opened
 */
async function open(page, file, name) {
  const attempt = `Could not open ${name}`;
  try {
    // One byte past the limit is enough for the engine to refuse it.
    const bytes = new Uint8Array(await (await file).slice(0, MAX_BYTES + 1).arrayBuffer());
    dismiss();
    return (await page.send({ open: bytes }, attempt)) !== undefined;
  } catch (error) {
    complain(error, attempt);
    return false;
  }
}

/**
 * @param {Page} page
 * @param {string} text
 */
export function openText(page, text) {
  return open(page, new Blob([text]), "that text");
}

export function chooseFile() {
  byId("file").click();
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
  else if (text) openText(page, text);
}

/**
 * The bytes of `?rle=`, which need not be text.
 * @param {string} encoded
 */
function percentDecoded(encoded) {
  // A form writes a space as "+". Whoever writes it as "%20" means "+" itself, as in B3/S23:T30+5,20.
  const spaced = encoded.includes("%20") ? encoded : encoded.replaceAll("+", " ");
  const latin = spaced.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return new Blob([Uint8Array.from(latin, (letter) => letter.charCodeAt(0))]);
}

/**
 * Opens the pattern that the page's address names. It does not wait for a download.
 * @param {Page} page
 */
export async function openAddress(page) {
  const rle = /[?&]rle=([^&]*)/.exec(location.search)?.[1];
  const url = new URLSearchParams(location.search).get("url");
  if (rle !== undefined) {
    await open(page, percentDecoded(rle), "the pattern in this address");
  } else if (url) {
    tell(`Fetching ${url}`);
    open(page, fetchFile(url), url);
  }
}

/** @param {Page} page */
export function setUpOpening(page) {
  const input = byId("file", HTMLInputElement);
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (file && (await open(page, file, file.name))) page.panels.close();
    input.value = "";
  });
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

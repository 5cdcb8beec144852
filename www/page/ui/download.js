// Hands a file to the browser to save.

import { make } from "../../shared/dom.js";

/** The file's address lasts this many milliseconds, because the browser may still be asking where to save. */
const ADDRESS_LIFE_MS = 60_000;

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
export function download(name, content) {
  const blob = new Blob([/** @type {BlobPart} */ (content)], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFE_MS);
}

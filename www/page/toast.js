// The one message that floats over the board.

import { byId, onClick } from "./dom.js";

/** How long a note stays, in milliseconds. An error stays until it is dismissed or replaced. */
const NOTE_MS = 6000;

const toast = byId("toast");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {string} text
 * @param {boolean} isError
 */
function show(text, isError) {
  clearTimeout(timer);
  toast.hidden = false;
  toast.classList.toggle("error", isError);
  byId("toast-text").textContent = text.charAt(0).toUpperCase() + text.slice(1);
  if (!isError) timer = setTimeout(dismiss, NOTE_MS + 30 * text.length);
}

/** @param {string} text */
export function tell(text) {
  show(text, false);
}

/**
 * @param {unknown} error
 * @param {string} [attempt] What did not work, as the start of a sentence.
 */
export function complain(error, attempt) {
  const cause = error instanceof Error ? error.message : String(error);
  show(attempt ? `${attempt}: ${cause}` : cause, true);
}

export function dismiss() {
  toast.hidden = true;
}

onClick("toast-close", dismiss);

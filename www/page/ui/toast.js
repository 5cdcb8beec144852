// The one message that floats over the board.

import { byId, onClick } from "../../shared/dom.js";

/** @typedef {{ label: string, run: () => unknown }} Offer A button beside the message. */

/** A note stays for this many milliseconds. An error or an offer stays until it is dismissed or replaced. */
const NOTE_MS = 4000;
/** A note stays this many milliseconds longer for each character, to give time to read it. */
const MS_PER_CHARACTER = 40;

const toast = byId("toast");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {Offer | undefined} */
let offered;

/**
 * @param {string} text
 * @param {boolean} isError
 * @param {Offer} [offer]
 */
function show(text, isError, offer) {
  clearTimeout(timer);
  offered = offer;
  toast.hidden = false;
  toast.classList.toggle("error", isError);
  byId("toast-text").textContent = text.charAt(0).toUpperCase() + text.slice(1);
  byId("toast-offer").hidden = !offer;
  byId("toast-offer").textContent = offer?.label ?? "";
  if (!isError && !offer) timer = setTimeout(dismissToast, NOTE_MS + MS_PER_CHARACTER * text.length);
}

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function showNote(text, offer) {
  show(text, false, offer);
}

/**
 * @param {unknown} error
 * @param {string} [attempt] What did not work, as the start of a sentence.
 * @param {Offer} [offer]
 */
export function showError(error, attempt, offer) {
  const cause = error instanceof Error ? error.message || error.name : String(error);
  show(attempt ? `${attempt}: ${cause}` : cause, true, offer);
}

/** @returns {boolean} whether there was a message */
export function dismissToast() {
  const wasShown = !toast.hidden;
  toast.hidden = true;
  return wasShown;
}

onClick("toast-close", dismissToast);
onClick("toast-offer", () => offered?.run());

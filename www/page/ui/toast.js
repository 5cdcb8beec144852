// The one message that floats over the board.

import { byId, onClick } from "../../shared/dom.js";

/** @typedef {{ label: string, run: () => unknown }} Offer A button beside the message. */

/** How long a note stays, in milliseconds. An error or an offer stays until it is dismissed or replaced. */
const NOTE_MS = 4000;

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
  Object.assign(byId("toast-offer"), { hidden: !offer, textContent: offer?.label ?? "" });
  if (!isError && !offer) timer = setTimeout(dismiss, NOTE_MS + 40 * text.length);
}

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function tell(text, offer) {
  show(text, false, offer);
}

/**
 * @param {unknown} error
 * @param {string} [attempt] What did not work, as the start of a sentence.
 * @param {Offer} [offer]
 */
export function complain(error, attempt, offer) {
  const cause = error instanceof Error ? error.message || error.name : String(error);
  show(attempt ? `${attempt}: ${cause}` : cause, true, offer);
}

/** @returns {boolean} whether there was a message */
export function dismiss() {
  const wasShown = !toast.hidden;
  toast.hidden = true;
  return wasShown;
}

onClick("toast-close", dismiss);
onClick("toast-offer", () => offered?.run());

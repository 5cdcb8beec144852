// The one message that floats over the board.
//
// A message is about what the user last did, so it goes when they do something else: if its cause is still there, that
// will say it again. Only news, and a message with an offer, outlast that.

import { causeOf } from "../../shared/cause.js";
import { byId, onClick } from "../../shared/dom.js";

/** @typedef {{ label: string, run: () => unknown }} Offer A button beside the message. */

/**
 * @typedef {object} Message
 * @property {"note" | "error" | "news"} kind
 * @property {string} text
 * @property {Offer} [offer]
 */

/** A note with no offer stays for at least this many milliseconds. */
const NOTE_MS = 4000;
/** A note stays this many milliseconds longer for each character, to give time to read it. */
const MS_PER_CHARACTER = 40;
/** The events by which the user does something, each with a selector of where. Keys and files report themselves. */
const ACTIONS = {
  click: "button:not(#toast *)",
  submit: "form",
  input: "select, [type=range]",
  pointerdown: "#board, #plot",
};

const toast = byId("toast");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {Message | undefined} The message on show. */
let current;
/** @type {Element | undefined} The control of a panel that the user last used, if nothing has been used since. */
let lastUsed;
/** @type {Element | undefined} What that was when the message came. */
let source;

/**
 * @param {Message} message
 * @returns {() => void} takes it away, unless another has replaced it
 */
function show(message) {
  const { kind, text, offer } = message;
  clearTimeout(timer);
  current = message;
  source = lastUsed;
  toast.hidden = false;
  toast.classList.toggle("error", kind !== "note");
  byId("toast-text").textContent = text.charAt(0).toUpperCase() + text.slice(1);
  byId("toast-offer").hidden = !offer;
  byId("toast-offer").textContent = offer?.label ?? "";
  if (kind === "note" && !offer) timer = setTimeout(dismissToast, NOTE_MS + MS_PER_CHARACTER * text.length);
  return () => {
    if (current === message) dismissToast();
  };
}

/**
 * @param {string} text
 * @param {Offer} [offer]
 * @returns {() => void} takes it away, unless another has replaced it
 */
export function showNote(text, offer) {
  return show({ kind: "note", text, offer });
}

/**
 * @param {unknown} error
 * @param {string} [attempt] What did not work, as the start of a sentence.
 * @param {Offer} [offer]
 */
export function showError(error, attempt, offer) {
  const cause = causeOf(error);
  show({ kind: "error", text: attempt ? `${attempt}: ${cause}` : cause, offer });
}

/**
 * Shows the failure of some work, if it fails.
 * @param {Promise<unknown>} work
 * @param {string} attempt What did not work, as the start of a sentence.
 * @param {Offer} [offer]
 * @returns {Promise<boolean>} whether it succeeded
 */
export async function showFailureOf(work, attempt, offer) {
  try {
    await work;
    return true;
  } catch (error) {
    showError(error, attempt, offer);
    return false;
  }
}

/**
 * Tells of a fault that nothing the user did has led to. They may be busy drawing, so it stays until it is dismissed.
 * @param {string} text
 * @param {Offer} [offer]
 */
export function showNews(text, offer) {
  show({ kind: "news", text, offer });
}

/** @returns {boolean} whether there was a message */
export function dismissToast() {
  const wasShown = current !== undefined;
  current = undefined;
  toast.hidden = true;
  return wasShown;
}

/**
 * Takes away a message about the user's last action, because another has begun. An error with an offer goes only when
 * what failed is tried again.
 * @param {Element} [control] What the user has used.
 */
export function expireToast(control) {
  lastUsed = control?.closest(".panel") ? control : undefined;
  if (!current || current.kind === "news") return;
  const isRetry = current.kind === "error" && source !== undefined && source === lastUsed;
  if (!current.offer || isRetry) dismissToast();
}

for (const [type, selector] of Object.entries(ACTIONS)) {
  const expire = (/** @type {Event} */ event) => {
    const control = event.target instanceof Element && event.target.closest(selector);
    const isPan = event instanceof PointerEvent && event.button > 0;
    if (control && !isPan) expireToast(control);
  };
  // On the document, it hears an event after the guard against double clicks and before the control does.
  document.addEventListener(type, expire, { capture: true });
}
addEventListener("hashchange", () => expireToast());
onClick("toast-close", dismissToast);
onClick("toast-offer", () => current?.offer?.run());

// Turns mouse, pen and touch on the board into commands.

/** @import { BoardCanvas } from "../../shared/board.js" */
/** @import { Command } from "../../gliderport.js" */
import { isInField } from "../../shared/dom.js";

/** @typedef {[number, number]} Pixel */

/**
 * A press and drag of one pointer, which uses the tool in hand. Distances are in canvas pixels.
 * @typedef {object} Stroke
 * @property {number} pointerId
 * @property {Pixel} end The last place that the engine was told of.
 * @property {number} length How far it has gone.
 * @property {number} slop How far it must go before it counts as a drag.
 */

/** A finger wobbles: until it has moved this many CSS pixels, it is a tap. */
export const TAP_SLOP = 8;
/** A stroke that has covered this many CSS pixels is no longer the start of a pinch, and nothing takes it back. */
const LONG_STROKE = 48;
/** During a long stroke, a second finger is a stray touch until it has moved this many CSS pixels. */
const STRAY_SLOP = 24;
/** This many CSS pixels of scrolling double the zoom: with a wheel, and with a pinch on a touchpad. */
const SCROLL_PER_DOUBLING = { wheel: 280, pinch: 70 };
/** A unit of each `WheelEvent.deltaMode` is this many CSS pixels: a pixel, a line and a page. */
const WHEEL_UNITS = [1, 33, 400];
/** One wheel event zooms by at most this many doublings, so that a fast wheel does not lose the place. */
const MAX_WHEEL_DOUBLINGS = 1;
/** These are the values of `MouseEvent.button`. */
const BUTTON = { main: 0, middle: 1 };

/**
 * @param {Pixel} a
 * @param {Pixel} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Pixel[]} pixels
 * @returns {Pixel}
 */
function middle(pixels) {
  const mean = (/** @type {number} */ axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length;
  return [mean(0), mean(1)];
}

/**
 * @param {BoardCanvas} board
 * @param {(command: Command) => unknown} send
 */
export function watchGestures(board, send) {
  watchPointers(board, send);
  watchWheel(board, send);
  board.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Keeps the middle button for panning. The browser would scroll with it and, on Linux, paste whatever text is selected
 * in any window: Chromium at `mouseup`, and Firefox at `auxclick`.
 */
export function reserveMiddleButton() {
  for (const type of /** @type {const} */ (["mousedown", "mouseup", "auxclick"])) {
    window.addEventListener(type, (event) => {
      const isOnLink = event.target instanceof Element && event.target.closest("a") !== null;
      if (event.button === BUTTON.middle && !isInField(event) && !isOnLink) event.preventDefault();
    });
  }
}

/**
 * @param {BoardCanvas} board
 * @param {(command: Command) => unknown} send
 */
function watchPointers(board, send) {
  const { canvas } = board;
  /** @type {Map<number, Pixel>} Where each pointer that is down was last seen. A stray touch stays where it landed. */
  const pointers = new Map();
  /** The `pointerType` of those pointers. */
  let kind = "";
  /** @type {Stroke | undefined} There is none while the pointers pan. */
  let stroke;

  const isLong = () => stroke !== undefined && stroke.length >= LONG_STROKE * board.ratio;
  /** @param {boolean} keeps Whether what it drew stays. */
  const endStroke = (keeps) => {
    if (stroke) send(keeps ? "release" : "abort");
    stroke = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    // A touch beside a pen or a mouse is the hand that holds it, whichever lands first.
    if (pointers.size > 0 && event.pointerType !== kind) {
      if (event.pointerType === "touch") return;
      endStroke(isLong());
      pointers.clear();
    }
    kind = event.pointerType;
    const at = board.pixelAt(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    // A mode such as What is this? claims a press by preventing its default, and then it only pans and zooms.
    if (pointers.size === 1 && event.button === BUTTON.main && !event.defaultPrevented) {
      const slop = kind === "touch" ? TAP_SLOP * board.ratio : 0;
      stroke = { pointerId: event.pointerId, end: at, length: 0, slop };
      send({ press: at });
    } else if (!isLong()) {
      endStroke(false);
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const at = board.pixelAt(event);
    if (stroke && stroke.pointerId !== event.pointerId) {
      if (distance(at, last) < STRAY_SLOP * board.ratio) return;
      endStroke(true);
    }
    const before = [...pointers.values()];
    pointers.set(event.pointerId, at);
    if (stroke) extend(stroke, at, send);
    else panAndPinch(before, [...pointers.values()], send);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    canvas.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      if (stroke?.pointerId === event.pointerId) endStroke(type !== "pointercancel" || isLong());
    });
  }
}

/**
 * @param {Stroke} stroke
 * @param {Pixel} to
 * @param {(command: Command) => unknown} send
 */
function extend(stroke, to, send) {
  const moved = distance(stroke.end, to);
  if (stroke.length === 0 && moved < stroke.slop) return;
  stroke.length += moved;
  stroke.end = to;
  send({ drag: to });
}

/**
 * @param {Pixel[]} before Where the pointers were.
 * @param {Pixel[]} after Where they are.
 * @param {(command: Command) => unknown} send
 */
function panAndPinch(before, after, send) {
  const from = middle(before);
  const to = middle(after);
  send({ pan: [to[0] - from[0], to[1] - from[1]] });
  if (after.length === 2) {
    const spread = distance(after[0], after[1]) / distance(before[0], before[1]);
    send({ zoom: { doublings: Math.log2(spread), about: to } });
  }
}

/**
 * @param {BoardCanvas} board
 * @param {(command: Command) => unknown} send
 */
function watchWheel(board, send) {
  board.canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const scrolled = event.deltaY * WHEEL_UNITS[event.deltaMode];
      // Browsers report a pinch on a touchpad as a wheel with Ctrl held.
      const wanted = -scrolled / SCROLL_PER_DOUBLING[event.ctrlKey ? "pinch" : "wheel"];
      const doublings = Math.max(-MAX_WHEEL_DOUBLINGS, Math.min(MAX_WHEEL_DOUBLINGS, wanted));
      send({ zoom: { doublings, about: board.pixelAt(event) } });
    },
    { passive: false },
  );
}

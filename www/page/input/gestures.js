// Turns mouse, pen and touch on the board into commands.

/** @import { Board } from "../../shared/board.js" */
/** @import { Command } from "../../gliderport.js" */
/** @typedef {[number, number]} Pixel */

/** A finger wobbles: until it has moved this many CSS pixels, it is a tap. */
const TAP_SLOP = 8;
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
 * @param {Board} board
 * @param {(command: Command) => unknown} send
 */
export function watchGestures(board, send) {
  const { canvas } = board;
  /** @type {Map<number, Pixel>} Where each pointer that is down was last seen. */
  const pointers = new Map();
  /** @type {{ start: Pixel, slop: number } | undefined} The stroke being drawn. There is none while the pointers pan. */
  let stroke;

  canvas.addEventListener("pointerdown", (event) => {
    const at = board.pixelAt(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    if (stroke) send("abort");
    const draws = pointers.size === 1 && event.button === BUTTON.main;
    const slop = event.pointerType === "touch" ? TAP_SLOP * board.ratio : 0;
    stroke = draws ? { start: at, slop } : undefined;
    if (draws) send({ press: at });
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const at = board.pixelAt(event);
    const before = [...pointers.values()];
    pointers.set(event.pointerId, at);
    const after = [...pointers.values()];
    if (stroke) {
      if (distance(at, stroke.start) < stroke.slop) return;
      stroke.slop = 0;
      send({ drag: at });
      return;
    }
    const from = middle(before);
    const to = middle(after);
    send({ pan: [to[0] - from[0], to[1] - from[1]] });
    if (after.length === 2) {
      const spread = distance(after[0], after[1]) / distance(before[0], before[1]);
      send({ zoom: { doublings: Math.log2(spread), about: to } });
    }
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    canvas.addEventListener(type, (event) => {
      const wasDown = pointers.delete(event.pointerId);
      if (!wasDown || !stroke) return;
      stroke = undefined;
      send(type === "pointercancel" ? "abort" : "release");
    });
  }

  canvas.addEventListener(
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

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would otherwise start the browser's own scrolling.
  canvas.addEventListener("mousedown", (event) => {
    if (event.button === BUTTON.middle) event.preventDefault();
  });
}

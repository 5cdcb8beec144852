// Turns mouse, pen and touch on the board into commands.

/** @import { Board } from "../../shared/board.js" */
/** @import { Command } from "../../gliderport.js" */
/** @typedef {[number, number]} Pixel */

/** A finger wobbles: until it has moved this many CSS pixels, it is a tap. */
const TAP_SLOP = 8;
/** CSS pixels of scrolling that double the zoom: with a wheel, and with a pinch on a touchpad. */
const SCROLL_PER_DOUBLING = { wheel: 280, pinch: 70 };
/** CSS pixels in each unit of `WheelEvent.deltaMode`. */
const WHEEL_UNITS = [1, 33, 400];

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
  /** @type {{ start: Pixel, slop: number } | undefined} Absent while the pointers pan. */
  let stroke;

  canvas.addEventListener("pointerdown", (event) => {
    const at = board.pixelAt(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    if (stroke) send("abort");
    const draws = pointers.size === 1 && event.button === 0;
    stroke = draws ? { start: at, slop: event.pointerType === "touch" ? TAP_SLOP * board.ratio : 0 } : undefined;
    if (draws) send({ press: at });
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const at = board.pixelAt(event);
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, at).values()];
    if (stroke) {
      if (distance(at, stroke.start) < stroke.slop) return;
      stroke.slop = 0;
      send({ drag: at });
      return;
    }
    const [from, to] = [middle(before), middle(after)];
    send({ pan: [to[0] - from[0], to[1] - from[1]] });
    if (after.length === 2) {
      send({
        zoom: { doublings: Math.log2(distance(after[0], after[1]) / distance(before[0], before[1])), about: to },
      });
    }
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    canvas.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId) || !stroke) return;
      stroke = undefined;
      send(type === "pointercancel" ? "abort" : "release");
    });
  }

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const scrolled = event.deltaY * WHEEL_UNITS[event.deltaMode];
      const doublings = -scrolled / SCROLL_PER_DOUBLING[event.ctrlKey ? "pinch" : "wheel"];
      send({ zoom: { doublings: Math.max(-1, Math.min(1, doublings)), about: board.pixelAt(event) } });
    },
    { passive: false },
  );

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would otherwise start the browser's own scrolling.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
}

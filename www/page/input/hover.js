// Tells the engine where the pointer is while no button is down.

/** @import { Page } from "../core/page.js" */

/**
 * @param {Page} page
 * @param {() => unknown} isWanted
 */
export function reportHover({ board, engine }, isWanted) {
  board.canvas.addEventListener("pointermove", (event) => {
    if (isWanted() && !event.buttons) engine.send({ hover: board.pixelAt(event) });
  });
  board.canvas.addEventListener("pointerleave", (event) => {
    if (isWanted() && event.pointerType === "mouse") engine.send({ hover: undefined });
  });
}

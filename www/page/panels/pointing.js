// A mode in which a tap on the board chooses a place and draws nothing.

/** @import { BoardCanvas } from "../../shared/board.js" */
import { TAP_SLOP } from "../input/gestures.js";
import { ModeNotice } from "../ui/mode.js";

/**
 * @typedef {object} Options
 * @property {string} id That of the mode's notice.
 * @property {string} text What the notice says.
 * @property {string} [wayOut] The name of its button.
 * @property {(pixel: [number, number]) => unknown} onTap
 * @property {(isOn: boolean) => void} onChange
 */

export class Pointing {
  #notice;
  #options;
  /** @type {PointerEvent | undefined} The press that will be a tap, unless it moves or another joins it. */
  #press;
  isOn = false;

  /**
   * @param {BoardCanvas} board
   * @param {Options} options
   */
  constructor(board, options) {
    this.#options = options;
    this.#notice = new ModeNotice(options.id, () => this.set(false), options.wayOut);
    // The listener captures the press before the board's gestures get it. One that is claimed only pans and zooms.
    const claim = (/** @type {PointerEvent} */ event) => {
      if (!this.isOn || event.target !== board.canvas) return;
      event.preventDefault();
      this.#press = event.isPrimary && event.button === 0 ? event : undefined;
    };
    addEventListener("pointerdown", claim, { capture: true });
    board.canvas.addEventListener("pointermove", ({ clientX, clientY }) => {
      const press = this.#press;
      if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > TAP_SLOP) this.#press = undefined;
    });
    board.canvas.addEventListener("pointerup", (event) => {
      if (this.#press?.pointerId === event.pointerId) options.onTap(board.pixelAt(event));
      this.#press = undefined;
    });
  }

  /** @param {boolean} isOn */
  set(isOn) {
    this.isOn = isOn;
    this.#press = undefined;
    this.#notice.set(isOn ? this.#options.text : undefined);
    this.#options.onChange(isOn);
  }
}

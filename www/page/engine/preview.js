// Answers for the worker while it is held up, which collecting garbage in a huge pattern can do for a moment.

/** @import { Board } from "../../shared/board.js" */
/** @import { Command } from "../../gliderport.js" */
import { byId, setPressed } from "../../shared/dom.js";

/** Milliseconds to wait for the true frame. */
const PATIENCE = 50;
/** About how far an arrow pans, in CSS pixels. The true frame corrects it. */
const ARROW_STEP = 64;

export class StandIn {
  #board;
  /** @type {Set<() => void>} What to show if no frame comes. */
  #owed = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {Command} command
   * @param {Promise<void>} shown Resolves when a true frame has shown the command.
   */
  sent(command, shown) {
    if (command === "togglePlay") {
      this.#owe(shown, () => setPressed("autoplay", byId("autoplay").getAttribute("aria-pressed") !== "true"));
    } else if (typeof command === "object" && "pan" in command) {
      this.#owe(shown, () => this.#board.preview(1, command.pan));
    } else if (typeof command === "object" && "arrow" in command && !this.#board.hasMarks) {
      const [x, y] = command.arrow.by.map((steps) => -steps * ARROW_STEP * this.#board.ratio);
      this.#owe(shown, () => this.#board.preview(1, [x, y]));
    } else if (typeof command === "object" && "zoom" in command) {
      const factor = 2 ** command.zoom.doublings;
      const [x, y] = command.zoom.about;
      this.#owe(shown, () => this.#board.preview(factor, [x * (1 - factor), y * (1 - factor)]));
    }
  }

  /**
   * @param {Promise<void>} shown
   * @param {() => void} show
   */
  #owe(shown, show) {
    shown.then(() => this.#owed.delete(show));
    if (this.#owed.add(show).size > 1) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      for (const each of this.#owed) each();
      this.#owed.clear();
    }, PATIENCE);
  }
}

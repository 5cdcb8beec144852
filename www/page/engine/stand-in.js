// Stands in for the frame of a pan, a zoom or Pause while the worker is held up, as by a huge pattern's garbage.

/** @import { Command } from "../../gliderport.js" */
/** @import { BoardCanvas } from "../../shared/board.js" */
import { byId, setPressed } from "../../shared/dom.js";

/** The true frame is late after this many milliseconds. That is three frames, so a healthy worker needs no stand-in. */
const LATE_MS = 50;
/** An arrow key pans by about this many CSS pixels. The true frame corrects any difference. */
const ARROW_STEP = 64;

export class StandIn {
  #board;
  /** @type {Set<() => void>} The stand-ins for the commands that no frame has shown yet. */
  #pending = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {BoardCanvas} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {Command} command
   * @param {Promise<void>} shown Resolves when a true frame has shown the command.
   */
  showIfLate(command, shown) {
    const standIn = this.#standInFor(command);
    if (!standIn) return;
    shown.then(() => this.#pending.delete(standIn));
    this.#pending.add(standIn);
    // The timer runs from the oldest command that is still waiting.
    if (this.#pending.size > 1) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#showPending(), LATE_MS);
  }

  #showPending() {
    for (const standIn of this.#pending) standIn();
    this.#pending.clear();
  }

  /**
   * @param {Command} command
   * @returns {(() => void) | undefined} nothing if the command's effect cannot be guessed
   */
  #standInFor(command) {
    const board = this.#board;
    if (command === "togglePlay") {
      return () => setPressed("autoplay", byId("autoplay").getAttribute("aria-pressed") !== "true");
    }
    if (typeof command !== "object") return undefined;
    if ("pan" in command) return () => board.showMoved(1, command.pan);
    // With marks on the board, an arrow moves those and not the view.
    if ("arrow" in command && !board.hasMarks) {
      const [x, y] = command.arrow.by.map((steps) => -steps * ARROW_STEP * board.ratio);
      return () => board.showMoved(1, [x, y]);
    }
    if ("zoom" in command) {
      const factor = 2 ** command.zoom.doublings;
      const [x, y] = command.zoom.about;
      return () => board.showMoved(factor, [x * (1 - factor), y * (1 - factor)]);
    }
    return undefined;
  }
}

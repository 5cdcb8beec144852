// Answers for the worker while it is held up, which collecting garbage in a huge pattern can do for a moment.

/** @import { Board } from "./board.js" */
/** @import { Command } from "../gliderport.js" */
import { byId, setPressed } from "./dom.js";

/** Milliseconds to wait for the true frame. */
const PATIENCE = 50;
/** About how far an arrow pans, in CSS pixels. The true frame corrects it. */
const ARROW_STEP = 64;

export class StandIn {
  #board;
  /** @type {{ show: () => void, isAnswered: boolean }[]} What to show if no frame comes. */
  #owed = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {Command} command
   * @param {Promise<unknown>} reply Only a frame that comes after it shows the command.
   */
  sent(command, reply) {
    if (command === "togglePlay") {
      this.#owe(reply, () => setPressed("autoplay", byId("autoplay").getAttribute("aria-pressed") !== "true"));
    } else if (typeof command === "object" && "pan" in command) {
      this.#owe(reply, () => this.#board.preview(1, command.pan));
    } else if (typeof command === "object" && "arrow" in command && !this.#board.hasMarks) {
      const [x, y] = command.arrow.by.map((steps) => -steps * ARROW_STEP * this.#board.ratio);
      this.#owe(reply, () => this.#board.preview(1, [x, y]));
    } else if (typeof command === "object" && "zoom" in command) {
      const factor = 2 ** command.zoom.doublings;
      const [x, y] = command.zoom.about;
      this.#owe(reply, () => this.#board.preview(factor, [x * (1 - factor), y * (1 - factor)]));
    }
  }

  frameCame() {
    this.#owed = this.#owed.filter(({ isAnswered }) => !isAnswered);
    if (this.#owed.length === 0) clearTimeout(this.#timer);
  }

  /**
   * @param {Promise<unknown>} reply
   * @param {() => void} show
   */
  #owe(reply, show) {
    const owed = { show, isAnswered: false };
    const answer = () => Object.assign(owed, { isAnswered: true });
    reply.then(answer, answer);
    if (this.#owed.push(owed) > 1) return;
    this.#timer = setTimeout(() => {
      for (const each of this.#owed.splice(0)) each.show();
    }, PATIENCE);
  }
}

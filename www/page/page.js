// What every part of the page works through: the board, commands to the engine, and its latest status.

/** @import { Command, Reply, Screen, Status } from "../gliderport.js" */
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Engine } from "./engine.js";
import { complain, tell } from "./toast.js";

export class Page {
  board = new Board(byId("board", HTMLCanvasElement));
  #engine;
  /** @type {Status | undefined} */
  #status;
  /** @type {((status: Status) => void)[]} */
  #watchers = [];

  /** @param {(cause: string) => void} died */
  constructor(died) {
    this.#engine = new Engine(this.#screen(), {
      frame: (frame) => {
        this.board.paint(frame);
        this.#status = frame.status;
        for (const watcher of this.#watchers) watcher(frame.status);
      },
      stopped: (cause) => complain(cause, "The run has stopped"),
      died,
    });
    this.#followDisplay();
  }

  /** Starts the frames, and keeps their colours with the system's theme. */
  show() {
    const recolour = () => this.#engine.setPalette(this.board.readColours());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour);
    recolour();
  }

  /**
   * Sends a command, and shows the user any note or refusal.
   * @param {Command} command
   * @param {string} [attempt] What a refusal means, as the start of a sentence.
   * @returns {Promise<Reply | undefined>} nothing if it was refused
   */
  async send(command, attempt) {
    try {
      const reply = await this.#engine.send(command);
      if (typeof reply === "object" && "note" in reply) tell(reply.note);
      return reply;
    } catch (error) {
      complain(error, attempt);
      return undefined;
    }
  }

  /**
   * Calls back with the status of the last frame and of each one to come.
   * @param {(status: Status) => void} watcher
   */
  watch(watcher) {
    this.#watchers.push(watcher);
    if (this.#status) watcher(this.#status);
  }

  /** @returns {Screen} */
  #screen() {
    const { size, ratio } = this.board;
    const top = byId("counts").getBoundingClientRect().bottom;
    // One line of text may stand above the bar.
    const bottom = innerHeight - byId("bar").getBoundingClientRect().top + 36;
    const margin = (/** @type {number} */ covered) => Math.max(0, Math.round((covered + 12) * ratio));
    return { size, ratio, margins: [margin(0), margin(top), margin(0), margin(bottom)] };
  }

  #followDisplay() {
    const resize = (/** @type {ResizeObserverSize | undefined} */ exact) => {
      this.board.measure(exact);
      this.send({ resize: this.#screen() });
    };
    new ResizeObserver(([entry]) => resize(entry.devicePixelContentBoxSize?.[0])).observe(this.board.canvas);
    // Moving to another display changes the ratio and not the size.
    const onNewRatio = () => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      const changed = () => {
        resize(undefined);
        onNewRatio();
      };
      query.addEventListener("change", changed, { once: true });
    };
    onNewRatio();
  }
}

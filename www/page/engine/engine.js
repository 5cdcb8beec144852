// The engine as the rest of the page sees it: commands go in, and frames come out on the board, each with a status.
//
// The engine itself runs in a worker. This object outlives that worker, which is replaced if it dies.

/** @import { Command, Question, Reply, Screen, Status } from "../../gliderport.js" */
/** @import { BoardCanvas, Palette } from "../../shared/board.js" */
import { busyUntil } from "../ui/busy.js";
import { showError, showNote } from "../ui/toast.js";
import { StandIn } from "./stand-in.js";
import { WorkerClient } from "./worker-client.js";

/**
 * What a reply of one kind carries.
 * @template {string} K
 * @typedef {Extract<Reply, Record<K, unknown>>[K]} Answer
 */

/**
 * @typedef {object} Options
 * @property {() => Screen} screen Measures the screen for a new worker.
 * @property {(cause: string, hadStarted: boolean) => void} onDeath Every command is refused until `restart`.
 */

export class Engine {
  #board;
  #options;
  #standIn;
  #worker;
  /** @type {Palette | undefined} */
  #palette;
  /** @type {Status | undefined} */
  #status;
  /** @type {((status: Status) => void)[]} */
  #watchers = [];
  /** @type {(() => void)[]} */
  #restartListeners = [];

  /**
   * @param {BoardCanvas} board
   * @param {Options} options
   */
  constructor(board, options) {
    this.#board = board;
    this.#options = options;
    this.#standIn = new StandIn(board);
    this.#worker = this.#startWorker();
  }

  /** The status of the last frame. */
  get status() {
    return this.#status;
  }

  /** Starts the frames, and keeps their colours in step with the system's theme. */
  startFrames() {
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.updatePalette());
    this.updatePalette();
  }

  /** Has the frames drawn in the colours that are now in force. */
  updatePalette() {
    this.#palette = this.#board.readColours();
    this.#worker.setPalette(this.#palette);
  }

  /**
   * Sends the user's command, and shows any note or refusal.
   * @param {Command} command
   * @param {string} [attempt] What a refusal means, as the start of a sentence.
   * @returns {Promise<Reply | undefined>} nothing if it was refused
   */
  async send(command, attempt) {
    try {
      const reply = await this.#sendChange(command);
      if (typeof reply === "object" && "note" in reply) showNote(reply.note);
      if (typeof reply === "object" && "warning" in reply) showError(reply.warning, attempt);
      return reply;
    } catch (error) {
      showError(error, attempt);
      return undefined;
    }
  }

  /**
   * Changes a setting that the user did not just ask for. It is refused only if the worker has died, which is reported
   * by itself, or if the rest of the engine cannot be fetched.
   * @param {Command} command
   * @returns {Promise<boolean>} whether it was taken
   */
  configure(command) {
    return this.#sendChange(command).then(
      () => true,
      () => false,
    );
  }

  /**
   * Opens a record, and gives the board that it has become. A refusal is left to the caller.
   * @param {Uint8Array} record
   */
  async restore(record) {
    const reply = await this.#sendChange({ restore: record });
    return /** @type {{ board: Answer<"board"> }} */ (reply).board;
  }

  /**
   * Opens the record of a share link, and shows any note. A refusal is left to the caller.
   * @param {Uint8Array} record
   */
  async openLink(record) {
    const reply = await this.#sendChange({ openLink: record });
    if (typeof reply === "object" && "note" in reply) showNote(reply.note);
  }

  /**
   * Asks a question that has a certain kind of reply. A refusal is left to the caller.
   * @template {string} K
   * @param {Question} question
   * @param {K} kind
   * @returns {Promise<Answer<K>>}
   */
  async ask(question, kind) {
    /** @type {unknown} */
    const reply = await this.#worker.send({ ask: question });
    return /** @type {Record<K, Answer<K>>} */ (reply)[kind];
  }

  /**
   * Calls back with the status of the last frame and of each one to come.
   * @param {(status: Status) => void} watcher
   */
  watch(watcher) {
    this.#watchers.push(watcher);
    if (this.#status) watcher(this.#status);
  }

  /**
   * Calls back with a part of the status, now and whenever it changes.
   * @template T
   * @param {(status: Status) => T} pick
   * @param {(value: T) => void} watcher
   */
  watchValue(pick, watcher) {
    let lastJson = "";
    this.watch((status) => {
      const value = pick(status);
      // The array gives `undefined` a JSON text too.
      const json = JSON.stringify([value]);
      if (json !== lastJson) watcher(value);
      lastJson = json;
    });
  }

  /**
   * Calls back after each restart, so that the new worker can be told of a setting that no record holds.
   * @param {() => void} listener
   */
  onRestart(listener) {
    this.#restartListeners.push(listener);
  }

  /** Replaces a worker that has died with one that has an empty board. */
  restart() {
    this.#worker = this.#startWorker();
    // The palette starts the frames. It goes after the caller's first command, so that none shows the empty board.
    queueMicrotask(() => {
      if (this.#palette) this.#worker.setPalette(this.#palette);
      for (const listener of this.#restartListeners) listener();
    });
  }

  /** @returns {WorkerClient} */
  #startWorker() {
    const offer = { label: "Restart it", run: () => this.#worker.end("it did not answer") };
    let withdrawNote = () => {};
    return new WorkerClient(this.#options.screen(), {
      frame: (frame) => {
        this.#board.paint(frame);
        this.#status = frame.status;
        for (const watcher of this.#watchers) watcher(frame.status);
      },
      stopped: (cause) => showError(cause, "The run has stopped"),
      stalled: (isStalled) => {
        if (isStalled) withdrawNote = showNote("The engine is taking long to answer.", offer);
        else withdrawNote();
      },
      died: this.#options.onDeath,
    });
  }

  /**
   * Sends a command that changes the picture. The page counts as busy until a frame has shown it.
   * @param {Command} command
   */
  #sendChange(command) {
    const worker = this.#worker;
    const reply = worker.send(command);
    // A frame follows a refusal too.
    const shown = reply.catch(() => {}).then(() => worker.nextFrame());
    this.#standIn.showIfLate(command, shown);
    busyUntil(shown);
    return reply;
  }
}

// What every part of the page works through: the board, commands to the engine, and its latest status.

import { Board } from "../../shared/board.js";
import { byId } from "../../shared/dom.js";
import { StandIn } from "../engine/preview.js";
import { Engine } from "../engine/worker-client.js";
/** @import { Command, Reply, Screen, Status } from "../../gliderport.js" */
/** @import { Palette } from "../engine/messages.js" */
import { Autosave } from "../storage/autosave.js";
import { Recovery } from "../storage/recovery.js";
import { busyUntil } from "../ui/busy.js";
import { Panels } from "../ui/panels.js";
import { complain, dismiss, tell } from "../ui/toast.js";

/**
 * What a reply of one kind carries.
 * @template {string} K
 * @typedef {Extract<Reply, Record<K, unknown>>[K]} Answer
 */

export class Page {
  board = new Board(byId("board", HTMLCanvasElement));
  panels = new Panels(this);
  #standIn = new StandIn(this.board);
  autosave = new Autosave(this);
  #recovery = new Recovery(this);
  #engine = this.#newEngine();
  /** @type {Palette | undefined} */
  #palette;
  /** @type {Status | undefined} */
  #status;
  /** @type {((status: Status) => void)[]} */
  #watchers = [];
  /** @type {(() => void)[]} Each tells a new engine of a setting that no record holds. */
  onRestart = [];

  constructor() {
    this.#followDisplay();
  }

  #newEngine() {
    const offer = { label: "Restart it", run: () => this.#engine.end("it did not answer") };
    return new Engine(this.#screen(), {
      frame: (frame) => {
        this.board.paint(frame);
        this.#status = frame.status;
        for (const watcher of this.#watchers) watcher(frame.status);
      },
      stopped: (cause) => complain(cause, "The run has stopped"),
      stalled: (isStalled) => (isStalled ? tell("The engine is taking long to answer.", offer) : dismiss()),
      died: (cause, hadStarted) => this.#recovery.died(cause, hadStarted),
    });
  }

  /** Replaces an engine that has died with one that has an empty board. */
  restartEngine() {
    this.#engine = this.#newEngine();
    // After the caller's first command, so that no frame shows the empty board.
    queueMicrotask(() => {
      if (this.#palette) this.#engine.setPalette(this.#palette);
      for (const resend of this.onRestart) resend();
    });
  }

  /** That of the last frame. */
  get status() {
    return this.#status;
  }

  /** Starts the frames, and keeps their colours with the system's theme. */
  show() {
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.recolour());
    this.recolour();
  }

  recolour() {
    this.#palette = this.board.readColours();
    this.#engine.setPalette(this.#palette);
  }

  /**
   * Sends a command, and stands in for the frame that will show it.
   * @param {Command} command
   */
  #change(command) {
    const engine = this.#engine;
    const reply = engine.send(command);
    const shown = reply.catch(() => {}).then(() => engine.nextFrame());
    this.#standIn.sent(command, shown);
    busyUntil(shown);
    return reply;
  }

  /**
   * Changes a setting that the user did not just ask for. Only an engine that has died refuses it.
   * @param {Command} command
   */
  configure(command) {
    this.#change(command).catch(() => {});
  }

  /**
   * Opens a record. A refusal is left to the caller.
   * @param {Uint8Array} record
   */
  restore(record) {
    return this.#change({ restore: record });
  }

  /**
   * Sends the user's command, and shows any note or refusal.
   * @param {Command} command
   * @param {string} [attempt] What a refusal means, as the start of a sentence.
   * @returns {Promise<Reply | undefined>} nothing if it was refused
   */
  async send(command, attempt) {
    try {
      const reply = await this.#change(command);
      if (typeof reply === "object" && "note" in reply) tell(reply.note);
      return reply;
    } catch (error) {
      complain(error, attempt);
      return undefined;
    }
  }

  /**
   * Asks a question that has a certain kind of reply. A refusal is left to the caller.
   * @template {string} K
   * @param {Command} command
   * @param {K} kind
   * @returns {Promise<Answer<K>>}
   */
  async ask(command, kind) {
    /** @type {unknown} */
    const reply = await this.#engine.send(command);
    return /** @type {Record<K, Answer<K>>} */ (reply)[kind];
  }

  /**
   * Calls back with a part of the status, now and whenever it changes.
   * @template T
   * @param {(status: Status) => T} pick
   * @param {(value: T) => void} watcher
   */
  watchValue(pick, watcher) {
    let last = "";
    this.watch((status) => {
      const value = pick(status);
      const text = JSON.stringify([value]);
      if (text !== last) watcher(value);
      last = text;
    });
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
    const [bar, panel] = [
      byId("bar").getBoundingClientRect(),
      document.querySelector("#identify[open]")?.getBoundingClientRect(),
    ];
    const top = byId("counts").getBoundingClientRect().bottom;
    // Objects are shown beside the census, which stands at the right or, on a narrow screen, above the bar.
    // Otherwise one line of text may stand there.
    const isSheet = panel && panel.left < 100;
    const bottom = innerHeight - (isSheet ? panel.top : bar.top - 36);
    const right = panel && !isSheet ? innerWidth - panel.left : 0;
    const margin = (/** @type {number} */ covered) => Math.max(0, Math.round((covered + 12) * ratio));
    return { size, ratio, margins: [margin(0), margin(top), margin(right), margin(bottom)] };
  }

  #followDisplay() {
    const resize = (/** @type {ResizeObserverSize | undefined} */ exact) => {
      this.board.measure(exact);
      this.configure({ resize: this.#screen() });
    };
    new ResizeObserver(([entry]) => resize(entry.devicePixelContentBoxSize?.[0])).observe(this.board.canvas);
    new ResizeObserver(() => this.configure({ resize: this.#screen() })).observe(byId("identify"));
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

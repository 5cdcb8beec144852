// The main thread's end of one worker.

/** @import { Command, Reply, Screen } from "../../gliderport.js" */
/** @import { Frame, FromWorker, Palette, ToWorker } from "./messages.js" */

/**
 * @typedef {object} Listeners
 * @property {(frame: Frame) => void} frame Its pixels are valid only during the call.
 * @property {(cause: string) => void} stopped A run has met a limit.
 * @property {(isStalled: boolean) => void} stalled A command has long gone unanswered, or has been answered after all.
 * @property {(cause: string, hadStarted: boolean) => void} died From then on this engine refuses every command.
 */

/** Milliseconds without an answer that count as a stall. */
const STALL_MS = 20_000;

/** A quarter of the device's memory, up to 1 GiB, in MiB. Where the browser does not tell, a touch screen hints. */
function memoryLimit() {
  const told = /** @type {{ deviceMemory?: number }} */ (navigator).deviceMemory;
  return Math.min(1024, 256 * (told ?? (matchMedia("(pointer: coarse)").matches ? 1.5 : 4)));
}

/**
 * A hidden tab is never painted, but it plays on, and the autosave needs frames to know that.
 * @param {() => void} action
 */
function afterPaint(action) {
  const once = () => {
    cancelAnimationFrame(request);
    clearTimeout(timer);
    action();
  };
  const [request, timer] = [requestAnimationFrame(once), setTimeout(once, 1000)];
}

export class Engine {
  #worker = new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { resolve: (reply: Reply) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  /** @type {(() => void)[]} */
  #waitingForFrame = [];
  #lastId = 0;
  #listeners;
  #hasStarted = false;
  #isStalled = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #stallTimer;
  /** @type {Error | undefined} */
  #death;

  /**
   * @param {Screen} screen
   * @param {Listeners} listeners
   */
  constructor(screen, listeners) {
    this.#listeners = listeners;
    this.#worker.onmessage = ({ data }) => this.#death ?? this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message ?? "its script could not be loaded");
    };
    this.#post({ start: { screen, memory: memoryLimit() } });
  }

  /**
   * Rejects, with a message for the user, if the engine refuses the command. Nothing has changed then.
   * @param {Command} command
   * @returns {Promise<Reply>}
   */
  send(command) {
    if (this.#death) return Promise.reject(this.#death);
    const id = ++this.#lastId;
    this.#post({ id, command });
    /** @type {Promise<Reply>} */
    const reply = new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    if (this.#waiting.size === 1) this.#watchForStall();
    return reply;
  }

  /**
   * Resolves when the next frame has been painted, or the engine has died.
   * @returns {Promise<void>}
   */
  nextFrame() {
    return new Promise((resolve) => (this.#death ? resolve() : this.#waitingForFrame.push(resolve)));
  }

  /**
   * No frame comes before the first palette.
   * @param {Palette} palette
   */
  setPalette(palette) {
    this.#post({ palette });
  }

  /**
   * Ends the worker, if it has not ended by itself, and fails all that waits for it.
   * @param {string} cause
   */
  end(cause) {
    if (this.#death) return;
    this.#death = new Error(`the engine stopped (${cause})`);
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.#death);
    for (const resolve of this.#waitingForFrame) resolve();
    this.#waiting.clear();
    this.#watchForStall();
    this.#listeners.died(cause, this.#hasStarted);
  }

  /** Starts the count anew. A slow download of the module is no stall. */
  #watchForStall() {
    const setStalled = (/** @type {boolean} */ isStalled) => {
      if (isStalled !== this.#isStalled) this.#listeners.stalled(isStalled);
      this.#isStalled = isStalled;
    };
    setStalled(false);
    clearTimeout(this.#stallTimer);
    if (this.#hasStarted && this.#waiting.size > 0) this.#stallTimer = setTimeout(() => setStalled(true), STALL_MS);
  }

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} [transfer]
   */
  #post(message, transfer = []) {
    this.#worker.postMessage(message, transfer);
  }

  /** @param {FromWorker} message */
  #receive(message) {
    if ("frame" in message) {
      const { pixels } = message.frame;
      this.#listeners.frame(message.frame);
      for (const resolve of this.#waitingForFrame.splice(0)) resolve();
      afterPaint(() => this.#post({ shown: pixels }, [pixels]));
    } else if ("id" in message) {
      const waiting = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      this.#watchForStall();
      if ("reply" in message) waiting?.resolve(message.reply);
      else waiting?.reject(new Error(message.refusal));
    } else if ("started" in message) {
      this.#hasStarted = true;
      this.#watchForStall();
    } else if ("holds" in message) {
      navigator.locks.request(message.holds, () => this.end("the browser ended it")).catch(() => {});
    } else if ("stopped" in message) {
      this.#listeners.stopped(message.stopped);
    } else {
      this.end(message.died);
    }
  }
}

// The main thread's end of one worker: it pairs replies with commands, and notices when the worker stalls or dies.

/** @import { Command, Reply, Screen } from "../../gliderport.js" */
/** @import { Frame, Palette } from "../../shared/board.js" */
/** @import { FromWorker, ToWorker } from "./messages.js" */

/**
 * @typedef {object} Listeners
 * @property {(frame: Frame) => void} frame Its pixels are valid only during the call.
 * @property {(cause: string) => void} stopped A run has met a limit.
 * @property {(isStalled: boolean) => void} stalled A command has long gone unanswered, or has been answered after all.
 * @property {(cause: string, hadStarted: boolean) => void} died From then on this client refuses every command.
 */

/** A command that has no answer after this many milliseconds counts as a stall. The longest honest ones take a few seconds. */
const STALL_MS = 20_000;
/** A tab that is not painted takes a frame after this many milliseconds all the same. */
const HIDDEN_FRAME_MS = 1000;

/** The engine may use a quarter of the device's memory, which is this many MiB for each GiB. */
const MIB_PER_DEVICE_GIB = 256;
/** On any device, the engine may use at most this many MiB. */
const MAX_MEMORY_MIB = 1024;
/** Where the browser does not tell, a device is taken to have this many GiB. */
const GUESSED_DEVICE_GIB = { touch: 1.5, other: 4 };

/** The most memory that the engine may use, in MiB. */
function memoryLimit() {
  const { deviceMemory } = /** @type {{ deviceMemory?: number }} */ (navigator);
  const guess = matchMedia("(pointer: coarse)").matches ? GUESSED_DEVICE_GIB.touch : GUESSED_DEVICE_GIB.other;
  return Math.min(MAX_MEMORY_MIB, MIB_PER_DEVICE_GIB * (deviceMemory ?? guess));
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
  const request = requestAnimationFrame(once);
  const timer = setTimeout(once, HIDDEN_FRAME_MS);
}

export class WorkerClient {
  #worker = new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { resolve: (reply: Reply) => void, reject: (error: Error) => void }>} */
  #pendingReplies = new Map();
  /** @type {(() => void)[]} */
  #waitingForFrame = [];
  #lastId = 0;
  #listeners;
  #hasStarted = false;
  #isStalled = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #stallTimer;
  /** @type {Error | undefined} Once the worker has died, every command fails with this. */
  #death;

  /**
   * @param {Screen} screen
   * @param {Listeners} listeners
   */
  constructor(screen, listeners) {
    this.#listeners = listeners;
    this.#worker.onmessage = ({ data }) => {
      if (!this.#death) this.#receive(data);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message ?? "its script could not be loaded");
    };
    this.#post({ start: { screen, memory: memoryLimit(), savesBoards: true } });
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
    const reply = new Promise((resolve, reject) => this.#pendingReplies.set(id, { resolve, reject }));
    if (this.#pendingReplies.size === 1) this.#watchForStall();
    return reply;
  }

  /**
   * Resolves when the next frame has been painted, or the engine has died.
   * @returns {Promise<void>}
   */
  nextFrame() {
    if (this.#death) return Promise.resolve();
    return new Promise((resolve) => this.#waitingForFrame.push(resolve));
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
    for (const { reject } of this.#pendingReplies.values()) reject(this.#death);
    for (const resolve of this.#waitingForFrame) resolve();
    this.#pendingReplies.clear();
    this.#watchForStall();
    this.#listeners.died(cause, this.#hasStarted);
  }

  /** Ends any stall, and times the wait for the next reply. A slow download of the first part is no stall. */
  #watchForStall() {
    this.#setStalled(false);
    clearTimeout(this.#stallTimer);
    if (!this.#hasStarted || this.#pendingReplies.size === 0) return;
    this.#stallTimer = setTimeout(() => this.#setStalled(true), STALL_MS);
  }

  /** @param {boolean} isStalled */
  #setStalled(isStalled) {
    if (isStalled !== this.#isStalled) this.#listeners.stalled(isStalled);
    this.#isStalled = isStalled;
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
      const waiting = this.#pendingReplies.get(message.id);
      this.#pendingReplies.delete(message.id);
      this.#watchForStall();
      if ("reply" in message) waiting?.resolve(message.reply);
      else waiting?.reject(new Error(message.refusal));
    } else if ("started" in message) {
      this.#hasStarted = true;
      this.#watchForStall();
    } else if ("lockName" in message) {
      // The lock is granted only once the worker, which holds it, is gone.
      navigator.locks.request(message.lockName, () => this.end("the browser ended it")).catch(() => {});
    } else if ("stopped" in message) {
      this.#listeners.stopped(message.stopped);
    } else {
      this.end(message.died);
    }
  }
}

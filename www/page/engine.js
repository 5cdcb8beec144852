// The main thread's end of the worker.

/** @import { Command, Reply, Screen } from "../gliderport.js" */
/** @import { Frame, FromWorker, Palette, ToWorker } from "./messages.js" */

/**
 * @typedef {object} Listeners
 * @property {(frame: Frame) => void} frame Its pixels are valid only during the call.
 * @property {(cause: string) => void} stopped A run has met a limit.
 * @property {(cause: string) => void} died
 */

/** A quarter of the device's memory, up to 1 GiB, in MiB. Where the browser does not tell, a touch screen hints. */
function memoryLimit() {
  const told = /** @type {{ deviceMemory?: number }} */ (navigator).deviceMemory;
  return Math.min(1024, 256 * (told ?? (matchMedia("(pointer: coarse)").matches ? 1.5 : 4)));
}

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { resolve: (reply: Reply) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #lastId = 0;
  #listeners;

  /**
   * @param {Screen} screen
   * @param {Listeners} listeners
   */
  constructor(screen, listeners) {
    this.#listeners = listeners;
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => listeners.died(event.message ?? "its script could not be loaded");
    this.#post({ start: { screen, memory: memoryLimit() } });
  }

  /**
   * Rejects, with a message for the user, if the engine refuses the command. Nothing has changed then.
   * @param {Command} command
   * @returns {Promise<Reply>}
   */
  send(command) {
    const id = ++this.#lastId;
    this.#post({ id, command });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /**
   * No frame comes before the first palette.
   * @param {Palette} palette
   */
  setPalette(palette) {
    this.#post({ palette });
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
      requestAnimationFrame(() => this.#post({ shown: pixels }, [pixels]));
    } else if ("id" in message) {
      const waiting = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if ("reply" in message) waiting?.resolve(message.reply);
      else waiting?.reject(new Error(message.refusal));
    } else if ("stopped" in message) {
      this.#listeners.stopped(message.stopped);
    } else {
      this.#listeners.died(message.died);
    }
  }
}

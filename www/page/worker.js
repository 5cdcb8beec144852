// The worker: holds the wasm module, gives it time to run, and turns its view into pixels.

/** @import { Device } from "../gliderport.js" */
/** @import { FromWorker, Palette, ToWorker } from "./engine/messages.js" */
import init, { InternalApp } from "../gliderport.js";
import { drawFrame } from "../shared/frame.js";

/** A step back is replayed from an earlier generation, which is shown only if that takes longer than this. */
const REPLAY_UNSEEN_MS = 250;

const loading = init();

/** @type {{ app: InternalApp, memory: WebAssembly.Memory }} */
let engine;
/** @type {Palette | undefined} */
let palette;
/** @type {ArrayBuffer | undefined} Absent while the main thread has it, so frames never queue up. */
let pixels = new ArrayBuffer(0);
let changed = true;
let caughtUpAt = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

// A timer would wait 4 ms between slices of a long run; a message to ourselves waits only for other messages.
const soon = new MessageChannel();
let workIsQueued = false;
soon.port1.onmessage = () => {
  workIsQueued = false;
  guarded(work);
};

/**
 * @param {FromWorker} message
 * @param {Transferable[]} [transfer]
 */
function post(message, transfer = []) {
  self.postMessage(message, { transfer });
}

/**
 * The text of an error that the engine threw on purpose. Anything else has left it broken, and is thrown on.
 * @param {unknown} error
 */
function refusal(error) {
  if (error instanceof Error && error.name === "Error") return error.message;
  throw error;
}

function work() {
  try {
    engine.app.work();
  } catch (error) {
    post({ stopped: refusal(error) });
  }
  changed = true;
}

/** @param {ToWorker} message */
function receive(message) {
  if ("shown" in message) {
    pixels = message.shown;
    return;
  }
  if (!engine.app.isCatchingUp()) caughtUpAt = performance.now();
  if ("palette" in message) palette = message.palette;
  if ("command" in message) {
    try {
      post({ id: message.id, reply: engine.app.apply(message.command) });
    } catch (error) {
      post({ id: message.id, refusal: refusal(error) });
    }
  }
  changed = true;
}

function sendFrame() {
  if (engine.app.isCatchingUp() && performance.now() - caughtUpAt < REPLAY_UNSEEN_MS) return;
  if (!changed || !pixels || !palette) return;
  const frame = drawFrame(engine, palette, pixels);
  post({ frame }, [frame.pixels]);
  pixels = undefined;
  changed = false;
}

function schedule() {
  clearTimeout(timer);
  const wait = engine.app.wait();
  if (wait === undefined || workIsQueued) return;
  if (wait > 0) {
    timer = setTimeout(() => guarded(work), Math.ceil(wait));
  } else {
    workIsQueued = true;
    soon.port2.postMessage(null);
  }
}

/**
 * Does something to the engine, shows the outcome and plans what comes next.
 * @param {() => void} action
 */
function guarded(action) {
  try {
    action();
    sendFrame();
    schedule();
  } catch (error) {
    die(error);
  }
}

/** @param {unknown} error */
function die(error) {
  post({ died: String(error) });
}

/**
 * @param {Device} device
 * @param {WebAssembly.Memory} memory
 */
function start(device, memory) {
  engine = { app: new InternalApp(device), memory };
  post({ started: true });
  // No event tells a page that its worker has been ended from outside, but the worker's locks come free.
  const name = `worker ${Math.random()}`;
  navigator.locks?.request(name, () => new Promise(() => post({ holds: name }))).catch(() => {});
}

self.onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  loading.then(({ memory }) => guarded(() => ("start" in data ? start(data.start, memory) : receive(data))), die);
};

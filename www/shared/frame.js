// Reads the engine's view through the cell pointer, and turns it into pixels.

/** @import { InternalApp } from "../gliderport.js" */
/** @import { Frame, Palette } from "./board.js" */

/** @typedef {{ app: InternalApp, memory: WebAssembly.Memory }} Instance An engine, and the memory that its view is in. */

const BYTES_PER_PIXEL = 4;

/**
 * @param {Instance} instance
 * @param {Palette} palette
 * @param {ArrayBuffer} spare It is used for the pixels if it has their size.
 * @returns {Frame}
 */
export function drawFrame({ app, memory }, palette, spare) {
  const scene = app.draw();
  const count = scene.entries[0] * scene.entries[1];
  const entries = new Uint8Array(memory.buffer, app.cells(), count);
  const byteLength = BYTES_PER_PIXEL * count;
  const pixels = spare.byteLength === byteLength ? spare : new ArrayBuffer(byteLength);
  const colours = scene.shrink === 0 ? palette.close : palette.far;
  const words = new Uint32Array(pixels);
  for (let i = 0; i < count; i++) words[i] = colours[entries[i]];
  return { status: app.status(), scene, pixels };
}

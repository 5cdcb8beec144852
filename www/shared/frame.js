// Reads the engine's view through the cell pointer, and turns it into pixels.

/** @import { InternalApp } from "../gliderport.js" */
/** @import { Frame, Palette } from "../page/engine/messages.js" */

/**
 * @param {{ app: InternalApp, memory: WebAssembly.Memory }} engine
 * @param {Palette} palette
 * @param {ArrayBuffer} spare It is used for the pixels if it has their size.
 * @returns {Frame}
 */
export function drawFrame({ app, memory }, palette, spare) {
  const scene = app.draw();
  const count = scene.entries[0] * scene.entries[1];
  const entries = new Uint8Array(memory.buffer, app.cells(), count);
  const pixels = spare.byteLength === 4 * count ? spare : new ArrayBuffer(4 * count);
  const [colours, out] = [scene.shrink === 0 ? palette.close : palette.far, new Uint32Array(pixels)];
  for (let i = 0; i < count; i++) out[i] = colours[entries[i]];
  return { status: app.status(), scene, pixels };
}

// Reads the engine's view through the cell pointer, and turns it into pixels.

/** @import { InternalApp, TintCodes } from "../gliderport.js" */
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
  if (scene.tints) {
    const tints = new Uint8Array(memory.buffer, app.tints(), count);
    const tintColours = coloursOfTints(scene.tints, palette);
    for (let i = 0; i < count; i++) {
      if (tints[i] !== 0) words[i] = tintColours[tints[i]];
    }
  }
  return { status: app.status(), scene, pixels };
}

/**
 * The pixel for each code of the overlay.
 * @param {TintCodes} codes
 * @param {Palette} palette
 */
function coloursOfTints(codes, { far, marked, gradients }) {
  const colours = new Uint32Array(far.length);
  colours[codes.marked] = marked;
  colours[codes.solid] = far[far.length - 1];
  colours[codes.faded] = far[1];
  if (!gradients) return colours;
  for (const name of /** @type {const} */ (["young", "trail"])) {
    const stepsPerGeneration = gradients[name].length / codes[name].length;
    for (const [age, code] of codes[name].entries()) {
      colours[code] = gradients[name][Math.floor(age * stepsPerGeneration)];
    }
  }
  return colours;
}

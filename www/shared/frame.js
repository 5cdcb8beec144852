// Reads the engine's view through the cell pointer, and turns it into pixels.

/** @import { InternalApp, Scene, TintCodes } from "../gliderport.js" */
/** @import { Frame, Palette } from "./board.js" */
import { ColouredEntries } from "./changes.js";
import { paletteOfLooks } from "./palette.js";

/**
 * An engine.
 * @typedef {object} Instance
 * @property {InternalApp} app
 * @property {WebAssembly.Memory} memory The memory that its view is in.
 * @property {{ id: number, palette: Palette }} [lastLooks] Those of the last frame whose rule had any.
 * @property {ColouredEntries} [coloured] What the last frame's pixels were made from.
 */

const BYTES_PER_PIXEL = 4;

/**
 * @param {Instance} instance
 * @param {Palette} themePalette It applies unless the rule has colours of its own.
 * @param {ArrayBuffer} spare The pixels of the last frame, untouched. It is used again if it has the right size.
 * @returns {Frame}
 */
export function drawFrame(instance, themePalette, spare) {
  const { app, memory } = instance;
  const scene = app.draw();
  const newLooks = takeNewLooks(instance, scene);
  const palette = (scene.looksId !== undefined && instance.lastLooks?.palette) || themePalette;
  const count = scene.entries[0] * scene.entries[1];
  const entries = new Uint8Array(memory.buffer, app.cells(), count);
  const byteLength = BYTES_PER_PIXEL * count;
  const pixels = spare.byteLength === byteLength ? spare : new ArrayBuffer(byteLength);
  const colours = scene.shrink === 0 ? palette.close : palette.far;
  const words = new Uint32Array(pixels);
  const iconStates = scene.showsIcons ? entries.slice() : undefined;
  instance.coloured ??= new ColouredEntries();
  const { coloured } = instance;
  const isPlain = !iconStates && !scene.tints;
  if (pixels !== spare || !isPlain) coloured.forget();
  let changed;
  if (iconStates) words.fill(colours[0]);
  else changed = coloured.colour(entries, scene.entries[0], colours, words);
  if (scene.tints) {
    const tints = new Uint8Array(memory.buffer, app.tints(), count);
    const tintColours = coloursOfTints(scene.tints, palette);
    for (let i = 0; i < count; i++) {
      if (tints[i] !== 0) words[i] = tintColours[tints[i]];
    }
    coloured.forget();
  }
  return { status: app.status(), scene, pixels, changed, newLooks, iconStates };
}

/**
 * The looks of a scene's rule, if they are not those of the frame before.
 * @param {Instance} instance
 * @param {Scene} scene
 */
function takeNewLooks(instance, { looksId: id }) {
  if (id === undefined || id === instance.lastLooks?.id) return undefined;
  const looks = instance.app.looks();
  instance.lastLooks = looks && { id, palette: { ...paletteOfLooks(looks), gradients: undefined } };
  return looks;
}

/**
 * The pixel for each code of the overlay.
 * @param {TintCodes} codes
 * @param {Palette} palette
 */
function coloursOfTints(codes, { far, marked, faint, stator, gradients }) {
  const colours = new Uint32Array(far.length);
  colours[codes.marked] = marked;
  colours[codes.faint] = faint;
  colours[codes.stator] = stator;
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

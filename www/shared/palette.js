// Turns the `--board-*` colours of a canvas into the pixels that frames are made of.
//
// The style engine resolves each colour, so every CSS notation works. No pixel is read back from a canvas, because a
// browser that resists fingerprinting answers that with noise.

/** @import { Looks } from "../gliderport.js" */

/** @typedef {[red: number, green: number, blue: number, alpha: number]} Rgba In sRGB, each from 0 to 1. */

/** An entry of the view is a byte, so a palette has this many colours. */
const PALETTE_SIZE = 256;
/** A channel of a pixel is at most this. */
const FULL_CHANNEL = 255;
/** In a close view, an entry is a cell's state, and this is the live one. */
const LIVE = 1;

/** A dead cell that will be live has the colour of marks, this opaque. */
const FAINT_OPACITY = 0.35;

/** In a far view, a pixel with a single live cell is still this opaque, so that a lone glider can be found. */
const MIN_FAR_OPACITY = 0.55;
/** In a far view, an entry of this value or more is fully opaque. */
const SOLID_DENSITY = 128;
/** Opacity follows density to this power. It is below 1 to spread out the low densities, which are the usual ones. */
const DENSITY_GAMMA = 0.6;

/**
 * What a colour computes to inside an element: `currentColor`, `light-dark()` and variables are all resolved.
 * @param {HTMLElement} element
 * @param {string} colour
 * @param {"color" | "backgroundColor"} property It decides what an invalid colour means: the text's colour, or none.
 */
export function resolveColour(element, colour, property = "color") {
  const probe = element.appendChild(document.createElement("span"));
  // A high-contrast mode would otherwise give every probe the same colour.
  probe.style.setProperty("forced-color-adjust", "none");
  probe.style[property] = colour;
  const resolved = getComputedStyle(probe)[property];
  probe.remove();
  return resolved;
}

/**
 * @param {HTMLElement} element
 * @param {string} colour As `resolveColour` gives it.
 * @returns {Rgba}
 */
export function channelsOf(element, colour) {
  const isBytes = colour.startsWith("rgb");
  // A colour of another space, such as oklch(), computes to `color(srgb …)` once it is mixed in sRGB.
  const srgb = isBytes ? colour : resolveColour(element, `color-mix(in srgb, ${colour}, ${colour})`);
  const numbers = srgb.match(/none|-?[\d.]+(e[+-]?\d+)?/g) ?? [];
  const [red = 0, green = 0, blue = 0, alpha = 1] = numbers.map((number) => Number(number) || 0);
  const inRange = (/** @type {number} */ channel) =>
    Math.max(0, Math.min(1, isBytes ? channel / FULL_CHANNEL : channel));
  return [inRange(red), inRange(green), inRange(blue), alpha];
}

/**
 * The pixel for each value of an entry in a close view, and in a far one, and the pixels of the tints.
 * @param {{ dead: Rgba, live: Rgba, mark: Rgba, stator: Rgba }} colours
 */
export function makePalette({ dead, live, mark, stator: statorInk }) {
  const values = Array.from({ length: PALETTE_SIZE }, (_, value) => value);
  const close = toPixels(values.map((value) => layOver(dead, live, value === LIVE ? 1 : 0)));
  const far = toPixels(values.map((density) => layOver(dead, live, farOpacity(density))));
  const tints = [layOver(dead, mark, 1), layOver(dead, mark, FAINT_OPACITY), layOver(dead, statorInk, 1)];
  const [marked, faint, stator] = toPixels(tints);
  return { close, far, marked, faint, stator };
}

/**
 * The same under a rule that has colours of its own.
 * @param {Looks} looks
 */
export function paletteOfLooks({ colours, far, mark }) {
  const rgbaOf = (/** @type {number[]} */ bytes) =>
    /** @type {Rgba} */ ([...bytes.map((byte) => byte / FULL_CHANNEL), 1]);
  const live = rgbaOf(far);
  const palette = makePalette({ dead: rgbaOf(colours[0]), live, mark: rgbaOf(mark), stator: live });
  palette.close.set(toPixels(colours.map(rgbaOf)));
  return palette;
}

/** @param {number[]} colour Red, green and blue, from 0 to 255. */
export function cssColour(colour) {
  return `rgb(${colour.join(" ")})`;
}

/**
 * How opaque a far view's entry is, from 0 to 1.
 * @param {number} density
 */
function farOpacity(density) {
  if (density === 0) return 0;
  const share = Math.min(1, density / SOLID_DENSITY) ** DENSITY_GAMMA;
  return MIN_FAR_OPACITY + (1 - MIN_FAR_OPACITY) * share;
}

/**
 * The colour that the canvas needs for a cell to be seen on the dead colour. The canvas stands on a background of that
 * colour, so one that is not opaque is left out here, or it would be laid twice.
 * @param {Rgba} dead
 * @param {Rgba} colour
 * @param {number} opacity
 * @returns {Rgba}
 */
function layOver(dead, colour, opacity) {
  const [red, green, blue, alpha] = colour;
  const cover = alpha * opacity;
  if (dead[3] < 1) return [red, green, blue, cover];
  const mix = (/** @type {number} */ channel) => dead[channel] + cover * (colour[channel] - dead[channel]);
  return [mix(0), mix(1), mix(2), 1];
}

/** @param {Rgba[]} colours */
function toPixels(colours) {
  const bytes = Uint8ClampedArray.from(colours.flat(), (channel) => channel * FULL_CHANNEL);
  return new Uint32Array(bytes.buffer);
}

/**
 * The red, green and blue of one of the board's colours, each from 0 to 255.
 * @param {HTMLElement} canvas
 * @param {string} name Such as "live".
 */
export function boardColour(canvas, name) {
  const channels = channelsOf(canvas, resolveColour(canvas, `var(--board-${name})`));
  return channels.slice(0, 3).map((channel) => Math.round(channel * FULL_CHANNEL));
}

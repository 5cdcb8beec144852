// Turns a <life-player>'s text and attributes into the engine's state.

/** @import { Command, Screen } from "../gliderport.js" */
import init, { InternalApp } from "../gliderport.js";
import { whyUnsupported } from "../shared/browser-support.js";
import { fetchFile } from "../shared/fetch-file.js";

/** Each player's engine may hold at most this many MiB, so that many players fit on one page. */
const MEMORY_LIMIT_MIB = 96;
/** The slowest notch of speed is this many generations a second. Each notch doubles it. */
const SLOWEST_SPEED = 1000 / 1024;
/** Without a `speed` attribute, a player runs this many generations a second. */
const DEFAULT_SPEED = 8;
/** There are fewer notches than this, so shifting down by it always reaches the slowest. */
const ALL_NOTCHES = 99;

/** @type {ReturnType<typeof init> | undefined} All the players on a page share one module. */
let module;

/**
 * An attribute that must be a positive number if it has a value.
 * @param {Element} element
 * @param {string} name
 */
export function positiveAttribute(element, name) {
  const text = element.getAttribute(name);
  if (!text || text === name) return undefined;
  const value = Number(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new Error(`${name} is "${text}", but must be a number above 0`);
}

/**
 * @param {Element} element
 * @returns {Promise<Command>}
 */
async function openCommand(element) {
  const src = element.getAttribute("src");
  if (src) {
    const file = await fetchFile(src);
    return { open: new Uint8Array(await file.arrayBuffer()) };
  }
  const name = element.getAttribute("pattern");
  if (name) return { openEntry: name };
  const text = element.textContent;
  if (text?.trim()) return { open: new TextEncoder().encode(text) };
  if (element.hasAttribute("editable")) return "clear";
  throw new Error("there is no pattern; put one inside the tag, or give it a src or pattern attribute");
}

/**
 * Fails with a message for the user.
 * @param {Element} element
 * @param {() => Screen} screen
 */
export async function loadEngine(element, screen) {
  const unsupported = whyUnsupported();
  if (unsupported) throw new Error(unsupported);
  module ??= init();
  const [{ memory }, command] = await Promise.all([module, openCommand(element)]);
  const app = new InternalApp({ screen: screen(), memory: MEMORY_LIMIT_MIB });
  try {
    const rule = element.getAttribute("rule");
    app.apply(command);
    if (rule) app.apply(rule.includes(":") ? { setRule: rule } : { setBaseRule: rule });
    // These are used later, but a mistake in one is reported now.
    for (const name of ["speed", "zoom", "loop"]) positiveAttribute(element, name);
    return { app, memory };
  } catch (error) {
    app.free();
    throw error;
  }
}

/**
 * The commands that set the notch nearest to the `speed` attribute.
 * @param {Element} element
 * @returns {Command[]}
 */
export function speedCommands(element) {
  const speed = positiveAttribute(element, "speed") ?? DEFAULT_SPEED;
  const notch = Math.max(0, Math.round(Math.log2(speed / SLOWEST_SPEED)));
  return [{ shiftSpeed: -ALL_NOTCHES }, { shiftSpeed: notch }];
}

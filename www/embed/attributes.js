// Turns a <life-player>'s text and attributes into the engine's state.

/** @import { Command, Screen } from "../gliderport.js" */
import init, { InternalApp } from "../gliderport.js";
import { whyUnsupported } from "../shared/browser-support.js";
import { fetchFile } from "../shared/fetch-file.js";

/** The most that each player's engine may hold, in MiB. */
const MEMORY = 96;
/** Generations a second at the slowest notch. Each notch doubles it. */
const SLOWEST = 1000 / 1024;

/** @type {ReturnType<typeof init> | undefined} All the players on a page share it. */
let module;

/**
 * An attribute that must be a positive number if it has a value.
 * @param {Element} element
 * @param {string} name
 */
export function positive(element, name) {
  const text = element.getAttribute(name);
  if (!text || text === name) return undefined;
  if (!(Number(text) > 0 && Number.isFinite(Number(text))))
    throw new Error(`${name} is "${text}", but must be a number above 0`);
  return Number(text);
}

/**
 * @param {Element} element
 * @returns {Promise<Command>}
 */
async function opening(element) {
  const [src, name, text] = [element.getAttribute("src"), element.getAttribute("pattern"), element.textContent];
  if (src) return { open: new Uint8Array(await (await fetchFile(src)).arrayBuffer()) };
  if (name) return { openEntry: name };
  if (text?.trim()) return { open: new TextEncoder().encode(text) };
  if (element.hasAttribute("editable")) return "clear";
  throw new Error("there is no pattern; put one inside the tag, or give it a src or pattern attribute");
}

/**
 * Fails with a message for the user.
 * @param {Element} element
 * @param {() => Screen} screen
 */
export async function load(element, screen) {
  const unsupported = whyUnsupported();
  if (unsupported) throw new Error(unsupported);
  module ??= init();
  const [{ memory }, command] = await Promise.all([module, opening(element)]);
  const app = new InternalApp({ screen: screen(), memory: MEMORY });
  try {
    const rule = element.getAttribute("rule");
    app.apply(command);
    if (rule) app.apply(rule.includes(":") ? { setRule: rule } : { setBaseRule: rule });
    for (const name of ["speed", "zoom", "loop"]) positive(element, name);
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
  const notch = Math.round(Math.log2((positive(element, "speed") ?? 8) / SLOWEST));
  return [{ shiftSpeed: -99 }, { shiftSpeed: Math.max(0, notch) }];
}

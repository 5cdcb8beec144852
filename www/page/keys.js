// The keyboard: one table, which both acts and is listed in the help.

/** @import { Page } from "./page.js" */
import { byId, isInField, make } from "./dom.js";
import { dismiss } from "./toast.js";

/**
 * @typedef {object} Binding
 * @property {string[]} keys As `nameOf` gives them.
 * @property {string} does
 * @property {(key: string) => unknown} action
 */

/** One press of an arrow pans by this many CSS pixels. */
const PAN_STEP = 64;

/** @type {Record<string, [number, number]>} */
const ARROWS = { "←": [-1, 0], "↑": [0, -1], "→": [1, 0], "↓": [0, 1] };
/** @type {Record<string, string>} */
const NAMES = { " ": "Space", ArrowLeft: "←", ArrowUp: "↑", ArrowRight: "→", ArrowDown: "↓", Escape: "Esc" };

/**
 * @param {Page} page
 * @returns {Binding[]}
 */
function bindings(page) {
  const { board } = page;
  const zoom = (/** @type {number} */ doublings) =>
    page.send({ zoom: { doublings, about: [board.size[0] / 2, board.size[1] / 2] } });
  const pan = (/** @type {number[]} */ [x, y]) =>
    page.send({ pan: [-x * PAN_STEP * board.ratio, -y * PAN_STEP * board.ratio] });
  return [
    { keys: ["Space", "P", "Enter"], does: "Play or pause", action: () => page.send("togglePlay") },
    { keys: ["S"], does: "Next generation", action: () => page.send("step") },
    { keys: ["G"], does: "Go to a generation", action: () => page.panels.open("go") },
    { keys: ["+", "="], does: "Faster", action: () => page.send({ shiftSpeed: 1 }) },
    { keys: ["-"], does: "Slower", action: () => page.send({ shiftSpeed: -1 }) },
    { keys: ["[", "]"], does: "Zoom out, zoom in", action: (key) => zoom(key === "]" ? 1 : -1) },
    { keys: ["F"], does: "Fit in view", action: () => page.send("fit") },
    { keys: ["K"], does: "Keep in view", action: () => page.send("toggleKeepInView") },
    { keys: Object.keys(ARROWS), does: "Pan", action: (key) => pan(ARROWS[key]) },
    { keys: ["Esc"], does: "Close", action: () => page.panels.close() || dismiss() },
    { keys: ["?"], does: "This help", action: () => page.panels.toggle("keys") },
  ];
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const key = NAMES[event.key] ?? (event.key?.length === 1 ? event.key.toUpperCase() : event.key);
  // Many layouts type brackets with AltGr or Option.
  const types = event.getModifierState("AltGraph") || (event.altKey && /^[[\]]$/.test(key));
  const held = types ? "" : `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}`;
  return held + key;
}

/**
 * Whether the focused element has its own use for a key.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isTaken(event, key) {
  if (key === "Esc" || !(event.target instanceof Element)) return false;
  if (key === "Space" || key === "Enter") return isInField(event) || event.target.matches("button, a, summary");
  return isInField(event) || ((key === "↑" || key === "↓") && event.target.closest(".panel") !== null);
}

/** @param {Page} page */
export function setUpKeys(page) {
  const all = bindings(page);
  for (const { keys, does } of all) {
    byId("key-list").append(make("dt", {}, ...keys.map((key) => make("kbd", {}, key))), make("dd", {}, does));
  }
  window.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const binding = all.find(({ keys }) => keys.includes(key));
    if (!binding || isTaken(event, key)) return;
    event.preventDefault();
    if (!(event.repeat && binding.keys.includes("Space"))) binding.action(key);
  });
}

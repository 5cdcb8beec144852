// The keyboard: one table, which both acts and is listed in the help.

/** @import { Page } from "../core/page.js" */
/** @import { Command } from "../../gliderport.js" */
import { isInField } from "../../shared/dom.js";
import { chooseFile } from "../files/arrivals.js";
import { saveFile } from "../files/export.js";
import { turnOffNewestMode } from "../ui/mode.js";
import { dismissToast, expireToast } from "../ui/toast.js";
import { copy } from "./copy-paste.js";
import { leaveClickedButton } from "./focus.js";
import { chooseGenerations } from "./trial.js";

/**
 * What some keys do, in words, and then each key, as `nameOf` gives it, with its command or action. Null leaves a key
 * to the browser.
 * @typedef {[string, Record<string, Command | ((page: Page) => unknown) | null>]} Binding
 */

/** @type {Record<string, string>} The keys whose name here is not their `KeyboardEvent.key`. */
const KEY_NAMES = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowRight: "→",
  ArrowDown: "↓",
  Escape: "Esc",
  Backspace: "Delete",
};

/** @type {Record<string, string>} What some keys type on a US keyboard, bare and with Shift, by `KeyboardEvent.code`. */
const US_PUNCTUATION = {
  BracketLeft: "[{",
  BracketRight: "]}",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  Minus: "-_",
  Equal: "=+",
};
/** This finds a character of another script than Latin. Digits and most punctuation are common to all scripts. */
const NOT_LATIN = /[^\p{Script_Extensions=Latin}\p{Script_Extensions=Common}]/u;

/**
 * The action that zooms about the middle of the board.
 * @param {number} doublings
 * @returns {(page: Page) => unknown}
 */
function zoom(doublings) {
  return ({ board, engine }) => {
    const [width, height] = board.size;
    return engine.send({ zoom: { doublings, about: [width / 2, height / 2] } });
  };
}

/**
 * Backs out of one thing: the panel, or else the message, or else whatever the editor is doing, or else a mode.
 * @param {Page} page
 */
function backOut(page) {
  if (page.panels.close()) return;
  if (dismissToast()) return;
  const status = page.engine.status;
  const isAtWork = status?.editor.tool || status?.editor.hasGhost || status?.editor.hasCursor || status?.jump;
  if (!isAtWork && turnOffNewestMode()) return;
  page.engine.send("escape");
}

/**
 * The four arrow keys, bare or with a modifier, which makes them select.
 * @param {string} prefix
 * @returns {Binding[1]}
 */
function arrows(prefix) {
  const move = (/** @type {[number, number]} */ ...by) => ({ arrow: { by, selects: prefix !== "" } });
  return {
    [`${prefix}←`]: move(-1, 0),
    [`${prefix}↑`]: move(0, -1),
    [`${prefix}→`]: move(1, 0),
    [`${prefix}↓`]: move(0, 1),
  };
}

/** @type {Record<string, Binding[]>} The bindings, under their headings in the help. */
export const BINDINGS = {
  Play: [
    ["Play or pause", { Space: "togglePlay", P: "togglePlay", Enter: "enter" }],
    ["Next, previous generation", { S: "step", B: "previous" }],
    ["Faster, slower", { "+": { shiftSpeed: 1 }, "=": { shiftSpeed: 1 }, "-": { shiftSpeed: -1 } }],
    ["Go to a generation or a cell", { G: (page) => page.panels.open("go") }],
  ],
  View: [
    ["Pan, or move the selection, floating cells or cursor", arrows("")],
    ["Zoom out, in", { "[": zoom(-1), "]": zoom(1) }],
    ["Fit, keep in view", { F: "fit", K: "toggleKeepInView" }],
    ["Close, or back out", { Esc: backOut }],
    ["This help", { "?": (page) => page.panels.toggle("help") }],
  ],
  Edit: [
    ["Cell cursor. Enter then uses the tool there", { C: "toggleCursor" }],
    ["Select from the cursor, or move by ten", arrows("Shift+")],
    ["Draw, erase, line", { D: { setTool: "draw" }, E: { setTool: "erase" }, L: { setTool: "line" } }],
    ["Select, pan", { M: { setTool: "select" }, H: { setTool: "pan" } }],
    ["Rotate left, right", { "<": { edit: "rotateLeft" }, ">": { edit: "rotateRight" } }],
    ["Flip left to right, top to bottom", { X: { edit: "flipX" }, Y: { edit: "flipY" } }],
    ["Invert", { I: { edit: "invert" } }],
    ["Clear inside, outside", { Delete: { edit: "clearInside" }, "Shift+Delete": { edit: "clearOutside" } }],
    ["Undo, redo", { "Ctrl+Z": "undo", "Ctrl+Shift+Z": "redo", "Ctrl+Y": "redo" }],
    [
      "Cut, copy, paste",
      { "Ctrl+X": (page) => copy(page, "cut"), "Ctrl+C": (page) => copy(page, "copy"), "Ctrl+V": null },
    ],
    ["Select all", { "Ctrl+A": { edit: "selectAll" } }],
    ["Open, save a file", { "Ctrl+O": chooseFile, "Ctrl+S": (page) => saveFile(page.engine, "rle") }],
  ],
  "Try floating cells": [
    ["Rewind them, advance them", { Q: { edit: "rewind" }, A: { edit: "advance" } }],
    ["Choose how far the preview looks", { N: chooseGenerations }],
    ["Back to the piece, after Space has placed and run it", { R: "backToPiece" }],
  ],
};

/**
 * What a key types or, where that is not Latin, what the key in its place types on a US keyboard.
 * @param {KeyboardEvent} event
 */
function latinKeyOf({ key, code, shiftKey }) {
  if (!NOT_LATIN.test(key)) return key;
  return /^Key([A-Z])$/.exec(code)?.[1] ?? US_PUNCTUATION[code]?.[shiftKey ? 1 : 0] ?? key;
}

/**
 * The name of a key press as BINDINGS has it, such as "Ctrl+Shift+Z".
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const typed = latinKeyOf(event);
  const isCharacter = typed?.length === 1;
  const key = KEY_NAMES[typed] ?? (isCharacter ? typed.toUpperCase() : typed);
  // Many layouts type brackets with AltGr or Option.
  if (event.getModifierState("AltGraph") || (event.altKey && /^[[\]]$/.test(key))) return key;
  const control = event.ctrlKey || event.metaKey;
  // On its own, Shift is part of typing a character such as "?".
  const shift = event.shiftKey && (control || !isCharacter);
  return `${control ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${shift ? "Shift+" : ""}${key}`;
}

/**
 * Whether the focused element, or selected text, has its own use for a key.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isUsedByTarget(event, key) {
  const { target } = event;
  if (event.isComposing) return true;
  if (key === "Esc" || !(target instanceof Element)) return false;
  if (target.matches("[type=range]")) return /[←↑→↓]/.test(key);
  if (isInField(event)) return true;
  if (key === "Space" || key === "Enter") return target.matches("button, a, summary");
  if (key === "Ctrl+C") return String(getSelection()) !== "";
  return (key === "↑" || key === "↓") && target.closest(".panel") !== null;
}

/** @param {Page} page */
export function setUpKeys(page) {
  const bindings = Object.values(BINDINGS).flat();
  const actions = new Map(bindings.flatMap(([, keys]) => Object.entries(keys)));
  window.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const action = actions.get(key);
    const hasLeftButton = (key === "Space" || key === "Enter") && leaveClickedButton();
    if (!action || (!hasLeftButton && isUsedByTarget(event, key))) return;
    event.preventDefault();
    if (key !== "Esc") expireToast();
    if (event.repeat && (action === "togglePlay" || action === "enter")) return;
    // The cursor lives on the board, where Enter is not some button's.
    if (action === "toggleCursor") page.board.canvas.focus();
    if (typeof action === "function") action(page);
    else page.engine.send(action);
  });
}

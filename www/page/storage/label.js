// The label of a save: what lists show of it, stored beside its record. Every later release must read every version.

/** @import { BoardRecord, Thumbnail } from "../../gliderport.js" */

/**
 * Version 1 has only the fields down to `population`, and version 3 is stored as `storedLabel` says. The record carries
 * a version of its own.
 * @typedef {object} Label
 * @property {number} version
 * @property {string} id
 * @property {boolean} named Otherwise it is an autosave.
 * @property {string} name
 * @property {number} time In milliseconds since 1970. Every write of a changed board makes it later.
 * @property {string} generation
 * @property {string} population It is empty if it is not known.
 * @property {boolean} listed An autosave that is not listed is kept only so that a reload finds its board.
 * @property {boolean} drawn Whether the board holds cells as the user drew them.
 * @property {Thumbnail} [thumbnail]
 * @property {number} [deleted] When the user deleted it. It can still be put back.
 */

/**
 * Each save is of one kind, and each kind has a limit of its own.
 * @typedef {"named" | "drawn" | "run" | "unlisted" | "deleted"} Kind
 */

const VERSION = 3;
/** What is listed in place of a damaged label. It counts as named, so that it is never pruned. */
const RECOVERED = { version: 1, named: true, name: "Recovered", time: 1, generation: "0", population: "" };
/** Version 1 does not tell a drawing from any other board, so each is kept as well as a drawing. */
const ADDED_IN_VERSION_2 = { listed: true, drawn: true };

/**
 * @param {BoardRecord} record
 * @param {Pick<Label, "id" | "named" | "name" | "time" | "listed">} save
 * @returns {Label}
 */
export function newLabel({ generation, population, holdsDrawing, thumbnail }, save) {
  return { version: VERSION, ...save, generation, population: population ?? "", drawn: holdsDrawing, thumbnail };
}

/**
 * A label as it was found in storage, brought up to date. One that is damaged is made up, so that its record is still
 * offered.
 * @param {string} id
 * @param {any} stored
 * @returns {Label}
 */
export function readLabel(id, stored) {
  const hasTexts = ["name", "generation", "population"].every((field) => typeof stored?.[field] === "string");
  const isWhole = hasTexts && stored.time > 0;
  const { isAutosave, ...label } = { ...ADDED_IN_VERSION_2, ...(isWhole ? stored : RECOVERED), id };
  return { ...label, named: label.named && !isAutosave };
}

/**
 * A label as it is stored. A tab of the first release erases all but 50 of the saves that are not `named`, so every
 * save is stored as if it were.
 * @param {Label} label
 */
export function storedLabel(label) {
  return { ...label, version: Math.max(VERSION, label.version), named: true, isAutosave: !label.named };
}

/**
 * Whether a later release wrote it. That release may keep more saves than this one does.
 * @param {Label} label
 */
export function isFromLaterRelease({ version }) {
  return version > VERSION;
}

/**
 * @param {Label} label
 * @returns {Kind}
 */
export function kindOf({ deleted, named, listed, drawn }) {
  if (deleted) return "deleted";
  if (named) return "named";
  if (!listed) return "unlisted";
  return drawn ? "drawn" : "run";
}

export function newSaveId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

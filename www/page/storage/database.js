// Saved work in IndexedDB. A save is two values, written together: a small label for lists, and the engine's record.

import { createStore, delMany, get, getMany, keys, setMany } from "../../vendor/idb-keyval/index.js";

/**
 * Stored, so every later release must read it. The record inside carries a version of its own.
 * @typedef {object} Label
 * @property {1} version
 * @property {string} id
 * @property {boolean} named Otherwise it is an autosave.
 * @property {string} name
 * @property {number} time In milliseconds since 1970.
 * @property {string} generation
 * @property {string} population
 */

const LABEL_PREFIX = "label:";
const RECORD_PREFIX = "record:";

/** What is listed in place of a damaged label. It counts as named, so that it is never pruned. */
const RECOVERED_LABEL = { version: 1, named: true, name: "Recovered", time: 1, generation: "0", population: "0" };

/** @type {ReturnType<typeof createStore> | undefined} */
let openedStore;

function store() {
  openedStore ??= createStore("gliderport", "saves");
  return openedStore;
}

export function newSaveId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * @param {{ generation: string, population: string }} counts
 * @param {Pick<Label, "id" | "named" | "name">} save
 * @returns {Label}
 */
export function newLabel({ generation, population }, save) {
  return { version: 1, ...save, time: Date.now(), generation, population };
}

/**
 * @param {Label} label
 * @param {Uint8Array} record
 */
export async function writeSave(label, record) {
  await setMany(
    [
      [LABEL_PREFIX + label.id, label],
      [RECORD_PREFIX + label.id, record],
    ],
    store(),
  );
}

/**
 * @param {string} id
 * @returns {Promise<Uint8Array>}
 */
export async function readRecord(id) {
  const record = await get(RECORD_PREFIX + id, store());
  if (!(record instanceof Uint8Array)) throw new Error("it is missing or damaged");
  return record;
}

/**
 * Lists the newest save first. A label that is damaged is made up from its key, so that its record is still offered.
 * @returns {Promise<Label[]>}
 */
export async function listSaves() {
  const allKeys = await keys(store());
  const labelKeys = allKeys.map(String).filter((key) => key.startsWith(LABEL_PREFIX));
  const stored = await getMany(labelKeys, store());
  const labels = stored.map((label, i) => {
    const id = labelKeys[i].slice(LABEL_PREFIX.length);
    const hasTexts = ["name", "generation", "population"].every((field) => typeof label?.[field] === "string");
    const isWhole = hasTexts && label.time > 0;
    return { ...(isWhole ? label : RECOVERED_LABEL), id };
  });
  return labels.sort((a, b) => b.time - a.time);
}

/** @param {string[]} ids */
export async function deleteSaves(ids) {
  await delMany(
    ids.flatMap((id) => [LABEL_PREFIX + id, RECORD_PREFIX + id]),
    store(),
  );
}

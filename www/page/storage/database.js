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

/** @type {ReturnType<typeof createStore> | undefined} */
let opened;

function store() {
  opened ??= createStore("gliderport", "saves");
  return opened;
}

export function newId() {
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
export async function write(label, record) {
  await setMany(
    [
      [`label:${label.id}`, label],
      [`record:${label.id}`, record],
    ],
    store(),
  );
}

/**
 * @param {string} id
 * @returns {Promise<Uint8Array>}
 */
export async function readRecord(id) {
  const record = await get(`record:${id}`, store());
  if (!(record instanceof Uint8Array)) throw new Error("it is missing or damaged");
  return record;
}

/**
 * The newest first. A label that is damaged is made up from its key, so that its record is still offered.
 * @returns {Promise<Label[]>}
 */
export async function list() {
  const names = (await keys(store())).map(String).filter((key) => key.startsWith("label:"));
  const labels = (await getMany(names, store())).map((label, i) => {
    const isWhole =
      ["name", "generation", "population"].every((field) => typeof label?.[field] === "string") && label.time > 0;
    const fallback = { version: 1, named: true, name: "Recovered", time: 1, generation: "0", population: "0" };
    return { ...(isWhole ? label : fallback), id: names[i].slice("label:".length) };
  });
  return labels.sort((a, b) => b.time - a.time);
}

/** @param {string[]} ids */
export async function remove(ids) {
  await delMany(
    ids.flatMap((id) => [`label:${id}`, `record:${id}`]),
    store(),
  );
}

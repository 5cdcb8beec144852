// Saved work in IndexedDB. A save is two values, written together: a small label for lists, and the engine's record.
// A rule file is one value, `{ version: 1, bytes }`, under its name.
// A search is one value, `{ version: 1, time, report }`, under its rule and symmetry. The report is JSON text.

/** @import { RuleFile } from "../../gliderport.js" */
/** @import { Label } from "./label.js" */
import { createStore, promisifyRequest } from "../../vendor/idb-keyval/index.js";
import { readLabel, storedLabel } from "./label.js";
import { announceChange } from "./tabs.js";

const LABEL_PREFIX = "label:";
const RECORD_PREFIX = "record:";
const RULE_PREFIX = "rule:";
const SEARCH_PREFIX = "search:";

const connect = () => createStore("gliderport", "saves");
let connection = connect();

/**
 * Does some work in one transaction. A connection can close with no event to say so, as on iOS, and is then made anew.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(saves: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    return await connection(mode, work);
  } catch (error) {
    connection = connect();
    if (error instanceof DOMException && error.name === "InvalidStateError") return connection(mode, work);
    throw error;
  }
}

/**
 * Changes the saves wholly or not at all, and tells every tab.
 * @template T
 * @param {(saves: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function change(work) {
  const outcome = await transact("readwrite", async (saves) => {
    const outcome = await work(saves);
    await promisifyRequest(saves.transaction);
    return outcome;
  });
  announceChange();
  return outcome;
}

/**
 * @param {IDBObjectStore} saves
 * @param {string} id
 */
async function labelIn(saves, id) {
  const stored = await promisifyRequest(saves.get(LABEL_PREFIX + id));
  return stored === undefined ? undefined : readLabel(id, stored);
}

/**
 * Writes a save, unless someone else has written it since the writer last saw it.
 * @param {Label} label
 * @param {Uint8Array} record
 * @param {number} [knownTime] The time of the label that the writer last saw, if it saw one.
 * @returns {Promise<boolean>} whether it was written
 */
export function writeSave(label, record, knownTime) {
  return change(async (saves) => {
    const existing = await labelIn(saves, label.id);
    if (existing && existing.time !== knownTime) return false;
    saves.put(record, RECORD_PREFIX + label.id);
    saves.put(storedLabel(label), LABEL_PREFIX + label.id);
    return true;
  });
}

/** @param {string} id */
export function findLabel(id) {
  return transact("readonly", (saves) => labelIn(saves, id));
}

/**
 * @param {string} id
 * @returns {Promise<{ label: Label, record: Uint8Array }>}
 */
export function readSave(id) {
  return transact("readonly", async (saves) => {
    const label = await labelIn(saves, id);
    const record = await promisifyRequest(saves.get(RECORD_PREFIX + id));
    if (!label || !(record instanceof Uint8Array)) throw new Error("it is missing or damaged");
    return { label, record };
  });
}

/**
 * The values whose keys have a prefix, each with the rest of its key.
 * @param {string} prefix
 */
function listUnder(prefix) {
  return transact("readonly", async (saves) => {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const keys = await promisifyRequest(saves.getAllKeys(range));
    const values = await promisifyRequest(saves.getAll(range));
    return keys.map((key, i) => ({ name: String(key).slice(prefix.length), value: values[i] }));
  });
}

/**
 * Lists the newest save first.
 * @returns {Promise<Label[]>}
 */
export async function listSaves() {
  const labels = (await listUnder(LABEL_PREFIX)).map(({ name, value }) => readLabel(name, value));
  return labels.sort((a, b) => b.time - a.time);
}

/**
 * Deletes a save in the way that can be taken back, or takes that back.
 * @param {string} id
 * @param {boolean} isDeleted
 */
export function markDeleted(id, isDeleted) {
  return change(async (saves) => {
    const label = await labelIn(saves, id);
    if (!label) throw new Error("it is no longer there");
    saves.put(storedLabel({ ...label, deleted: isDeleted ? Date.now() : undefined }), LABEL_PREFIX + id);
  });
}

/**
 * Removes saves for good.
 * @param {string[]} ids
 */
export function eraseSaves(ids) {
  return change(async (saves) => {
    for (const id of ids) {
      saves.delete(LABEL_PREFIX + id);
      saves.delete(RECORD_PREFIX + id);
    }
  });
}

/** @returns {Promise<RuleFile[]>} */
export async function listRuleFiles() {
  const files = (await listUnder(RULE_PREFIX)).map(({ name, value }) => ({ name, bytes: value?.bytes }));
  return files.filter(({ bytes }) => bytes instanceof Uint8Array);
}

/** @param {RuleFile[]} files */
export function writeRuleFiles(files) {
  return change(async (saves) => {
    for (const { name, bytes } of files) saves.put({ version: 1, bytes }, RULE_PREFIX + name);
  });
}

/** @param {string} name */
export function eraseRuleFile(name) {
  return change(async (saves) => {
    saves.delete(RULE_PREFIX + name);
  });
}

/**
 * @param {any} search A stored search, if there is one.
 * @returns {string | undefined}
 */
function reportIn(search) {
  if (search === undefined) return undefined;
  if (search?.version !== 1) throw new Error("they are damaged, or from a later release");
  return search.report;
}

/** @param {string} name */
export async function readSearch(name) {
  return reportIn(await transact("readonly", (saves) => promisifyRequest(saves.get(SEARCH_PREFIX + name))));
}

export async function readLatestSearch() {
  const searches = (await listUnder(SEARCH_PREFIX)).map(({ value }) => value);
  searches.sort((a, b) => b?.time - a?.time);
  return reportIn(searches[0]);
}

/**
 * No list of saves shows it, so no tab is told.
 * @param {string} name
 * @param {string} report
 */
export function writeSearch(name, report) {
  return transact("readwrite", (saves) => {
    saves.put({ version: 1, time: Date.now(), report }, SEARCH_PREFIX + name);
    return promisifyRequest(saves.transaction);
  });
}

// Keeps the board in storage as it changes, and brings it back.
//
// Each page load writes only to a save of its own, so no tab and no link overwrites another's work. A tab remembers its
// save across a reload, and drops that one once it has a newer.

/** @import { Page } from "./page.js" */
/** @import { Status } from "../gliderport.js" */
import { download, saveFile } from "./saving.js";
import { list, newId, readRecord, remove, write } from "./store.js";
import { complain } from "./toast.js";

/** Milliseconds between saves: when paused, and during play. During play also ten times what the last took. */
const REST_MS = { paused: 30, playing: 1000, failed: 5000 };
/** Older autosaves than these are deleted, unless their tab is open. Named saves stay. */
const MOST_AUTOSAVES = 50;
const TAB_KEY = "gliderport-save";

/**
 * Reads, or with an id writes, which save is this tab's. Session storage throws where it is denied.
 * @param {string} [id]
 */
function tabSave(id) {
  try {
    if (id) sessionStorage.setItem(TAB_KEY, id);
    return sessionStorage.getItem(TAB_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The saves that open tabs are writing to, or nothing if the browser cannot tell. */
async function savesInUse() {
  const state = await navigator.locks?.query().catch(() => undefined);
  return state?.held?.map(({ name }) => name);
}

export class Autosave {
  #page;
  #id = "";
  /** @type {string | undefined} This tab's save from before a reload, which the next save replaces. */
  #replaces;
  /** @type {Status | undefined} */
  #status;
  /** What was on the board at the last save. */
  #saved = "";
  /** @type {Promise<void> | undefined} */
  #writing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #resting;
  #isFailing = false;
  #isPruned = false;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#takeNewSave();
  }

  get id() {
    return this.#id;
  }

  #takeNewSave() {
    this.#id = newId();
    this.#saved = "";
    // Held until the tab closes or crashes.
    navigator.locks?.request(this.#id, () => new Promise(() => {})).catch(() => {});
  }

  /**
   * Opens this tab's last save, or else the newest.
   * @returns {Promise<boolean>} whether there was one, and it opened
   */
  async restore() {
    /** @type {Uint8Array | undefined} */
    let record;
    try {
      const [labels, own] = [await list(), tabSave()];
      const label = labels.find(({ id }) => id === own) ?? labels.find(({ named }) => !named);
      if (!label) return false;
      record = await readRecord(label.id);
      await this.#page.ask({ restore: record }, "done");
      if (label.id === own) this.#replaces = own;
      return true;
    } catch (error) {
      const run = () => download("gliderport-autosave.txt", record ?? "");
      complain(error, "Your last board could not be opened", record && { label: "Download it", run });
      return false;
    }
  }

  /** Saves from now on. */
  start() {
    this.#page.watch((status) => {
      const justPaused = this.#status?.playing && !status.playing;
      this.#status = status;
      if (justPaused) this.#wake();
      else this.#saveIfDue();
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.#wake());
  }

  /** Leaves the board as it is now among the saves, and goes on in a new one. For opening something else. */
  async branch() {
    await this.#writing;
    this.#wake();
    await this.#writing;
    this.#replaces = undefined;
    this.#takeNewSave();
  }

  #wake() {
    clearTimeout(this.#resting);
    this.#resting = undefined;
    this.#saveIfDue();
  }

  #saveIfDue() {
    const status = this.#status;
    const state = `${status?.revision} ${status?.generation}`;
    if (!status || state === this.#saved || this.#writing || this.#resting) return;
    const start = performance.now();
    this.#writing = this.#save(status, state).then(() => {
      const cost = performance.now() - start;
      const rest = this.#isFailing ? REST_MS.failed : this.#status?.playing ? REST_MS.playing : REST_MS.paused;
      this.#writing = undefined;
      this.#resting = setTimeout(() => this.#wake(), Math.max(rest, this.#status?.playing ? 10 * cost : 0));
    });
  }

  /**
   * @param {Status} status
   * @param {string} state
   */
  async #save({ title, generation, population }, state) {
    try {
      const [id, record] = [this.#id, await this.#page.ask({ record: "autosave" }, "bytes")];
      await write(
        { version: 1, id, named: false, name: title ?? "Untitled", time: Date.now(), generation, population },
        record,
      );
      tabSave(id);
      // From now on a reload must come back here, and not to what the address named.
      if (this.#saved && (location.search || location.hash)) history.replaceState(null, "", location.pathname);
      this.#saved = state;
      this.#isFailing = false;
      if (!this.#isPruned) await this.#prune();
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const offer = { label: "Download", run: () => saveFile(this.#page, "mc") };
      if (!this.#isFailing)
        complain(isFull ? "the browser's storage is full" : error, "Your work is not being saved", offer);
      this.#isFailing = true;
    }
  }

  async #prune() {
    this.#isPruned = true;
    const inUse = await savesInUse();
    const old = (await list())
      .filter(({ named }) => !named)
      .slice(MOST_AUTOSAVES)
      .map(({ id }) => id);
    // A duplicated tab inherits the save of one that is still open.
    const replaced = inUse && this.#replaces ? [this.#replaces] : [];
    await remove([...old, ...replaced].filter((id) => !inUse?.includes(id)));
  }
}

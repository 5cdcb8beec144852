// Keeps the board in storage as it changes, and brings it back.
//
// Each page load writes only to a save of its own, so no tab and no link overwrites another's work. A tab remembers its
// save across a reload, and drops that one once it has a newer. A board that the user has edited keeps its save when
// another takes its place.

/** @import { Page } from "../core/page.js" */
/** @import { Status } from "../../gliderport.js" */
import { byId, onClick, setText } from "../../shared/dom.js";
import { offerRecord, saveFile } from "../files/save.js";
import { complain } from "../ui/toast.js";
import { list, newId, newLabel, readRecord, remove, write } from "./database.js";
import { claim, claims, tabSave } from "./tabs.js";

/** The least milliseconds from one save to the next: after a command, for play alone, and while saving fails. */
const REST_MS = { command: 30, play: 1000, failed: 3000 };
/** Older autosaves than these are deleted, unless their tab is open. Named saves stay. */
const MOST_AUTOSAVES = 50;
/** Marks a save that the tab shows but has not written. */
const BORROWED = "~";

export class Autosave {
  #page;
  #id = "";
  #release = () => {};
  /** Whether the save that this tab opened is one that another tab is still changing. */
  #isShifting = false;
  /** @type {string | undefined} This tab's save from before a reload, which the next save replaces. */
  #replaces;
  /** @type {Status | undefined} */
  #status;
  /** @type {Status | undefined} What was on the board at the last save. */
  #saved;
  /** @type {Uint8Array | undefined} The engine's last record, whether or not storage took it. */
  #record;
  /** When the last save ended, and how long it took, in milliseconds. */
  #last = { end: Number.NEGATIVE_INFINITY, cost: 0 };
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
    this.#release();
    this.#id = newId();
    this.#release = claim("writes", this.#id);
    this.#replaces = undefined;
    this.#isPruned = false;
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
      const label = labels.find(({ id }) => id === own || BORROWED + id === own) ?? labels.find(({ named }) => !named);
      if (!label) return false;
      claim("shows", label.id);
      record = await readRecord(label.id);
      await this.#page.restore(record);
      this.#record = record;
      if (label.id === own) this.#replaces = own;
      else tabSave(BORROWED + label.id);
      this.#isShifting = Boolean((await claims())?.("writes", label.id));
      return true;
    } catch (error) {
      complain(error, "Your last board could not be opened", record && offerRecord(record));
      return false;
    }
  }

  /**
   * Saves from now on.
   * @param {boolean} isKept Whether the first board can be had again, so that merely looking at it adds no save.
   */
  start(isKept) {
    if (!this.#record) this.#takeRecord().catch(() => {});
    let isFirstKept = isKept && !this.#isShifting;
    this.#page.watch((status) => {
      if (isFirstKept) this.#saved = status;
      isFirstKept = false;
      this.#status = status;
      this.#saveIfDue();
    });
    document.addEventListener("visibilitychange", () => document.hidden && this.#saveIfDue(true));
    addEventListener("beforeunload", (event) => this.#isFailing && this.#isBehind() && event.preventDefault());
    onClick("unsaved-download", () => saveFile(this.#page, "mc"));
  }

  /** Leaves the board as it is now among the saves, and goes on in a new one. For opening something else. */
  async branch() {
    await this.#writing;
    this.#saveIfDue(true);
    await this.#writing;
    this.#takeNewSave();
  }

  /**
   * Leaves the save as the engine that has died last wrote it, and goes on in a new one.
   * @returns {Uint8Array | undefined} that engine's last record
   */
  abandon() {
    this.#status = this.#saved = undefined;
    this.#takeNewSave();
    return this.#record;
  }

  async #takeRecord() {
    this.#record = await this.#page.ask({ record: "autosave" }, "bytes");
    return this.#record;
  }

  #isBehind() {
    return this.#status?.revision !== this.#saved?.revision || this.#status?.generation !== this.#saved?.generation;
  }

  #saveIfDue(isUrgent = false) {
    const [status, start] = [this.#status, performance.now()];
    setText(byId("autosaved"), `This board is ${this.#writing || this.#isBehind() ? "not saved yet" : "saved"}.`);
    if (!status || this.#writing || !this.#isBehind()) return;
    const isCommand = status.revision !== this.#saved?.revision;
    const least = this.#isFailing ? REST_MS.failed : status.playing && !isCommand ? REST_MS.play : REST_MS.command;
    // Saving takes at most a tenth of the time that play could have, and half of the time otherwise.
    const wait = this.#last.end + Math.max(least, (status.playing ? 10 : 1) * this.#last.cost) - start;
    clearTimeout(this.#resting);
    if (wait > 0 && !isUrgent) {
      this.#resting = setTimeout(() => this.#saveIfDue(), wait);
      return;
    }
    this.#writing = this.#save(status).then(() => {
      this.#last = { end: performance.now(), cost: performance.now() - start };
      this.#writing = undefined;
      this.#saveIfDue();
    });
  }

  /** @param {Status} status */
  async #save(status) {
    if (this.#saved?.isEdited && !status.isEdited && !this.#isFailing) this.#takeNewSave();
    const id = this.#id;
    try {
      await write(newLabel(status, { id, named: false, name: status.title ?? "Untitled" }), await this.#takeRecord());
      // Abandoned meanwhile.
      if (id !== this.#id) return;
      tabSave(id);
      // From now on a reload must come back here, and not to what the address named.
      if (this.#saved && (location.search || location.hash)) history.replaceState(null, "", location.pathname);
      this.#saved = status;
      this.#isFailing = false;
      if (!this.#isPruned) await this.#prune();
    } catch (error) {
      if (id !== this.#id) return;
      const { name = "", message = "" } = error instanceof Error ? error : {};
      const cause = name === "QuotaExceededError" ? "the browser's storage is full" : message || name;
      setText(byId("unsaved-text"), `Your work is not being saved: ${cause}`);
      this.#isFailing = true;
    }
    byId("unsaved").hidden = !this.#isFailing;
  }

  async #prune() {
    this.#isPruned = true;
    const [count, replaces] = [await claims(), this.#replaces];
    const autosaves = (await list()).filter(({ named }) => !named).map(({ id }) => id);
    // A duplicated tab inherits the save of one that is still open. One claim on it is this tab's own.
    const isFree = (/** @type {string} */ id) =>
      !count?.("writes", id) && (count?.("shows", id) ?? 0) <= Number(id === replaces);
    await remove([...autosaves.slice(MOST_AUTOSAVES), ...(count && replaces ? [replaces] : [])].filter(isFree));
  }
}

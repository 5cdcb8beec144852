// Keeps the board in storage as it changes, and brings it back.
//
// Each page load writes only to a save of its own, so no tab and no link overwrites another's work. A tab remembers its
// save across a reload, and drops that one once it has a newer. A board that the user has edited keeps its save when
// another takes its place.

/** @import { Status } from "../../gliderport.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Offer } from "../ui/toast.js" */
import { byId, setText } from "../../shared/dom.js";
import { download } from "../ui/download.js";
import { showError } from "../ui/toast.js";
import { deleteSaves, listSaves, newLabel, newSaveId, readRecord, writeSave } from "./database.js";
import { claimSave, countClaims, rememberedSave, rememberSave } from "./tabs.js";

/** The least milliseconds from one save to the next: after a command, for play alone, and while saving fails. */
const MIN_INTERVAL_MS = { command: 30, play: 1000, failing: 3000 };
/**
 * The pause after a save is at least this many times as long as the save took. So saving takes at most a tenth of the
 * time that play could have, and half of the time otherwise.
 */
const PAUSE_FACTOR = { playing: 10, paused: 1 };
/** Only the newest so many autosaves are kept, and those whose tab is open. Named saves always stay. */
const MAX_AUTOSAVES = 50;
/** This goes before the id that a tab remembers, if the tab shows that save but did not write it. */
const BORROWED_PREFIX = "~";

/**
 * A way to keep a record that cannot be opened, for a later release or for repair.
 * @param {Uint8Array} record
 * @returns {Offer}
 */
export function offerRecord(record) {
  return { label: "Download it", run: () => download("gliderport-autosave.txt", record) };
}

export class Autosave {
  #engine;
  #id = "";
  #releaseClaim = () => {};
  /** Whether the save that this tab opened is one that another tab is still writing to. */
  #isSourceInUse = false;
  /** @type {string | undefined} The id of this tab's save from before a reload, which the next save replaces. */
  #replacedId;
  /** @type {Status | undefined} What is on the board now. */
  #status;
  /** @type {Status | undefined} What was on the board at the last save. */
  #savedStatus;
  /** @type {Uint8Array | undefined} The engine's last record, whether or not storage took it. */
  #record;
  /** When the last save ended, and how long it took, in milliseconds. */
  #lastSave = { end: Number.NEGATIVE_INFINITY, duration: 0 };
  /** @type {Promise<void> | undefined} The save in progress. */
  #writing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isFailing = false;
  #isPruned = false;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#startNewSave();
  }

  /** The id of the save that this tab writes to. */
  get id() {
    return this.#id;
  }

  /**
   * Opens this tab's last save, or else the newest autosave.
   * @returns {Promise<boolean>} whether there was one, and it opened
   */
  async restore() {
    /** @type {Uint8Array | undefined} */
    let record;
    try {
      const labels = await listSaves();
      const remembered = rememberedSave();
      const lastShown = labels.find(({ id }) => id === remembered || BORROWED_PREFIX + id === remembered);
      const label = lastShown ?? labels.find(({ named }) => !named);
      if (!label) return false;

      claimSave("shows", label.id);
      record = await readRecord(label.id);
      await this.#engine.restore(record);
      this.#record = record;
      if (label.id === remembered) this.#replacedId = remembered;
      else rememberSave(BORROWED_PREFIX + label.id);
      const claims = await countClaims();
      this.#isSourceInUse = Boolean(claims?.("writes", label.id));
      return true;
    } catch (error) {
      showError(error, "Your last board could not be opened", record && offerRecord(record));
      return false;
    }
  }

  /**
   * Saves from now on.
   * @param {boolean} canReopen Whether the first board can be had again, so that merely looking at it adds no save.
   */
  start(canReopen) {
    // Recovery needs a record even of a board that is never saved. A failure here is a death, which it reports.
    if (!this.#record) this.#fetchRecord().catch(() => {});
    let countsAsSaved = canReopen && !this.#isSourceInUse;
    this.#engine.watch((status) => {
      if (countsAsSaved) this.#savedStatus = status;
      countsAsSaved = false;
      this.#status = status;
      this.#saveIfDue();
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#saveIfDue({ isUrgent: true });
    });
    addEventListener("beforeunload", (event) => {
      if (this.#isFailing && this.#hasUnsavedChanges()) event.preventDefault();
    });
  }

  /** Leaves the board as it is now among the saves, and goes on in a new save. Call it before opening something else. */
  async branch() {
    await this.#writing;
    this.#saveIfDue({ isUrgent: true });
    await this.#writing;
    this.#startNewSave();
  }

  /**
   * Leaves the save as the engine that has died last wrote it, and goes on in a new one.
   * @returns {Uint8Array | undefined} that engine's last record
   */
  abandon() {
    this.#status = undefined;
    this.#savedStatus = undefined;
    this.#startNewSave();
    return this.#record;
  }

  #startNewSave() {
    this.#releaseClaim();
    this.#id = newSaveId();
    this.#releaseClaim = claimSave("writes", this.#id);
    this.#replacedId = undefined;
    this.#isPruned = false;
  }

  async #fetchRecord() {
    const record = await this.#engine.ask({ record: "autosave" }, "record");
    this.#record = record.bytes;
    return record;
  }

  #hasUnsavedChanges() {
    const now = this.#status;
    const saved = this.#savedStatus;
    return now?.changeCount !== saved?.changeCount || now?.generation !== saved?.generation;
  }

  /**
   * The milliseconds that must pass between the last save and the next.
   * @param {Status} status
   */
  #interval(status) {
    const isPlayAlone = status.playing && status.changeCount === this.#savedStatus?.changeCount;
    let least = isPlayAlone ? MIN_INTERVAL_MS.play : MIN_INTERVAL_MS.command;
    if (this.#isFailing) least = MIN_INTERVAL_MS.failing;
    const factor = status.playing ? PAUSE_FACTOR.playing : PAUSE_FACTOR.paused;
    return Math.max(least, factor * this.#lastSave.duration);
  }

  /** Saves any changes now, or sets a timer for when the interval has passed. An urgent save does not wait for that. */
  #saveIfDue({ isUrgent = false } = {}) {
    const isSaved = !this.#writing && !this.#hasUnsavedChanges();
    setText(byId("autosaved"), `This board is ${isSaved ? "saved" : "not saved yet"}.`);
    const status = this.#status;
    if (!status || this.#writing || isSaved) return;

    const start = performance.now();
    const wait = this.#lastSave.end + this.#interval(status) - start;
    clearTimeout(this.#timer);
    if (wait > 0 && !isUrgent) {
      this.#timer = setTimeout(() => this.#saveIfDue(), wait);
      return;
    }
    this.#writing = this.#save(status).then(() => {
      const end = performance.now();
      this.#lastSave = { end, duration: end - start };
      this.#writing = undefined;
      this.#saveIfDue();
    });
  }

  /** @param {Status} status */
  async #save(status) {
    const replacesEditedBoard = this.#savedStatus?.isEdited && !status.isEdited;
    if (replacesEditedBoard && !this.#isFailing) this.#startNewSave();
    const id = this.#id;
    const isAbandoned = () => id !== this.#id;
    try {
      const label = newLabel(status, { id, named: false, name: status.title ?? "Untitled" });
      const record = await this.#fetchRecord();
      // Another board has taken this one's place since the status was sent. Its own status will have it saved.
      if (record.board.id !== status.board.id) return;
      await writeSave(label, record.bytes);
      if (isAbandoned()) return;
      rememberSave(id);
      // From now on a reload must come back here, and not to what the address named.
      if (this.#savedStatus && (location.search || location.hash)) history.replaceState(null, "", location.pathname);
      this.#savedStatus = status;
      this.#isFailing = false;
      if (!this.#isPruned) await this.#prune();
    } catch (error) {
      if (isAbandoned()) return;
      setText(byId("unsaved-text"), `Your work is not being saved: ${causeOf(error)}`);
      this.#isFailing = true;
    }
    byId("unsaved").hidden = !this.#isFailing;
  }

  /** Deletes the oldest autosaves, and the one that this tab's new save replaces, unless another tab has a use for them. */
  async #prune() {
    this.#isPruned = true;
    const claims = await countClaims();
    const replacedId = this.#replacedId;
    const autosaves = (await listSaves()).filter(({ named }) => !named);
    const candidates = autosaves.slice(MAX_AUTOSAVES).map(({ id }) => id);
    // A duplicated tab inherits the save of one that is still open, so it is safe to delete only if claims are known.
    if (claims && replacedId) candidates.push(replacedId);

    /** @param {string} id */
    const isUnused = (id) => {
      if (!claims) return true;
      const ownClaims = id === replacedId ? 1 : 0;
      return claims("writes", id) === 0 && claims("shows", id) <= ownClaims;
    };
    await deleteSaves(candidates.filter(isUnused));
  }
}

/**
 * Why a save failed, as the end of a sentence.
 * @param {unknown} error
 */
function causeOf(error) {
  if (!(error instanceof Error)) return "";
  if (error.name === "QuotaExceededError") return "the browser's storage is full";
  return error.message || error.name;
}

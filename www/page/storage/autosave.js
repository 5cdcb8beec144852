// Decides when the board is saved, and says whether it is. Where each board goes is the keeper's job.

/** @import { Status } from "../../gliderport.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Offer } from "../ui/toast.js" */
/** @import { Keeper } from "./keeper.js" */
import { causeOf } from "../../shared/cause.js";
import { byId, setText } from "../../shared/dom.js";
import { download } from "../ui/download.js";
import { showError } from "../ui/toast.js";
import { listSaves, readSave } from "./database.js";
import { rememberedSave, rememberSave, watchSaves } from "./tabs.js";

/**
 * The least milliseconds from one save to the next: after a command, for play alone, before the slow save of a large
 * generation, and while saving fails.
 */
const MIN_INTERVAL_MS = { command: 30, play: 1000, completing: 1500, failing: 3000 };
/**
 * The pause after a save is at least this many times as long as the save took. So saving takes at most a tenth of the
 * time that play could have, and half of the time otherwise. Play alone can be played again, and a slow save of it costs
 * frames, so it waits longer.
 */
const PAUSE_FACTOR = { playAlone: 50, playing: 10, paused: 1 };
/** Where a save takes more milliseconds than this, a change could be lost with the tab, so closing it asks first. */
const SLOW_SAVE_MS = 1000;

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
  #keeper;
  /** @type {Status | undefined} What is on the board now. */
  #status;
  /** @type {Status | undefined} What was on the board at the last save. */
  #savedStatus;
  /** Whether the save must be written though the board has not changed. */
  #needsWriting = false;
  /** Whether the last save left a large generation to be replayed. It is stored too once the board is at rest. */
  #lacksGeneration = false;
  /** When the last save ended and how long it took, in milliseconds, and the identity of its board. */
  #lastSave = { end: Number.NEGATIVE_INFINITY, duration: 0, boardId: "" };
  /** @type {Promise<void> | undefined} The save in progress. */
  #writing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isFailing = false;

  /**
   * @param {Engine} engine
   * @param {Keeper} keeper
   */
  constructor(engine, keeper) {
    this.#engine = engine;
    this.#keeper = keeper;
  }

  /** The id of the save of the board on show. */
  get id() {
    return this.#keeper.save?.id;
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
      const lastShown = labels.find(({ id }) => id === rememberedSave());
      const label = lastShown ?? labels.find(({ named, deleted }) => !named && !deleted);
      if (!label) return false;

      const stored = await readSave(label.id);
      record = stored.record;
      const save = await this.#keeper.open(stored);
      const isOwn = await save.hold();
      rememberSave(label.id);
      this.#needsWriting = !isOwn || label.deleted !== undefined;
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
    if (!this.#keeper.record) this.#keeper.fetchRecord("autosave").catch(() => {});
    let countsAsSaved = canReopen;
    this.#engine.watch((status) => {
      // A lesson's board is not saved, and the visitor's own does not change meanwhile.
      if (countsAsSaved && !status.lesson) this.#savedStatus = status;
      countsAsSaved = false;
      if (status.lesson) return;
      this.#status = status;
      this.#saveIfDue();
    });
    watchSaves(() => this.#writeAgainIfNeeded());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#saveIfDue({ isUrgent: true });
      this.#writeAgainIfNeeded();
    });
    addEventListener("beforeunload", (event) => {
      const hasUnsavedCommand = this.#status?.changeCount !== this.#savedStatus?.changeCount;
      const isLate = hasUnsavedCommand && this.#expectedDuration() > SLOW_SAVE_MS;
      if (this.#isFailing || isLate) event.preventDefault();
    });
  }

  /** Brings storage up to date now, as far as it can be. */
  async flush() {
    await this.#writing;
    await this.#writeAgainIfNeeded();
    if (this.#hasChanges()) this.#saveIfDue({ isUrgent: true });
    await this.#writing;
  }

  /**
   * Puts a save on the board.
   * @param {string} id
   */
  async open(id) {
    await this.flush();
    await this.#keeper.open(await readSave(id));
  }

  /**
   * Keeps a copy of the board under a name.
   * @param {string} name
   */
  async keepCopy(name) {
    await this.#keeper.writeNamed(name);
    this.#needsWriting = true;
    await this.flush();
  }

  /** Waits for the first status of the engine that replaces one that has died. */
  suspend() {
    this.#status = undefined;
    this.#savedStatus = undefined;
  }

  async #writeAgainIfNeeded() {
    // If storage cannot be read, the next write will say why.
    const isNeeded = await this.#keeper.save?.needsWritingAgain().catch(() => false);
    if (!isNeeded) return;
    this.#needsWriting = true;
    this.#saveIfDue();
  }

  #hasChanges() {
    const now = this.#status;
    const saved = this.#savedStatus;
    return this.#needsWriting || now?.changeCount !== saved?.changeCount || now?.generation !== saved?.generation;
  }

  /**
   * The milliseconds that must pass between the last save and the next.
   * @param {Status} status
   */
  #interval(status) {
    const isPlayAlone = status.playing && status.changeCount === this.#savedStatus?.changeCount;
    let least = isPlayAlone ? MIN_INTERVAL_MS.play : MIN_INTERVAL_MS.command;
    if (!this.#hasChanges()) least = MIN_INTERVAL_MS.completing;
    if (this.#isFailing) least = MIN_INTERVAL_MS.failing;
    let factor = status.playing ? PAUSE_FACTOR.playing : PAUSE_FACTOR.paused;
    if (isPlayAlone) factor = PAUSE_FACTOR.playAlone;
    return Math.max(least, factor * this.#expectedDuration());
  }

  /** The milliseconds that the next save is likely to take. The last one tells nothing if it was of another board. */
  #expectedDuration() {
    return this.#status?.board.id === this.#lastSave.boardId ? this.#lastSave.duration : 0;
  }

  /** Saves any changes now, or sets a timer for when the interval has passed. An urgent save does not wait for that. */
  #saveIfDue({ isUrgent = false } = {}) {
    const status = this.#status;
    const canComplete = this.#lacksGeneration && !status?.playing && !status?.jump;
    const isSaved = !this.#writing && !this.#hasChanges() && !canComplete;
    setText(byId("autosaved"), `This board is ${isSaved ? "saved" : "not saved yet"}.`);
    if (!status || this.#writing || isSaved) return;

    const start = performance.now();
    const wait = this.#lastSave.end + this.#interval(status) - start;
    clearTimeout(this.#timer);
    if (wait > 0 && !isUrgent) {
      this.#timer = setTimeout(() => this.#saveIfDue(), wait);
      return;
    }
    const saving = this.#hasChanges() ? this.#save(status) : this.#complete();
    this.#writing = saving.then(() => {
      const end = performance.now();
      const boardId = status.board.id;
      // A board's first save also writes the board that it replaced.
      const duration = boardId === this.#lastSave.boardId ? end - start : 0;
      this.#lastSave = { end, duration, boardId };
      this.#writing = undefined;
      this.#saveIfDue();
    });
  }

  /** @param {Status} status */
  async #save(status) {
    this.#needsWriting = false;
    try {
      const record = await this.#keeper.writeAll("autosave");
      // From now on a reload must come back here, and not to what the address named.
      const namesBoard = !this.#engine.status?.lesson && (location.search || location.hash);
      if (this.#savedStatus && namesBoard) history.replaceState(null, "", location.pathname);
      // The engine may have died meanwhile.
      if (this.#status) this.#savedStatus = status;
      this.#lacksGeneration = record.needsReplay;
      this.#isFailing = false;
    } catch (error) {
      this.#needsWriting = true;
      // The engine has died, which is reported by itself.
      if (!this.#status) return;
      setText(byId("unsaved-text"), `Your work is not being saved: ${causeOf(error)}`);
      this.#isFailing = true;
    }
    byId("unsaved").hidden = !this.#isFailing;
  }

  /** Stores a large generation, which takes seconds. If that fails the save is whole all the same, but slow to open. */
  async #complete() {
    this.#lacksGeneration = false;
    await this.#keeper.writeAll("save").catch(() => {});
  }
}

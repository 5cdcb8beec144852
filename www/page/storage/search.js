// The search that Discover shows: it is read from storage, run in workers, and written back as it goes.
//
// Each rule and symmetry has one stored search. Only the tab that holds its lock runs or replaces it, and that tab first
// reads it again, since another may have changed it.

import init, { InternalDiscovery } from "../../lab/lab.js";
import { causeOf } from "../../shared/cause.js";
import { startWorkers } from "../engine/search-workers.js";
import { showNews } from "../ui/toast.js";
import { readLatestSearch, readSearch, writeSearch } from "./database.js";
import { rememberedSearch, rememberSearch, takeLock } from "./tabs.js";

const LOCK_PREFIX = "searches ";
/** A running search is stored this often, in milliseconds. */
const SAVE_MS = 2000;
/** A large report is stored less often, so that writing it takes at most one part in this many of the page's time. */
const REST_PER_SAVE = 50;
/** A root is made of this many random bytes. */
const ROOT_BYTES = 12;

/**
 * @param {string} rule
 * @param {string} symmetry
 */
function newDiscovery(rule, symmetry) {
  return new InternalDiscovery(rule, symmetry, crypto.getRandomValues(new Uint8Array(ROOT_BYTES)));
}

/** @param {InternalDiscovery} discovery */
function nameOf(discovery) {
  const { rule, symmetry } = discovery.recipe();
  return `${rule} ${symmetry}`;
}

/**
 * The stored search that has a name, or without a name the latest. It rejects if that cannot be read.
 * @param {string} [name]
 */
async function storedDiscovery(name) {
  const report = await (name === undefined ? readLatestSearch() : readSearch(name));
  return report === undefined ? undefined : InternalDiscovery.resumed(report);
}

/** What is shown in place of a search that cannot be read is new. Starting it says why. */
const noDiscovery = () => undefined;

export class Search {
  #discovery;
  /** @type {(() => Promise<unknown>) | undefined} While the search runs, this ends it. */
  #end;
  /** @type {Promise<unknown>} Each action waits for the one before, so that quick clicks cannot overtake each other. */
  #queue = Promise.resolve();
  /** Whether the search on show has finds that storage lacks. */
  #isUnsaved = false;
  /** Whether the stored search could not be read, and so must not be written over. */
  #isStoredUnreadable = false;
  /** It is called when the search starts, stops or is replaced. */
  onChange = () => {};

  /** The search that this tab was running, or else the last one of this browser, or else a new one of Life. */
  static async load() {
    await init();
    const stored = await storedDiscovery(rememberedSearch()).catch(noDiscovery);
    return new Search(stored ?? newDiscovery("B3/S23", "C1"));
  }

  /** @param {InternalDiscovery} discovery */
  constructor(discovery) {
    this.#discovery = discovery;
    document.addEventListener("visibilitychange", () => this.isRunning && this.#save());
  }

  /** It is valid only until the next change. */
  get discovery() {
    return this.#discovery;
  }

  get isRunning() {
    return this.#end !== undefined;
  }

  start() {
    return this.#inTurn(async () => {
      if (this.isRunning) return;
      rememberSearch(undefined);
      const release = await this.#lock();
      try {
        await this.#catchUp();
        // Reading the report anew forgets the batches that were left.
        this.#replace(InternalDiscovery.resumed(this.#discovery.report()));
        this.#run(release);
      } catch (error) {
        await release();
        throw error;
      }
    });
  }

  stop() {
    return this.#inTurn(async () => this.#end?.());
  }

  /**
   * Goes over to the search of another rule or symmetry. It rejects if there can be none.
   * @param {string} rule
   * @param {string} symmetry
   */
  choose(rule, symmetry) {
    return this.#inTurn(async () => {
      const fresh = newDiscovery(rule, symmetry);
      if (nameOf(fresh) === nameOf(this.#discovery)) return;
      await this.#end?.();
      this.#replace((await storedDiscovery(nameOf(fresh)).catch(noDiscovery)) ?? fresh);
      this.#isUnsaved = false;
    });
  }

  /**
   * Begins again with a new root.
   * @returns {Promise<string>} the report that is given up
   */
  clear() {
    return this.#inTurn(async () => {
      await this.#end?.();
      const { rule, symmetry } = this.#discovery.recipe();
      const fresh = newDiscovery(rule, symmetry);
      const release = await this.#lock();
      try {
        await this.#catchUp();
        const report = this.#discovery.report();
        this.#replace(fresh);
        await this.#save();
        return report;
      } finally {
        await release();
      }
    });
  }

  /**
   * Takes back `clear`. It rejects if the search that began then has found anything.
   * @param {string} report
   */
  restore(report) {
    return this.#inTurn(async () => {
      await this.#end?.();
      const discovery = InternalDiscovery.resumed(report);
      const release = await this.#lock(discovery);
      try {
        const stored = await this.#readStored(discovery);
        if (stored && stored.soups() > 0) throw new Error("the new search has finds of its own by now");
        this.#replace(discovery);
        await this.#save();
      } finally {
        await release();
      }
    });
  }

  /**
   * @template T
   * @param {() => Promise<T>} action
   */
  #inTurn(action) {
    const done = this.#queue.then(action).finally(() => this.onChange());
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Goes over to the stored search, unless the one on show has finds that only it has. */
  async #catchUp() {
    const stored = await this.#readStored(this.#discovery);
    if (stored && (!this.#isUnsaved || stored.soups() > this.#discovery.soups())) this.#replace(stored);
  }

  /** @param {InternalDiscovery} discovery The stored search of its rule and symmetry is wanted. */
  async #readStored(discovery) {
    try {
      const stored = await storedDiscovery(nameOf(discovery));
      this.#isStoredUnreadable = false;
      return stored;
    } catch {
      this.#isStoredUnreadable = true;
      return undefined;
    }
  }

  async #lock(discovery = this.#discovery) {
    const release = await takeLock(LOCK_PREFIX + nameOf(discovery));
    if (!release) throw new Error("this search is running in another tab");
    return release;
  }

  /** @param {InternalDiscovery} discovery */
  #replace(discovery) {
    this.#discovery.free();
    this.#discovery = discovery;
  }

  /** @param {() => Promise<unknown>} release Lets go of the lock. */
  #run(release) {
    const endWorkers = startWorkers(this.#discovery, (error) => {
      if (error) showNews(`Discover has stopped: ${error.message}`);
      this.stop();
    });
    const saveAndRest = () => {
      const started = performance.now();
      this.#save();
      timer = setTimeout(saveAndRest, Math.max(SAVE_MS, REST_PER_SAVE * (performance.now() - started)));
    };
    let timer = setTimeout(saveAndRest);
    rememberSearch(nameOf(this.#discovery));
    this.#end = async () => {
      this.#end = undefined;
      endWorkers();
      clearTimeout(timer);
      rememberSearch(undefined);
      await this.#save();
      await release();
    };
  }

  async #save() {
    try {
      if (this.#isStoredUnreadable) throw new Error("the earlier ones cannot be read, and stay as they are");
      await writeSearch(nameOf(this.#discovery), this.#discovery.report());
      this.#isUnsaved = false;
    } catch (error) {
      const cause = causeOf(error);
      if (!this.#isUnsaved) showNews(`The finds are not being kept (${cause}). Save the report to keep them.`);
      this.#isUnsaved = true;
    }
  }
}

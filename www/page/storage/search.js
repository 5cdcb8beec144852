// The search that Discover shows: it is read from storage, run in workers, and written back as it goes.
//
// Each rule and symmetry has one stored search. Only the tab that holds its lock runs or replaces it.

import init, { InternalDiscovery } from "../../lab/lab.js";
import { startWorkers } from "../engine/search-workers.js";
import { showError, showNews } from "../ui/toast.js";
import { readSearch, writeSearch } from "./database.js";
import { rememberSearching, takeLock } from "./tabs.js";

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
 * The stored search that has a name, or without a name the latest.
 * @param {string} [name]
 */
async function storedDiscovery(name) {
  try {
    const report = await readSearch(name);
    return report === undefined ? undefined : InternalDiscovery.resumed(report);
  } catch (error) {
    showError(error, "Could not read the earlier finds");
    return undefined;
  }
}

export class Search {
  #discovery;
  /** @type {(() => Promise<unknown>) | undefined} While the search runs, this ends it. */
  #end;
  /** Each action waits for the one before, so that quick clicks cannot overtake each other. */
  #queue = Promise.resolve();
  #hasFailedToSave = false;
  /** It is called when the search starts, stops or is replaced. */
  onChange = () => {};

  /** The search that was last run in this browser, or else a new one of Life. */
  static async load() {
    await init();
    return new Search((await storedDiscovery()) ?? newDiscovery("B3/S23", "C1"));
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
      const release = await this.#lock();
      // Another tab may have gone further meanwhile. Reading the report anew also forgets the batches that were left.
      const stored = await storedDiscovery(nameOf(this.#discovery));
      const isStoredAhead = stored !== undefined && stored.soups() > this.#discovery.soups();
      this.#replace(InternalDiscovery.resumed((isStoredAhead ? stored : this.#discovery).report()));
      stored?.free();
      this.#run(release);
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
      this.#replace((await storedDiscovery(nameOf(fresh))) ?? fresh);
    });
  }

  /**
   * Puts an earlier report in the place of the stored search of its rule and symmetry. Without one, the search on show
   * begins again with a new root.
   * @param {string} [report]
   */
  reset(report) {
    return this.#inTurn(async () => {
      await this.#end?.();
      const { rule, symmetry } = this.#discovery.recipe();
      const discovery = report === undefined ? newDiscovery(rule, symmetry) : InternalDiscovery.resumed(report);
      const release = await this.#lock(discovery);
      this.#replace(discovery);
      await this.#save();
      await release();
    });
  }

  /** @param {() => Promise<unknown>} action */
  #inTurn(action) {
    const done = this.#queue.then(action).finally(() => this.onChange());
    this.#queue = done.then(
      () => {},
      () => {},
    );
    return done;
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
    rememberSearching(true);
    this.#end = async () => {
      this.#end = undefined;
      endWorkers();
      clearTimeout(timer);
      rememberSearching(false);
      await this.#save();
      await release();
    };
  }

  async #save() {
    try {
      await writeSearch(nameOf(this.#discovery), this.#discovery.report());
      this.#hasFailedToSave = false;
    } catch {
      if (!this.#hasFailedToSave)
        showNews("This browser does not keep Discover's finds. Save the report to keep them.");
      this.#hasFailedToSave = true;
    }
  }
}

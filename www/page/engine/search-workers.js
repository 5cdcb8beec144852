// Keeps some workers busy with the batches of a search, and hands their reports in.

/** @import { InternalDiscovery } from "../../lab/lab.js" */
/** @import { FromSearcher, ToSearcher } from "./messages.js" */

/** One core is left to the board, and at most this many are used. */
const MOST_WORKERS = 8;

/**
 * @param {InternalDiscovery} discovery No batch of it may be out.
 * @param {(error?: Error) => void} onEnd It is called if a worker fails, or if the search gives up by itself.
 * @returns {() => void} ends the workers at once. The batches that they had are then never handed in.
 */
export function startWorkers(discovery, onEnd) {
  const count = Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1 || 1));
  const recipe = discovery.recipe();
  const workers = Array.from(
    { length: count },
    () => new Worker(new URL("../search-worker.js", import.meta.url), { type: "module" }),
  );

  /**
   * @param {Worker} worker
   * @param {number} mostSoups
   */
  function sendBatch(worker, mostSoups) {
    const batch = discovery.claim(mostSoups);
    if (batch) worker.postMessage(/** @satisfies {ToSearcher} */ ({ recipe, batch }));
    else onEnd();
  }

  for (const worker of workers) {
    worker.onerror = () => onEnd(new Error("its script could not be loaded"));
    worker.onmessage = (/** @type {MessageEvent<FromSearcher>} */ { data }) => {
      if ("refusal" in data) return onEnd(new Error(data.refusal));
      discovery.handIn(data.report);
      sendBatch(worker, data.batchSize);
    };
    sendBatch(worker, 1);
  }
  return () => {
    for (const worker of workers) {
      worker.onmessage = null;
      worker.terminate();
    }
  };
}

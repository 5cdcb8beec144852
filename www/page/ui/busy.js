// Shows that something the user asked for has yet to reach the board.

import { byId } from "../../shared/dom.js";

/** The number of things that have yet to reach the board. */
let pending = 0;

/** @param {number} change */
function addPending(change) {
  pending += change;
  byId("counts").setAttribute("aria-busy", String(pending > 0));
}

/** @param {Promise<unknown>} work */
export function busyUntil(work) {
  addPending(1);
  const done = () => addPending(-1);
  work.then(done, done);
}

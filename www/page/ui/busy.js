// Shows that something the user asked for has yet to reach the board.

import { byId } from "../../shared/dom.js";

let pending = 0;

/** @param {number} change */
function count(change) {
  pending += change;
  byId("counts").setAttribute("aria-busy", String(pending > 0));
}

/** @param {Promise<unknown>} work */
export function busyUntil(work) {
  count(1);
  const done = () => count(-1);
  work.then(done, done);
}

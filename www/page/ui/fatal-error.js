// The last resort, for when the page cannot run at all.

import { byId } from "../../shared/dom.js";

/**
 * Replaces the controls with a message.
 * @param {string} message
 */
export function showFatalError(message) {
  byId("fatal").textContent = message;
  byId("fatal").hidden = false;
  byId("top").hidden = true;
  byId("bottom").hidden = true;
}

// What happens when the engine dies: a new one takes over, from the last board that was saved.

/** @import { Page } from "./page.js" */
import { byId } from "./dom.js";
import { offerRecord } from "./saving.js";
import { complain } from "./toast.js";

/**
 * Replaces the controls with a message.
 * @param {string} message
 */
export function giveUp(message) {
  Object.assign(byId("fatal"), { hidden: false, textContent: message });
  for (const id of ["top", "bottom"]) byId(id).hidden = true;
}

export class Recovery {
  #page;
  /** Since the user's last command. At two, it is the saved board itself that kills the engine. */
  #deaths = 0;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  userActed() {
    this.#deaths = 0;
  }

  /**
   * @param {string} cause
   * @param {boolean} hadStarted
   */
  async died(cause, hadStarted) {
    this.#deaths++;
    if (!hadStarted || this.#deaths > 2) return giveUp(`The engine cannot run (${cause}). Please reload the page.`);
    const record = this.#page.autosave.abandon();
    this.#page.restartEngine();
    // The page was still opening its first board, and says itself that it could not.
    if (!record) return;
    const isRestored = this.#deaths === 1 && (await this.#page.restore(record).then(Boolean, () => false));
    const stopped = `The engine stopped (${cause}) and was restarted`;
    if (isRestored) complain(`${stopped} from the last saved board.`);
    else complain(`${stopped}, but the last saved board could not be opened.`, undefined, offerRecord(record));
  }
}

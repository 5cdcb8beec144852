// What happens when the engine dies: a new one takes over, from the last board that was saved.

/** @import { Page } from "../core/page.js" */
import { byId } from "../../shared/dom.js";
import { offerRecord } from "../files/save.js";
import { complain } from "../ui/toast.js";

/** If so many engines die on the saved board while the user does nothing, it is the board that kills them. */
const ATTEMPTS = 3;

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
  /** Since the user last did something. */
  #deaths = 0;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    const forget = () => {
      this.#deaths = 0;
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, forget, { capture: true });
  }

  /**
   * @param {string} cause
   * @param {boolean} hadStarted
   */
  async died(cause, hadStarted) {
    this.#deaths++;
    if (!hadStarted || this.#deaths > ATTEMPTS + 2)
      return giveUp(`The engine cannot run (${cause}). Please reload the page.`);
    const record = this.#page.autosave.abandon();
    this.#page.restartEngine();
    // The page was still opening its first board, and says itself that it could not.
    if (!record) return;
    const isRestored = this.#deaths <= ATTEMPTS && (await this.#page.restore(record).then(Boolean, () => false));
    const stopped = `The engine stopped (${cause}) and was restarted`;
    if (isRestored) complain(`${stopped} from the last saved board.`);
    else complain(`${stopped}, but it cannot run the last saved board.`, undefined, offerRecord(record));
  }
}

// Opens the soup of a find on the board, points the object out, and replays how it formed.

/** @import { Page } from "../core/page.js" */
/** @import { OriginRef } from "../../gliderport.js" */
/** @import { Find, Location } from "../../lab/lab.js" */
import { make } from "../../shared/dom.js";
import { formatCount } from "../../shared/numbers.js";
import { Lab } from "../engine/lab.js";
import { busyUntil } from "../ui/busy.js";
import { ModeNotice } from "../ui/mode.js";
import { showError } from "../ui/toast.js";

/** The replay starts this many generations before the object has formed. */
const RUN_UP = 75;

export class FindOnBoard {
  #page;
  #lab = new Lab();
  #notice = new ModeNotice("find-mode", () => this.#goBack(), "Back");
  #watchButton = make("button", { type: "button", onclick: () => this.#watch() });
  /** @type {{ origin: OriginRef, location?: Location } | undefined} The soup on the board, and where its object is. */
  #shown;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.#notice.addButton(this.#watchButton);
    page.engine.watchValue(
      (status) => status.origin,
      (origin) => {
        if (this.#shown && JSON.stringify(origin) !== JSON.stringify(this.#shown.origin)) this.#forget();
      },
    );
  }

  /**
   * @param {Find} find
   * @param {Uint8Array} soup The file of its soup.
   */
  show(find, soup) {
    busyUntil(this.#open(find, soup).catch((error) => showError(error, "Could not show the find")));
  }

  /**
   * @param {Find} find
   * @param {Uint8Array} soup
   */
  async #open(find, soup) {
    const { engine, panels, board } = this.#page;
    this.#forget();
    panels.closeIfOpen("discover");
    board.canvas.focus();
    if (!(await engine.send({ open: soup }))) return;
    const { pattern } = await engine.ask({ analysisInput: "marked" }, "analysisInput");
    const { origin } = pattern;
    this.#shown = { origin };
    const offerToRun = () => this.#offer(find.title, "Watch it run");
    if (find.kind === "soup") return offerToRun();

    this.#offer(`Looking for the ${find.title.toLowerCase()}…`);
    const report = await this.#lab.run({ locate: find.key }, pattern).catch((error) => {
      offerToRun();
      throw error;
    });
    if (!report) return;
    if (typeof report.outcome !== "object" || !("located" in report.outcome)) return offerToRun();
    const location = report.outcome.located;
    this.#shown = { origin, location };
    this.#offer(`${find.title}, from generation ${formatCount(location.formed)}`, "Watch it form");
    await engine.send({ highlight: { origin, cells: location.inAsh, fits: true } });
  }

  /**
   * @param {string} text
   * @param {string} [action] The name of the button that plays the soup, if there is one.
   */
  #offer(text, action) {
    this.#notice.set(text);
    this.#watchButton.hidden = !action;
    this.#watchButton.textContent = action ?? "";
  }

  async #watch() {
    if (!this.#shown) return;
    const { engine } = this.#page;
    const { origin, location } = this.#shown;
    if (location) {
      await engine.send({ highlight: { origin, cells: location.newBorn, fits: true } });
      await engine.send({ goTo: String(Math.max(0, Number(location.formed) - RUN_UP)) });
    } else {
      await engine.send({ goTo: "0" });
      if (!engine.status?.keepsInView) await engine.send("toggleKeepInView");
    }
    await engine.send("togglePlay");
  }

  #forget() {
    this.#shown = undefined;
    this.#lab.cancel();
    this.#notice.set(undefined);
  }

  #goBack() {
    this.#forget();
    this.#page.engine.configure({ highlight: undefined });
    this.#page.panels.open("discover");
  }
}

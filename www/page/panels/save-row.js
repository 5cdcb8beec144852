// One save in the list of My boards. Its buttons keep their places and their elements, whatever becomes of the save.

/** @import { Thumbnail } from "../../gliderport.js" */
/** @import { Label } from "../storage/label.js" */
import { make, setText } from "../../shared/dom.js";
import { counted, formatCount } from "../../shared/numbers.js";
import { thumbnailOf } from "./thumbnail.js";

/** @typedef {"here" | "elsewhere" | undefined} Place The tab in which a save is open. */

/**
 * @typedef {object} Actions
 * @property {(label: Label) => unknown} open
 * @property {(label: Label) => unknown} discard
 * @property {(label: Label) => unknown} putBack
 * @property {(label: Label) => Promise<Thumbnail>} picture Draws a save whose label has no picture.
 */

const PLACES = { here: "Open here", elsewhere: "Open in another tab" };
const NO_PICTURE = { width: 1, height: 1, entries: new Uint8Array(1) };

export class SaveRow {
  element;
  #actions;
  #label;
  #picture = thumbnailOf(NO_PICTURE);
  /** @type {number | undefined} The time of the label that the picture is of. */
  #pictureTime;
  #name = make("b", {});
  #when = make("small", {});
  #facts = make("small", {});
  #first = make("button", { type: "button", className: "outlined" });
  #delete = make("button", { type: "button", className: "outlined" }, "Delete");

  /**
   * @param {Label} label
   * @param {Actions} actions
   */
  constructor(label, actions) {
    this.#actions = actions;
    this.#label = label;
    this.#first.addEventListener("click", () => (this.#label.deleted ? actions.putBack : actions.open)(this.#label));
    this.#delete.addEventListener("click", () => {
      actions.discard(this.#label);
      // This button is about to go, and the other will put the save back.
      this.#first.focus();
    });
    const text = make("div", {}, this.#name, this.#when, this.#facts);
    const buttons = make("div", { className: "actions" }, this.#first, this.#delete);
    this.element = make("li", {}, this.#picture, text, buttons);
  }

  /**
   * @param {Label} label
   * @param {Place} place
   */
  show(label, place) {
    this.#label = label;
    const isDeleted = label.deleted !== undefined;
    const when = new Date(label.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    setText(this.#name, label.name.trim() || "Untitled");
    setText(this.#when, isDeleted ? "Deleted" : place ? PLACES[place] : when);
    setText(this.#facts, factsOf(label));
    setText(this.#first, isDeleted ? "Put back" : "Open");
    for (const button of [this.#first, this.#delete]) {
      button.setAttribute("aria-label", `${button.textContent} ${this.#name.textContent}`);
    }
    this.element.classList.toggle("deleted", isDeleted);
    this.element.setAttribute("aria-current", String(place === "here"));
    if (label.time !== this.#pictureTime) this.#showPicture(label);
  }

  /** @param {Label} label */
  async #showPicture(label) {
    this.#pictureTime = label.time;
    // A record that cannot be read says why when it is opened.
    const thumbnail = label.thumbnail ?? (await this.#actions.picture(label).catch(() => NO_PICTURE));
    if (label.time !== this.#pictureTime) return;
    const picture = thumbnailOf(thumbnail);
    this.#picture.replaceWith(picture);
    this.#picture = picture;
  }
}

/** @param {Label} label */
function factsOf({ generation, population }) {
  const age = `Generation ${formatCount(generation)}`;
  if (!population) return age;
  return `${age} · ${counted(population, "cell")}`;
}

// The notice of a mode that changes what the board does or shows. It shows while the mode is on, with the way out.

import { byId, make, setText } from "../../shared/dom.js";

/** @type {Set<ModeNotice>} The notices on show, the oldest first. */
const shown = new Set();

export class ModeNotice {
  #text = make("span", { role: "status" });
  #line;

  /**
   * @param {string} id The id of the notice's element.
   * @param {() => unknown} turnOff Ends the mode, and so must lead to `set` with no text. The notice's button and Esc call it.
   * @param {string} wayOut The button's name.
   */
  constructor(id, turnOff, wayOut = "Turn off") {
    this.turnOff = turnOff;
    this.#text.id = `${id}-text`;
    const button = make("button", { type: "button", onclick: () => turnOff() }, wayOut);
    button.setAttribute("aria-describedby", this.#text.id);
    this.#line = make("div", { id, className: "line mode", hidden: true }, this.#text, button);
    byId("lines").append(this.#line);
  }

  /** @param {HTMLButtonElement} button A further one, which goes before the way out. */
  addButton(button) {
    button.setAttribute("aria-describedby", this.#text.id);
    this.#text.after(button);
  }

  /** @param {string | undefined} text Names the mode, and says what a press does in it. There is none while it is off. */
  set(text) {
    if (text) shown.add(this);
    else shown.delete(this);
    this.#line.hidden = !text;
    setText(this.#text, text ?? "");
  }
}

/** @returns {boolean} whether a mode was on */
export function turnOffNewestMode() {
  const newest = [...shown].at(-1);
  newest?.turnOff();
  return newest !== undefined;
}

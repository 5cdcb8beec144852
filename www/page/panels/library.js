// The library: search, then open or stamp.

/** @import { Page } from "../core/page.js" */
/** @import { Command, EntryCard } from "../../gliderport.js" */
import { byId, make } from "../../shared/dom.js";
import { thumbnailOf } from "./thumbnail.js";

/** @param {Page} page */
export function setUp(page) {
  const field = byId("library-search", HTMLInputElement);

  /**
   * @param {string} verb
   * @param {string} name
   * @param {Command} command
   */
  function button(verb, name, command) {
    const use = async () => {
      if (!(await page.send(command))) return;
      page.panels.close();
      page.board.canvas.focus();
    };
    const element = make("button", { type: "button", className: "outlined", onclick: use }, verb);
    element.setAttribute("aria-label", `${verb} ${name}`);
    return element;
  }

  const card = (/** @type {EntryCard} */ { name, kind, about, credit, thumbnail }) =>
    make(
      "li",
      {},
      thumbnailOf(thumbnail),
      make(
        "div",
        {},
        make("b", {}, name),
        make("small", {}, credit ? `${kind} · ${credit}` : kind),
        make("p", {}, about),
      ),
      make(
        "div",
        { className: "actions" },
        button("Open", name, { openEntry: name }),
        button("Stamp", name, { stamp: name }),
      ),
    );

  const search = async () => {
    const entries = await page.ask({ search: field.value }, "entries");
    byId("library-list").replaceChildren(...entries.map(card));
    byId("library-none").hidden = entries.length > 0;
  };
  field.addEventListener("input", search);
  search();
}

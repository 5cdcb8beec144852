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
      if (!(await page.engine.send(command))) return;
      page.panels.closeIfOpen("library");
      page.board.canvas.focus();
    };
    const element = make("button", { type: "button", className: "outlined", onclick: use }, verb);
    element.setAttribute("aria-label", `${verb} ${name}`);
    return element;
  }

  /** @param {EntryCard} entry */
  function card({ name, kind, about, credit, thumbnail }) {
    const subtitle = credit ? `${kind} · ${credit}` : kind;
    const text = make("div", {}, make("b", {}, name), make("small", {}, subtitle), make("p", {}, about));
    const open = button("Open", name, { openEntry: name });
    const stamp = button("Stamp", name, { stamp: name });
    return make("li", {}, thumbnailOf(thumbnail), text, make("div", { className: "actions" }, open, stamp));
  }

  const search = async () => {
    const entries = await page.engine.ask({ search: field.value }, "entries");
    byId("library-list").replaceChildren(...entries.map(card));
    byId("library-none").hidden = entries.length > 0;
  };
  field.addEventListener("input", search);
  search();
}

// The library as a gallery: browse its groups or search, then open or stamp.

/** @import { Page } from "../core/page.js" */
/** @import { Command, EntryCard } from "../../gliderport.js" */
import { byId, make } from "../../shared/dom.js";
import { showFailureOf } from "../ui/toast.js";
import { thumbnailOf } from "./thumbnail.js";

/** @param {Page} page */
export async function setUp(page) {
  const field = byId("library-search", HTMLInputElement);

  /**
   * @param {string} name The button's.
   * @param {Command} command
   * @param {...(Node | string)} content
   */
  function button(name, command, ...content) {
    const use = async () => {
      if (!(await page.engine.send(command))) return;
      page.panels.closeIfOpen("library");
      page.board.canvas.focus();
    };
    const element = make("button", { type: "button", onclick: use }, ...content);
    element.setAttribute("aria-label", name);
    return element;
  }

  /** @param {EntryCard} entry */
  function card({ name, kind, about, credit, thumbnail }) {
    const open = button(`Open ${name}`, { openEntry: name }, thumbnailOf(thumbnail), make("b", {}, name));
    const stamp = button(`Stamp ${name}`, { stamp: name }, "Stamp");
    stamp.title = "Add it to the board that you have";
    const subtitle = make("small", {}, credit ? `${kind} · ${credit}` : kind);
    return make("li", {}, open, make("p", {}, about), make("div", {}, subtitle, stamp));
  }

  /** @param {EntryCard[]} entries */
  const gallery = (entries) => make("ul", { className: "gallery" }, ...entries.map(card));

  /** @param {EntryCard[]} entries Those of one group are together. */
  function showGroups(entries) {
    const jumps = [];
    const parts = [];
    for (const group of new Set(entries.map((entry) => entry.group))) {
      const heading = make("h3", { tabIndex: -1 }, group);
      const jump = () => {
        heading.scrollIntoView();
        heading.focus({ preventScroll: true });
      };
      jumps.push(make("button", { type: "button", className: "outlined", onclick: jump }, group));
      parts.push(heading, gallery(entries.filter((entry) => entry.group === group)));
    }
    byId("library-groups").replaceChildren(...jumps);
    byId("library-list").replaceChildren(...parts);
  }

  const search = async () => {
    const words = field.value.trim();
    const entries = await page.engine.ask({ search: words }, "entries");
    if (words) byId("library-list").replaceChildren(gallery(entries));
    else showGroups(entries);
    byId("library-groups").hidden = words !== "";
    byId("library-none").hidden = entries.length > 0;
  };
  await search();
  field.addEventListener("input", () => showFailureOf(search(), "Could not search"));
  // Otherwise a name that is typed at once would act as keys on the board. On a phone the keyboard would hide the gallery.
  return () => matchMedia("(pointer: fine)").matches && field.focus();
}

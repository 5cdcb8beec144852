// The panels beside the board. One is open at a time, and the board stays in use.

/** @import { Page } from "../core/page.js" */
/** @typedef {(() => unknown) | void} Opening */
import { byId, make } from "../../shared/dom.js";
import { complain } from "./toast.js";

/**
 * A panel's script is fetched when it is first opened. `setUp` may return what to do at each opening.
 * @type {Record<string, () => Promise<{ setUp: (page: Page) => Opening | Promise<Opening> }>>}
 */
const SCRIPTS = {
  about: () => import("../panels/about.js"),
  files: () => import("../panels/files.js"),
  go: () => import("../panels/go.js"),
  graph: () => import("../panels/graph.js"),
  help: () => import("../panels/help.js"),
  identify: () => import("../panels/identify.js"),
  library: () => import("../panels/library.js"),
  pictures: () => import("../panels/pictures.js"),
  saves: () => import("../panels/saves.js"),
  selection: () => import("../panels/selection.js"),
  why: () => import("../panels/why.js"),
  world: () => import("../panels/world.js"),
};

export class Panels {
  #page;
  /** @type {Map<string, Promise<Opening>>} */
  #loaded = new Map();
  /** @type {HTMLDialogElement | undefined} */
  #current;
  /** @type {Element | null} What had the focus before. */
  #opener = null;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    for (const panel of document.querySelectorAll("dialog.panel")) {
      panel.setAttribute("tabindex", "-1");
      const close = byId("panel-close", HTMLTemplateElement).content.cloneNode(true);
      panel.prepend(make("header", {}, ...panel.querySelectorAll("h2"), close));
      panel.querySelector(".close")?.addEventListener("click", () => this.close());
    }
    for (const button of document.querySelectorAll("[data-opens]")) {
      button.addEventListener("click", () => this.toggle(button.getAttribute("data-opens") ?? ""));
    }
    this.#markOpeners();
    const bar = byId("bar");
    new ResizeObserver(() => document.body.style.setProperty("--bar-height", `${bar.offsetHeight}px`)).observe(bar);
  }

  /** @param {string} id */
  isOpen(id) {
    return this.#current?.id === id;
  }

  /** @param {string} id */
  async toggle(id) {
    if (this.isOpen(id)) this.close();
    else await this.open(id);
  }

  /** @param {string} id */
  async open(id) {
    try {
      const script = SCRIPTS[id];
      if (script && !this.#loaded.has(id))
        this.#loaded.set(
          id,
          script().then(({ setUp }) => setUp(this.#page)),
        );
      const opening = await this.#loaded.get(id);
      this.close();
      this.#opener = document.activeElement;
      this.#current = byId(id, HTMLDialogElement);
      this.#current.show();
      this.#current.focus();
      this.#markOpeners();
      await opening?.();
    } catch (error) {
      if (!this.isOpen(id)) this.#loaded.delete(id);
      complain(error, "Could not open the panel");
    }
  }

  /** @returns {boolean} whether one was open */
  close() {
    const panel = this.#current;
    if (!panel) return false;
    const hadFocus = panel.contains(document.activeElement);
    panel.close();
    this.#current = undefined;
    if (hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus();
    this.#markOpeners();
    return true;
  }

  #markOpeners() {
    for (const button of document.querySelectorAll("[data-opens]")) {
      button.setAttribute("aria-expanded", String(this.isOpen(button.getAttribute("data-opens") ?? "")));
    }
  }
}

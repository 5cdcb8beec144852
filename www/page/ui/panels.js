// The panels beside the board. One is open at a time, and the board stays in use.

import { byId, make } from "../../shared/dom.js";
import { showError } from "./toast.js";

/** @typedef {(() => unknown) | void} OnOpen What a panel does each time that it opens, if anything. */

export class Panels {
  #setUp;
  /** @type {Map<string, Promise<OnOpen>>} The panels that have been set up, or are being, by id. */
  #prepared = new Map();
  /** @type {HTMLDialogElement | undefined} */
  #current;
  /** @type {Element | null} What had the focus before the panel opened. */
  #opener = null;

  /** @param {(id: string) => Promise<OnOpen>} setUp Prepares a panel, before it first opens. */
  constructor(setUp) {
    this.#setUp = setUp;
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
      if (!this.#prepared.has(id)) this.#prepared.set(id, this.#setUp(id));
      const onOpen = await this.#prepared.get(id);
      this.close();
      this.#opener = document.activeElement;
      this.#current = byId(id, HTMLDialogElement);
      this.#current.show();
      this.#current.focus();
      this.#markOpeners();
      await onOpen?.();
    } catch (error) {
      // A set-up that failed is tried again at the next opening.
      if (!this.isOpen(id)) this.#prepared.delete(id);
      showError(error, "Could not open the panel");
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

  /**
   * Closes a panel whose work is done. The user may have gone on to another meanwhile, and that one stays.
   * @param {string} id
   */
  closeIfOpen(id) {
    if (this.isOpen(id)) this.close();
  }

  #markOpeners() {
    for (const button of document.querySelectorAll("[data-opens]")) {
      button.setAttribute("aria-expanded", String(this.isOpen(button.getAttribute("data-opens") ?? "")));
    }
  }
}

// The panels beside the board. One is open at a time, and the board stays in use.

import { byId } from "./dom.js";

/** @type {HTMLDialogElement | undefined} */
let current;
/** @type {Element | null} What had the focus before. */
let opener = null;

export function setUpPanels() {
  for (const panel of document.querySelectorAll("dialog.panel")) {
    panel.setAttribute("tabindex", "-1");
    panel.querySelector("h2")?.after(byId("panel-close", HTMLTemplateElement).content.cloneNode(true));
    panel.querySelector(".close")?.addEventListener("click", closePanel);
  }
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => togglePanel(button.getAttribute("data-opens") ?? ""));
  }
  markOpeners();
}

/** @param {string} id */
export function togglePanel(id) {
  const wasOpen = current?.id === id;
  closePanel();
  if (wasOpen) return;
  opener = document.activeElement;
  current = byId(id, HTMLDialogElement);
  current.show();
  current.focus();
  markOpeners();
}

/** @returns {boolean} whether one was open */
export function closePanel() {
  if (!current) return false;
  const hadFocus = current.contains(document.activeElement);
  current.close();
  current = undefined;
  if (hadFocus && opener instanceof HTMLElement) opener.focus();
  markOpeners();
  return true;
}

function markOpeners() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.setAttribute("aria-expanded", String(button.getAttribute("data-opens") === current?.id));
  }
}

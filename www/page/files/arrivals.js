// The ways in which a file arrives: chosen, pasted, dropped, or as a new link in the address.

/** @import { Page } from "../core/page.js" */
import { byId, isInField, onClick } from "../../shared/dom.js";
import { isShareLink } from "../../shared/share-link.js";
import { isWaiting, openFiles, openLink, openText, stopWaiting } from "./open.js";

export function chooseFile() {
  byId("file").click();
}

/**
 * Listens from now on, so that what arrives while the page is loading is not lost.
 * @param {Page} page
 * @param {Promise<unknown>} started What arrives is opened after this, or the first board would replace it.
 */
export function setUpArrivals(page, started) {
  /**
   * @param {DataTransfer | null} data It can be read only during its event.
   * @param {"open" | "paste"} how
   */
  async function openTransfer(data, how) {
    const files = [...(data?.files ?? [])];
    const text = data?.getData("text/plain");
    await started;
    // A spreadsheet's cells come as text and as a picture, and a copied file as itself and its name.
    if (files.length > 0 && !(text && files[0].type.startsWith("image/"))) openFiles(page, files, how);
    else if (text) openText(page, text, how);
  }

  const input = byId("file", HTMLInputElement);
  input.addEventListener("change", async () => {
    const files = [...(input.files ?? [])];
    await started;
    const isTaken = files.length > 0 && (await openFiles(page, files, "open"));
    if (isTaken || isWaiting()) page.panels.close();
    input.value = "";
  });
  onClick("waiting-open", chooseFile);
  onClick("waiting-cancel", stopWaiting);
  window.addEventListener("paste", (event) => {
    if (isInField(event)) return;
    event.preventDefault();
    openTransfer(event.clipboardData, "paste");
  });
  window.addEventListener("hashchange", async ({ newURL }) => {
    // An autosave may have cleared the fragment from `location` since, so it is taken from the event.
    const { hash } = new URL(newURL);
    await started;
    if (isShareLink(hash)) openLink(page, hash);
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    const isTextForField = isInField(event) && !event.dataTransfer?.files.length;
    if (isTextForField) return;
    event.preventDefault();
    openTransfer(event.dataTransfer, "open");
  });
}

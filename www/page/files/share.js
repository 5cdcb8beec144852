// The Share button, which copies a link and opens the panel that shows it, its QR code and the embed snippet.

/** @import { Status } from "../../gliderport.js" */
/** @import { Page } from "../core/page.js" */
import { causeOf } from "../../shared/cause.js";
import { byId, onClick, setText } from "../../shared/dom.js";
import { makeShareLink } from "../../shared/share-link.js";
import { writeClipboard } from "../ui/clipboard.js";
import { coalesced } from "../ui/coalesced.js";
import { showError, showNote } from "../ui/toast.js";
import { saveFile } from "./export.js";
import { lessonLink } from "./lesson-link.js";
import { makeSnippet } from "./snippet.js";

/** A link has at most this many characters. Browsers take far more, but mail and chat programs cut a longer one. */
const MAX_LINK_LENGTH = 16_000;
/** Patterns compress well, but not by this factor. So a larger record is refused without the wait for gzip. */
const MAX_COMPRESSION = 200;
/** At least this many milliseconds pass between two refreshes of the panel. */
const REFRESH_MS = 250;

/** Its message is a whole verdict. */
class TooLargeError extends Error {}

/** @param {Page} page */
async function makeLink(page) {
  const lesson = page.engine.status?.lesson;
  if (lesson) return lessonLink(lesson.id);
  const { bytes: record } = await page.engine.ask({ record: "link" }, "record");
  if (record.length <= MAX_COMPRESSION * MAX_LINK_LENGTH) {
    const link = await makeShareLink(record, location.origin + location.pathname);
    if (link.length <= MAX_LINK_LENGTH) return link;
  }
  throw new TooLargeError("This pattern is too large for a link. Send it as a file.");
}

/** @param {Status} status */
function boardState({ changeCount, generation, script, lesson }) {
  // The link of a lesson, or of a board that plays from its start, is the same at every generation.
  return lesson?.id ?? `${changeCount} ${script.isTimed ? "" : generation}`;
}

/** The panel follows the board for as long as it is open. */
class SharePanel {
  #page;
  /** @type {string | undefined} The state of the board when its link was copied. */
  #copiedState;
  /** @type {string | undefined} What stands in the way of a link. */
  #refusal;
  /** @type {string | undefined} The link whose QR code is on show. */
  #codedLink;
  refresh = coalesced(() => this.#fill(), REFRESH_MS);

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  async copyLink() {
    const { engine } = this.#page;
    this.#copiedState = undefined;
    this.#refusal = undefined;
    setText(byId("link-verdict"), "");
    const link = makeLink(this.#page);
    const state = engine.status && boardState(engine.status);
    // A link that cannot be made is explained below, and one that cannot be copied is there in its field.
    const isCopied = await writeClipboard(link).then(
      () => true,
      () => false,
    );
    await this.#show(link);
    if (isCopied) this.#copiedState = state;
    this.#showVerdict();
  }

  async copySnippet() {
    await writeClipboard(makeSnippet(this.#page));
    const hasGhost = this.#page.engine.status?.editor.hasGhost;
    showNote(hasGhost ? "Copied. The floating cells are left out: place them first." : "Copied.");
  }

  async #fill() {
    if (!this.#page.panels.isOpen("share")) return;
    await this.#show(makeLink(this.#page));
    this.#showVerdict();
  }

  /** @param {Promise<string>} link */
  async #show(link) {
    try {
      setField(byId("link", HTMLInputElement), await link);
      setField(byId("snippet", HTMLTextAreaElement), await makeSnippet(this.#page));
      this.#refusal = undefined;
    } catch (error) {
      this.#refusal = error instanceof TooLargeError ? error.message : `There is no link yet: ${causeOf(error)}.`;
    }
    const hasLink = this.#refusal === undefined;
    byId("link-row").hidden = !hasLink;
    byId("snippet-row").hidden = !hasLink || this.#page.engine.status?.lesson !== undefined;
    byId("share-file").hidden = hasLink;
    await this.#showCode(hasLink ? byId("link", HTMLInputElement).value : undefined);
  }

  /** @param {string | undefined} link */
  async #showCode(link) {
    if (link !== undefined && link === this.#codedLink) return;
    try {
      const code = link === undefined ? undefined : (await import("./qr.js")).qrCodeOf(link);
      byId("qr").replaceChildren(code ?? "");
      byId("qr-row").hidden = !code;
      setText(byId("qr-none"), code ? "" : "This board is too large for a QR code.");
      this.#codedLink = link;
    } catch (error) {
      byId("qr-row").hidden = true;
      setText(byId("qr-none"), `There is no QR code: ${causeOf(error)}.`);
    }
  }

  #showVerdict() {
    setText(byId("link-verdict"), this.#refusal ?? this.#verdict());
  }

  #verdict() {
    const { status } = this.#page.engine;
    if (!status || this.#copiedState === undefined) return "Copy the link from the field.";
    if (boardState(status) !== this.#copiedState)
      return "Link copied, as the board was then. Below it is as it is now.";
    if (status.lesson) return "Link copied. It opens this lesson.";
    if (status.script.isTimed) return "Link copied. It holds the board as you last changed it, and follows the script.";
    const cells = status.editor.hasGhost ? "cells (the floating ones still float)" : "cells";
    return `Link copied. It holds the ${cells}, rule, generation, view and speed.`;
  }
}

/**
 * Keeps the text selected for a user who is about to copy it.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 */
function setField(field, text) {
  if (field.value === text) return;
  field.value = text;
  if (field === document.activeElement) field.select();
}

/** @param {Page} page */
export function setUpShare(page) {
  const panel = new SharePanel(page);
  const shareOnOpening = () => {
    if (!page.panels.isOpen("share")) panel.copyLink();
  };
  // The listener captures, so that it runs before the same click toggles the panel.
  for (const button of document.querySelectorAll("[data-opens=share]")) {
    button.addEventListener("click", shareOnOpening, { capture: true });
  }
  page.engine.watchValue(boardState, () => page.panels.isOpen("share") && panel.refresh());
  onClick("copy-link", () => panel.copyLink());
  onClick("copy-snippet", () => panel.copySnippet().catch(showError));
  setUpLargeCode();
  onClick("share-file", () => saveFile(page.engine, "mc"));
  byId("link").addEventListener("focus", () => byId("link", HTMLInputElement).select());
}

/** Fills the window with the code as it is then, so that it holds still while a class scans it. */
function setUpLargeCode() {
  const dialog = byId("qr-large", HTMLDialogElement);
  onClick("qr-enlarge", () => {
    byId("qr-large-code").replaceChildren(...byId("qr").cloneNode(true).childNodes);
    dialog.showModal();
  });
  dialog.addEventListener("click", () => dialog.close());
  // The page's keys would act on a board that cannot be seen, and would take Esc from the dialog.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
}

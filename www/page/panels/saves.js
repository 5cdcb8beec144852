// My boards: the named saves, and every board that the user has touched.
//
// While the panel is open a row stays where it is, even when its save is deleted, so nothing moves under the pointer.

/** @import { Page } from "../core/page.js" */
/** @import { Label } from "../storage/label.js" */
/** @import { Offer } from "../ui/toast.js" */
/** @import { Actions } from "./save-row.js" */
import { byId, onClick } from "../../shared/dom.js";
import { saveFile } from "../files/export.js";
import { eraseSaves, listSaves, markDeleted, readSave } from "../storage/database.js";
import { kindOf } from "../storage/label.js";
import { pruneSaves } from "../storage/prune.js";
import { heldSaves, watchSaves } from "../storage/tabs.js";
import { showError, showFailureOf } from "../ui/toast.js";
import { SaveRow } from "./save-row.js";

const SECTIONS = ["named", "drawn", "run", "deleted"];

/** @param {Page} page */
export function setUp(page) {
  const list = new SaveList(page, rowActions(page));
  const relist = () => showFailureOf(list.update(), "Could not list the saves", offerDownload(page));
  const relistIfOpen = () => page.panels.isOpen("saves") && relist();
  watchSaves(relistIfOpen);
  // Nothing announces that another tab has closed.
  addEventListener("focus", relistIfOpen);
  setUpNaming(page);
  onClick("saves-empty", () => showFailureOf(eraseDeleted(list), "Could not delete them"));
  return async () => {
    // The list is about the visitor's own boards, and so is a copy that is kept from it.
    if (page.engine.status?.lesson) await page.engine.send({ lesson: "leave" });
    list.clear();
    await relist();
    await page.autosave.flush();
  };
}

/**
 * @param {Page} page
 * @returns {Offer}
 */
function offerDownload(page) {
  return { label: "Download the board", run: () => saveFile(page.engine, "mc") };
}

/**
 * A save that has just been deleted is still shown in its old place, and so is not one of those that are meant.
 * @param {SaveList} list
 */
async function eraseDeleted(list) {
  const labels = await listSaves();
  const meant = labels.filter(({ id, deleted }) => deleted && list.sectionOf(id) === "deleted");
  await eraseSaves(meant.map(({ id }) => id));
}

/** @param {Page} page */
function setUpNaming(page) {
  const field = byId("save-name", HTMLInputElement);
  byId("save-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = field.value.trim();
    field.value = "";
    if (!name) {
      field.reportValidity();
      return;
    }
    try {
      await page.autosave.keepCopy(name);
      // This asks the browser not to evict the saves when the disk runs low.
      navigator.storage?.persist?.();
    } catch (error) {
      field.value = name;
      showError(error, "Could not save", offerDownload(page));
    }
  });
}

/**
 * @param {Page} page
 * @returns {Actions}
 */
function rowActions(page) {
  const open = async (/** @type {string} */ id) => {
    await page.autosave.open(id);
    page.panels.closeIfOpen("saves");
    await page.engine.send("findCells");
  };
  return {
    open: ({ id, name }) => showFailureOf(open(id), `Could not open ${name}`),
    discard: ({ id, name }) => {
      // Where storage is full, even the note that a save is deleted may find no room.
      const erase = { label: "Delete it for good", run: () => showFailureOf(eraseSaves([id]), "Could not delete it") };
      return showFailureOf(markDeleted(id, true).then(pruneSaves), `Could not delete ${name}`, erase);
    },
    putBack: ({ id, name }) => showFailureOf(markDeleted(id, false), `Could not put ${name} back`),
    picture: async ({ id }) => {
      const { record } = await readSave(id);
      return page.engine.ask({ thumbnail: record }, "thumbnail");
    },
  };
}

class SaveList {
  #page;
  #actions;
  /** @type {Map<string, { row: SaveRow, kind: string }>} The rows on show and their sections, by the id of the save. */
  #rows = new Map();

  /**
   * @param {Page} page
   * @param {Actions} actions
   */
  constructor(page, actions) {
    this.#page = page;
    this.#actions = actions;
  }

  /** Has the next update sort the rows anew. */
  clear() {
    for (const id of this.#rows.keys()) this.#remove(id);
  }

  /** @param {string} id */
  sectionOf(id) {
    return this.#rows.get(id)?.kind;
  }

  async update() {
    const held = await heldSaves();
    const labels = (await listSaves()).filter(({ listed }) => listed);
    const ids = new Set(labels.map(({ id }) => id));
    for (const id of this.#rows.keys()) {
      if (!ids.has(id)) this.#remove(id);
    }
    // A new row goes to the top of its section, so the oldest comes first.
    for (const label of labels.reverse()) {
      const isHere = label.id === this.#page.autosave.id;
      const elsewhere = held.has(label.id) ? "elsewhere" : undefined;
      this.#rowFor(label).show(label, isHere ? "here" : elsewhere);
    }
    for (const kind of SECTIONS) byId(`saves-${kind}-part`).hidden = !byId(`saves-${kind}`).hasChildNodes();
    byId("saves-none").hidden = labels.length > 0;
  }

  /** @param {Label} label */
  #rowFor(label) {
    const kind = kindOf(label);
    const shown = this.#rows.get(label.id);
    if (shown && (kind === shown.kind || kind === "deleted")) return shown.row;
    const row = shown?.row ?? new SaveRow(label, this.#actions);
    byId(`saves-${kind}`).prepend(row.element);
    this.#rows.set(label.id, { row, kind });
    return row;
  }

  /** @param {string} id */
  #remove(id) {
    this.#rows.get(id)?.row.element.remove();
    this.#rows.delete(id);
  }
}

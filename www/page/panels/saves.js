// Named saves, and the autosaves of other visits.

/** @import { Page } from "../core/page.js" */
/** @import { Label } from "../storage/database.js" */
import { byId, make } from "../../shared/dom.js";
import { formatCount } from "../../shared/numbers.js";
import { saveFile } from "../files/save.js";
import { deleteSaves, listSaves, newLabel, newSaveId, readRecord, writeSave } from "../storage/database.js";
import { showError, showNote } from "../ui/toast.js";

/** @param {Page} page */
export function setUp(page) {
  const field = byId("save-name", HTMLInputElement);

  /**
   * Does something to the saves, and then lists them anew.
   * @param {string} attempt What a failure means, as the start of a sentence.
   * @param {() => Promise<unknown>} action
   */
  async function runAndRelist(attempt, action) {
    try {
      await action();
      const labels = (await listSaves()).filter(({ id }) => id !== page.autosave.id);
      byId("saves-named").replaceChildren(...labels.filter(({ named }) => named).map(row));
      byId("saves-earlier").replaceChildren(...labels.filter(({ named }) => !named).map(row));
    } catch (error) {
      showError(error, attempt, { label: "Download the board", run: () => saveFile(page.engine, "mc") });
    }
  }

  /** @param {Label} label */
  async function open(label) {
    const record = await readRecord(label.id);
    await page.autosave.branch();
    await page.engine.restore(record);
    page.panels.closeIfOpen("saves");
  }

  /** @param {Label} label */
  async function discard(label) {
    const record = await readRecord(label.id).catch(() => undefined);
    await deleteSaves([label.id]);
    const putBack = () => {
      if (!record) return;
      runAndRelist("Could not put it back", async () => {
        await writeSave(label, record);
        showNote("It is back.");
      });
    };
    showNote(`Deleted ${label.name}.`, { label: "Put it back", run: putBack });
  }

  /** @param {Label} label */
  function row(label) {
    const when = new Date(label.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const facts = `${when} · generation ${formatCount(label.generation)} · ${formatCount(label.population)} cells`;
    const buttons = Object.entries({ Open: open, Delete: discard }).map(([verb, action]) => {
      const onclick = () => runAndRelist(`Could not ${verb.toLowerCase()} ${label.name}`, () => action(label));
      const button = make("button", { type: "button", className: "outlined", onclick }, verb);
      button.setAttribute("aria-label", `${verb} ${label.name}`);
      return button;
    });
    return make(
      "li",
      {},
      make("div", {}, make("b", {}, label.name), make("small", {}, facts)),
      make("div", { className: "actions" }, ...buttons),
    );
  }

  byId("save-form").addEventListener("submit", (event) => {
    event.preventDefault();
    runAndRelist("Could not save", async () => {
      const counts = page.engine.status ?? { generation: "0", population: "0" };
      const label = newLabel(counts, { id: newSaveId(), named: true, name: field.value });
      const record = await page.engine.ask({ record: "save" }, "record");
      await writeSave(label, record.bytes);
      field.value = "";
      // This asks the browser not to evict the saves when the disk runs low.
      navigator.storage?.persist?.();
    });
  });
  return () => runAndRelist("Could not list the saves", async () => {});
}

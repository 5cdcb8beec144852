// Named saves, and the autosaves of other visits.

/** @import { Page } from "../core/page.js" */
/** @import { Label } from "../storage/database.js" */
import { byId, make } from "../../shared/dom.js";
import { shownCount } from "../../shared/numbers.js";
import { saveFile } from "../files/save.js";
import { list, newId, newLabel, readRecord, remove, write } from "../storage/database.js";
import { complain, tell } from "../ui/toast.js";

/** @param {Page} page */
export function setUp(page) {
  const field = byId("save-name", HTMLInputElement);

  /**
   * @param {string} attempt
   * @param {() => Promise<unknown>} action
   */
  async function attempting(attempt, action) {
    try {
      await action();
      const labels = (await list()).filter(({ id }) => id !== page.autosave.id);
      byId("saves-named").replaceChildren(...labels.filter(({ named }) => named).map(row));
      byId("saves-earlier").replaceChildren(...labels.filter(({ named }) => !named).map(row));
    } catch (error) {
      complain(error, attempt, { label: "Download the board", run: () => saveFile(page, "mc") });
    }
  }

  /** @param {Label} label */
  async function open(label) {
    const record = await readRecord(label.id);
    await page.autosave.branch();
    await page.restore(record);
    page.panels.close();
  }

  /** @param {Label} label */
  async function discard(label) {
    const record = await readRecord(label.id).catch(() => undefined);
    await remove([label.id]);
    const run = () =>
      record && attempting("Could not put it back", () => write(label, record).then(() => tell("It is back.")));
    tell(`Deleted ${label.name}.`, { label: "Put it back", run });
  }

  /** @param {Label} label */
  function row(label) {
    const when = new Date(label.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const facts = `${when} · generation ${shownCount(label.generation)} · ${shownCount(label.population)} cells`;
    const buttons = Object.entries({ Open: open, Delete: discard }).map(([verb, action]) => {
      const onclick = () => attempting(`Could not ${verb.toLowerCase()} ${label.name}`, () => action(label));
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
    attempting("Could not save", async () => {
      const counts = page.status ?? { generation: "0", population: "0" };
      const label = newLabel(counts, { id: newId(), named: true, name: field.value });
      await write(label, await page.ask({ record: "save" }, "bytes"));
      field.value = "";
      // Asks the browser not to evict the saves when the disk runs low.
      navigator.storage?.persist?.();
    });
  });
  return () => attempting("Could not list the saves", async () => {});
}

// Identify, census, and What is this?

/** @import { Page } from "../core/page.js" */
/** @import { BoardRef, Subject } from "../../gliderport.js" */
/** @import { Finding, Job, TallyRow } from "../../lab/lab.js" */
import { byId, make, onClick, setPressed } from "../../shared/dom.js";
import { formatCount } from "../../shared/numbers.js";
import { Lab } from "../engine/lab.js";
import { showError } from "../ui/toast.js";
import { thumbnailOf } from "./thumbnail.js";

const UNSETTLED = "Unknown. It did not settle in the time and memory allowed; it may grow for ever.";
const NOTHING_THERE = "Unknown. Nothing there repeats; it may be empty, or still changing.";

/** @param {Finding} finding */
function describe({ name, description, apgcode, since, cells }) {
  const summary = make("p", {});
  if (name) summary.append(make("b", {}, name), make("br", {}));
  summary.append(description, cells ? "." : `, from generation ${since}.`);
  if (!apgcode) return [summary];
  return [summary, make("p", {}, make("small", {}, `apgcode ${apgcode}`))];
}

/** @param {Page} page */
export function setUp(page) {
  const lab = new Lab();
  const result = byId("finding");
  result.before(lab.element);

  /**
   * @param {TallyRow} tally
   * @param {BoardRef} board The one that was counted.
   */
  function row({ title, description, count, thumbnail, cells }, board) {
    const text = make("div", {}, make("b", {}, title), make("small", {}, description));
    const onclick = () => page.engine.send({ highlight: { board, cells, fits: true } });
    const button = make(
      "button",
      { type: "button", className: "kind", onclick },
      thumbnailOf(thumbnail),
      text,
      `× ${formatCount(String(count))}`,
    );
    return make("li", {}, button);
  }

  /**
   * @param {Subject} subject
   * @param {(cell: [string, string], generation: string) => Job} job
   * @param {string} unknown What to say if the job finds no answer.
   */
  async function analyse(subject, job, unknown) {
    try {
      const { pattern, cell, generation } = await page.engine.ask({ analysisInput: subject }, "analysisInput");
      result.replaceChildren();
      const report = await lab.run(job(cell, generation), pattern);
      if (!report) return;
      const { board, outcome } = report;
      if (outcome === "unknown") {
        result.replaceChildren(make("p", {}, unknown));
      } else if ("finding" in outcome) {
        result.replaceChildren(...describe(outcome.finding));
        const { cells } = outcome.finding;
        if (cells) page.engine.send({ highlight: { board, cells, fits: false } });
      } else if ("census" in outcome) {
        const { settled, tallies } = outcome.census;
        const summary = tallies.length ? "Choose a row to see them." : "Nothing is left.";
        result.replaceChildren(
          make("p", {}, `Settled at generation ${settled}. ${summary}`),
          make("ul", { className: "list kinds" }, ...tallies.map((tally) => row(tally, board))),
        );
      }
    } catch (error) {
      showError(error, "Could not analyse");
    }
  }

  const whatIs = (/** @type {[number, number] | undefined} */ pixel) =>
    analyse({ at: pixel }, (cell) => ({ objectAt: cell }), NOTHING_THERE);
  let isPointing = false;
  const setPointing = (/** @type {boolean} */ on) => {
    isPointing = on;
    setPressed("what-is-this", on);
    page.board.canvas.classList.toggle("asking", on);
  };

  onClick("identify-now", () => analyse("marked", () => "identify", UNSETTLED));
  onClick("census-now", () => analyse("board", (_, generation) => ({ census: generation }), UNSETTLED));
  onClick("what-is-this", () => {
    // The keyboard has already pointed, with its cursor.
    if (page.engine.status?.editor.announcement) return whatIs(undefined);
    setPointing(!isPointing);
    return result.replaceChildren(make("p", {}, isPointing ? "Now choose an object on the board." : ""));
  });
  // The listener captures the press before the board gets it, so that it draws nothing.
  const press = (/** @type {PointerEvent} */ event) => {
    if (!isPointing || event.target !== page.board.canvas || event.button !== 0) return;
    event.stopPropagation();
    whatIs(page.board.pixelAt(event));
  };
  window.addEventListener("pointerdown", press, { capture: true });
  byId("identify").addEventListener("close", () => {
    setPointing(false);
    lab.cancel();
    page.engine.send({ highlight: undefined });
  });
  page.engine.watchValue(
    (status) => status.editor.hasSelection || status.editor.hasGhost,
    (isMarked) => byId("identify-now").replaceChildren(isMarked ? "Identify selection" : "Identify"),
  );
}

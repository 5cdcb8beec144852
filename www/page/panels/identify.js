// Identify, census, and What is this?

/** @import { Page } from "../core/page.js" */
/** @import { AnalysisInput, OriginRef, Subject } from "../../gliderport.js" */
/** @import { Job, LabReport } from "../../lab/lab.js" */
import { byId, make, onClick, setPressed } from "../../shared/dom.js";
import { Lab } from "../engine/lab.js";
import { showError } from "../ui/toast.js";
import { describe, describeSubject, legendOfSites } from "./findings.js";
import { Pointing } from "./pointing.js";

const UNSETTLED = "Unknown. It did not settle in the time and memory allowed; it may grow for ever.";
const NOTHING_THERE = "Unknown. Nothing there repeats by itself; it may be empty, or still changing.";

/** @param {Page} page */
export function setUp(page) {
  const { engine } = page;
  const lab = new Lab();
  const result = byId("finding");
  result.before(lab.element);
  const introduction = [...result.childNodes];
  /** @type {OriginRef | undefined} What the result on show, or the job in progress, belongs to. */
  let analysed;

  const dropResult = () => {
    analysed = undefined;
    lab.cancel();
    result.replaceChildren(...introduction);
  };
  engine.watchValue(
    (status) => status.origin,
    (origin) => {
      if (analysed && JSON.stringify(origin) !== JSON.stringify(analysed)) dropResult();
    },
  );

  /**
   * @param {LabReport} report
   * @param {AnalysisInput} input
   * @param {boolean} isPointedAt
   */
  function show({ origin, outcome }, input, isPointedAt) {
    const subject = describeSubject(input, isPointedAt);
    if (outcome === "unknown") {
      result.replaceChildren(...subject, make("p", {}, isPointedAt ? NOTHING_THERE : UNSETTLED));
      return;
    }
    const showOnBoard = (/** @type {Uint8Array} */ cells) => engine.send({ highlight: { origin, cells, fits: true } });
    result.replaceChildren(...subject, ...describe(outcome, showOnBoard));
    if (!("finding" in outcome)) return;
    const { cells, sites } = outcome.finding;
    if (cells) engine.configure({ highlight: { origin, cells, fits: false } });
    if (sites && input.pattern.scope !== "ghost") {
      engine.configure({ showSites: { board: origin.board, sites } });
      result.append(legendOfSites());
    }
  }

  /**
   * @param {Subject} subject
   * @param {(input: AnalysisInput) => Job} job
   */
  async function analyse(subject, job) {
    // The marks of the last result go with it.
    engine.configure({ highlight: undefined });
    try {
      const input = await engine.ask({ analysisInput: subject }, "analysisInput");
      analysed = input.pattern.origin;
      result.replaceChildren();
      const report = await lab.run(job(input), input.pattern);
      if (report) show(report, input, typeof subject === "object");
      else if (analysed === input.pattern.origin) dropResult();
    } catch (error) {
      dropResult();
      showError(error, "Could not analyse");
    }
  }

  const whatIs = (/** @type {[number, number] | undefined} */ pixel) =>
    analyse({ at: pixel }, ({ cell }) => ({ objectAt: cell }));
  const pointing = new Pointing(page.board, {
    id: "pointing-mode",
    text: "Choose an object on the board",
    onTap: whatIs,
    onChange: (isOn) => {
      setPressed("what-is-this", isOn);
      page.board.canvas.classList.toggle("asking", isOn);
    },
  });

  onClick("identify-now", () => analyse("marked", () => "identify"));
  onClick("census-now", () => analyse("marked", ({ generation }) => ({ census: generation })));
  onClick("what-is-this", () => {
    // The keyboard has already pointed, unless floating cells have taken the cursor's place.
    const editor = engine.status?.editor;
    const hasCursor = editor?.hasCursor && !editor.hasGhost;
    if (hasCursor && !pointing.isOn) whatIs(undefined);
    else pointing.set(!pointing.isOn);
  });
  byId("identify").addEventListener("close", () => {
    pointing.set(false);
    lab.cancel();
    engine.configure({ highlight: undefined });
    result.querySelector(".legend")?.remove();
  });
  engine.watchValue(
    (status) => status.editor.hasSelection || status.editor.hasGhost,
    (isMarked) => byId("identify-now").replaceChildren(isMarked ? "Identify selection" : "Identify"),
  );
}

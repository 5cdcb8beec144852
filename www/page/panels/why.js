// Why cells live and die: the learning view, colouring by age, and the rule in pictures.

/** @import { Page } from "../core/page.js" */
/** @import { Example, Explanation } from "../../gliderport.js" */
import { byId, make, onClick, setPressed, setText } from "../../shared/dom.js";
import { reportHover } from "../input/hover.js";
import { pictureOf } from "../ui/example-picture.js";
import { ModeNotice } from "../ui/mode.js";
import { showFailureOf } from "../ui/toast.js";
import { LearningOverlay } from "./learning-overlay.js";

/** @param {Page} page */
export function setUp(page) {
  setUpOverlay(page);
  const show = () => showFailureOf(showExamples(page), "Could not show the rules");
  page.engine.watchValue((status) => status.rule, show);
  return show;
}

/** @param {Page} page */
async function showExamples(page) {
  const examples = await page.engine.ask("examples", "examples");
  const rule = page.engine.status?.rule;
  if (!rule) return;
  setText(byId("why-rule"), `Rules of ${rule.name ?? rule.notation}`);
  const noAges = page.board.looks ? "This rule has colours of its own, so cells are not coloured by age." : "";
  setText(byId("why-limits"), [rule.whyUnexplained, noAges].filter(Boolean).join(" "));
  byId("why-rule").hidden = examples.length === 0;
  byId("why-examples").replaceChildren(...examples.map(rowOf));
}

/** @param {Page} page */
function setUpOverlay(page) {
  const { board } = page;
  const choice = { explanation: false, ages: false, byTouch: matchMedia("(pointer: coarse)").matches };
  const line = byId("reason");
  const advice = (
    /** @type {Explanation | undefined} */ explanation,
    /** @type {string | undefined} */ whyUnexplained,
  ) => {
    if (!explanation) return whyUnexplained ?? "Zoom in to see which cells are about to change.";
    return explanation.reason ?? `${choice.byTouch ? "Tap" : "Point at"} a cell to see why it lives or dies.`;
  };
  /** @type {Explanation | undefined} That of the last frame. */
  let shown;
  board.overlay = new LearningOverlay(board.canvas, (scene) => {
    shown = scene.explanation;
  });
  page.engine.updatePalette();
  page.engine.onRestart(() => page.engine.configure({ setOverlays: choice }));
  // During play the reason changes too often to be read out.
  page.engine.watchValue(
    (status) => status.playing,
    (playing) => line.setAttribute("aria-live", playing ? "off" : "polite"),
  );

  const notice = new ModeNotice("learning-mode", () => toggle("explanation"));
  const agesNotice = new ModeNotice("ages-mode", () => toggle("ages"));
  page.engine.watch(({ editor, rule }) => {
    agesNotice.set(choice.ages ? "Colour by age" : undefined);
    setText(line, choice.explanation ? advice(shown, rule.whyUnexplained) : "");
    const takesTaps = shown !== undefined && choice.byTouch && !editor.tool;
    const name = takesTaps ? "Learning view: taps do not draw" : "Learning view";
    notice.set(choice.explanation ? name : undefined);
  });
  /** @param {"explanation" | "ages"} part */
  const toggle = (part) => {
    choice[part] = !choice[part];
    setPressed(`why-${part}`, choice[part]);
    page.engine.send({ setOverlays: choice });
  };
  onClick("why-explanation", () => toggle("explanation"));
  onClick("why-ages", () => toggle("ages"));

  // The listener captures, so that the engine knows the kind of pointer before the press.
  const notePointer = (/** @type {PointerEvent} */ { pointerType }) => {
    if (choice.byTouch === (pointerType === "touch")) return;
    choice.byTouch = !choice.byTouch;
    page.engine.send({ setOverlays: choice });
  };
  addEventListener("pointerdown", notePointer, { capture: true });

  // With a tool in hand, the toolbar reports the pointer.
  reportHover(page, () => choice.explanation && !page.engine.status?.editor.tool);
}

/** @param {Example} example */
function rowOf(example) {
  return make("li", {}, pictureOf(example), make("div", {}, make("b", {}, example.name), make("p", {}, example.text)));
}

// Why cells live and die: the learning view, colouring by age, and the rule in pictures.

/** @import { Page } from "../core/page.js" */
/** @import { Example, Scene } from "../../gliderport.js" */
import { byId, make, onClick, setPressed, setText } from "../../shared/dom.js";
import { Lens } from "./learning-overlay.js";

/** @param {Page} page */
export function setUp(page) {
  setUpLens(page);
  page.watchValue(
    ({ rule }) => rule.name ?? rule.notation,
    async (name) => {
      const examples = await page.ask("examples", "examples");
      setText(byId("why-rule"), `Rules of ${name}`);
      byId("why-examples").replaceChildren(...examples.map(rowOf));
    },
  );
}

/** @param {Page} page */
function setUpLens(page) {
  const { board } = page;
  const lens = { marks: false, ages: false, byTouch: matchMedia("(pointer: coarse)").matches };
  const line = byId("reason");
  const advice = (/** @type {Scene} */ { lesson }) => {
    if (!lesson) return "Zoom in to see which cells are about to change.";
    return lesson.reason ?? `${lens.byTouch ? "Tap" : "Point at"} a cell to see why it lives or dies.`;
  };
  board.lens = new Lens(board.canvas, (scene) => setText(line, lens.marks ? advice(scene) : ""));
  page.recolour();
  page.onRestart.push(() => page.configure({ setLens: lens }));
  // During play the reason changes too often to be read out.
  page.watchValue(
    (status) => status.playing,
    (playing) => line.setAttribute("aria-live", playing ? "off" : "polite"),
  );

  for (const part of /** @type {const} */ (["marks", "ages"])) {
    onClick(`why-${part}`, () => {
      lens[part] = !lens[part];
      setPressed(`why-${part}`, lens[part]);
      page.send({ setLens: lens });
    });
  }
  // It captures, so that the engine knows the kind of pointer before the press.
  const notePointer = (/** @type {PointerEvent} */ { pointerType }) => {
    if (lens.byTouch === (pointerType === "touch")) return;
    lens.byTouch = !lens.byTouch;
    page.send({ setLens: lens });
  };
  addEventListener("pointerdown", notePointer, { capture: true });

  // With a tool in hand, the toolbar reports the pointer.
  const reports = () => lens.marks && !page.status?.workbench.tool;
  board.canvas.addEventListener("pointermove", (event) => {
    if (reports() && !event.buttons) page.send({ hover: board.pixelAt(event) });
  });
  board.canvas.addEventListener("pointerleave", (event) => {
    if (reports() && event.pointerType === "mouse") page.send({ hover: undefined });
  });
}

/** @param {Example} example */
function rowOf(example) {
  return make("li", {}, pictureOf(example), make("div", {}, make("b", {}, example.name), make("p", {}, example.text)));
}

/**
 * A cell among its neighbours, before and after. What becomes of the neighbours is not known, so they fade.
 * @param {Example} example
 */
function pictureOf({ around, lives }) {
  const svg = shape("svg", { class: "example", viewBox: "-1 -1 79 34", "aria-hidden": "true" });
  for (let i = 0; i < 9; i++) {
    const isLive = (around & (256 >> i)) !== 0;
    const before = `${isLive ? "live" : ""} ${i === 4 ? "middle" : ""}`;
    const after = i === 4 ? `middle next ${lives ? "live" : ""} ${isLive ? "was-live" : ""}` : `${before} faint`;
    const cell = { y: 11 * Math.floor(i / 3), width: 10, height: 10, rx: 1.5 };
    svg.append(shape("rect", { ...cell, x: 11 * (i % 3), class: before }));
    svg.append(shape("rect", { ...cell, x: 45 + 11 * (i % 3), class: after }));
  }
  svg.append(shape("path", { d: "m37 13 3 3-3 3" }));
  return svg;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

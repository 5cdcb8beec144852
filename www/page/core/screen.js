// The size of the board on the display, and the part of it that the controls leave free.

/** @import { Screen } from "../../gliderport.js" */
/** @import { BoardCanvas } from "../../shared/board.js" */
import { byId, reducesMotion } from "../../shared/dom.js";

/** A fitted pattern keeps this many CSS pixels clear of the controls and of the window's edge. */
const CLEARANCE = 12;
/** One line of messages may stand above the bar, and takes this many CSS pixels. */
const MESSAGE_HEIGHT = 36;
/** A panel that starts within this many CSS pixels of the left edge is a sheet across a narrow screen. */
const SHEET_MAX_LEFT = 100;

/** The panels that are about what is on the board, and so must not hide it. */
const BOARD_PANELS = "[data-about-board]";
/** However much lies over the board, it is taken to have this many CSS pixels of height left. */
const LEAST_ROOM = 72;

/** @param {string} id */
const bottomOf = (id) => byId(id).getBoundingClientRect().bottom;

/** How far the controls and the panels reach in from the top, the right and the bottom, in CSS pixels. */
function coveredEdges() {
  const barHeight = innerHeight - byId("bar").getBoundingClientRect().top;
  const covered = { top: Math.max(bottomOf("heading"), bottomOf("palette")), right: 0, bottom: barHeight };
  const boxes = Array.from(document.querySelectorAll(BOARD_PANELS), (panel) => panel.getBoundingClientRect());
  const panels = boxes.filter(({ width }) => width > 0);
  // While cells float, the tools are tall. Across a narrow screen they would hide those, and leave no room to spare.
  const toolsSpanScreen = byId("tools").matches(".floating") && byId("tools").offsetWidth > innerWidth / 2;
  if (panels.length === 0 && toolsSpanScreen) {
    return {
      ...covered,
      top: Math.min(Math.max(covered.top, bottomOf("tools")), innerHeight - barHeight - LEAST_ROOM),
      hasPanel: false,
    };
  }
  if (panels.length === 0) return { ...covered, bottom: barHeight + MESSAGE_HEIGHT, hasPanel: false };

  for (const panel of panels) {
    if (panel.left < SHEET_MAX_LEFT) covered.bottom = Math.max(covered.bottom, innerHeight - panel.top);
    else covered.right = Math.max(covered.right, innerWidth - panel.left);
  }
  if (covered.right === 0) covered.top = Math.max(covered.top, bottomOf("tools"));
  // The notices of modes stay for as long as the mode does. A message soon goes, and must not make the board jump.
  for (const notice of document.querySelectorAll(".mode:not([hidden], #cursor-mode), #reason:not(:empty)")) {
    const { top, bottom } = notice.getBoundingClientRect();
    if (covered.right > 0) covered.bottom = Math.max(covered.bottom, innerHeight - top);
    else covered.top = Math.max(covered.top, bottom);
  }
  covered.top = Math.min(covered.top, innerHeight - covered.bottom - LEAST_ROOM);
  return { ...covered, hasPanel: true };
}

/**
 * @param {BoardCanvas} board
 * @returns {Screen}
 */
export function screenOf({ size, ratio }) {
  const { top, right, bottom, hasPanel } = coveredEdges();
  /** @param {number} cssPixels */
  const margin = (cssPixels) => Math.max(0, Math.round((cssPixels + CLEARANCE) * ratio));
  return {
    size,
    ratio,
    margins: [margin(0), margin(top), margin(right), margin(bottom)],
    hasPanel,
    reducesMotion: reducesMotion(),
  };
}

/**
 * Keeps the board measured, and calls back whenever `screenOf` may have a new answer.
 * @param {BoardCanvas} board
 * @param {() => void} onChange
 */
export function watchScreen(board, onChange) {
  new ResizeObserver(([entry]) => {
    board.measure(entry.devicePixelContentBoxSize?.[0]);
    onChange();
  }).observe(board.canvas);
  // The panels are laid out between these two.
  for (const part of [byId("top"), byId("bar")]) {
    const noteHeight = () => document.body.style.setProperty(`--${part.id}-height`, `${part.offsetHeight}px`);
    new ResizeObserver(noteHeight).observe(part);
  }
  const covers = new ResizeObserver(() => onChange());
  for (const cover of document.querySelectorAll(`${BOARD_PANELS}, #top, #bar, #lines`)) covers.observe(cover);
  matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", onChange);
  // Moving the window to another display changes the pixel ratio and not the size.
  watchPixelRatio(() => {
    board.measure();
    onChange();
  });
}

/**
 * A media query can only tell when one given ratio ends, so each change needs a new query.
 * @param {() => void} onChange
 */
function watchPixelRatio(onChange) {
  const changed = () => {
    onChange();
    watchPixelRatio(onChange);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

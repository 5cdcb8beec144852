// The parts that the page's controls and panels work through, and how they are joined.

/** @import { Panels } from "../ui/panels.js" */
import { BoardCanvas } from "../../shared/board.js";
import { byId } from "../../shared/dom.js";
import { Engine } from "../engine/engine.js";
import { Autosave } from "../storage/autosave.js";
import { Keeper } from "../storage/keeper.js";
import { Recovery } from "../storage/recovery.js";
import { RuleFiles } from "../storage/rule-files.js";
import { screenOf, watchScreen } from "./screen.js";

/**
 * @typedef {object} Page
 * @property {BoardCanvas} board The canvas.
 * @property {Engine} engine Takes commands, and reports the status of each frame.
 * @property {Autosave} autosave
 * @property {RuleFiles} ruleFiles
 * @property {Panels} panels
 */

/**
 * Starts the engine on an empty board. No frame is painted until `engine.startFrames` is called.
 * @param {Panels} panels
 * @returns {Page}
 */
export function createPage(panels) {
  const board = new BoardCanvas(byId("board", HTMLCanvasElement));
  const engine = new Engine(board, {
    screen: () => screenOf(board),
    onDeath: (cause, hadStarted) => recovery.recover(cause, hadStarted),
  });
  const keeper = new Keeper(engine);
  const autosave = new Autosave(engine, keeper);
  const recovery = new Recovery(engine, autosave, keeper);
  let lastScreen = "";
  watchScreen(board, () => {
    const screen = screenOf(board);
    if (JSON.stringify(screen) !== lastScreen) engine.configure({ resize: screen });
    lastScreen = JSON.stringify(screen);
  });
  return { board, engine, autosave, ruleFiles: new RuleFiles(engine), panels };
}

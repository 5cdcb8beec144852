// The edit toolbar.

/** @import { Page } from "../core/page.js" */
/** @import { Action, EditorStatus, Tool } from "../../gliderport.js" */
import { byId, onClick, setPressed, setText } from "../../shared/dom.js";
import { ModeNotice } from "../ui/mode.js";
import { copy, paste } from "./copy-paste.js";
import { reportHover } from "./hover.js";

/** @param {Page} page */
export function setUpEditToolbar(page) {
  /** @type {Tool | undefined} */
  let currentTool;
  const toolButtons = document.querySelectorAll("[data-tool]");
  const toolOf = (/** @type {Element} */ button) => /** @type {Tool} */ (button.getAttribute("data-tool"));
  for (const button of toolButtons)
    button.addEventListener("click", () => page.engine.send({ setTool: toolOf(button) }));
  for (const button of document.querySelectorAll("[data-action]")) {
    const action = /** @type {Action} */ (button.getAttribute("data-action"));
    button.addEventListener("click", () => page.engine.send({ edit: action }));
  }
  for (const button of document.querySelectorAll("[data-nudge]")) {
    const [x, y] = String(button.getAttribute("data-nudge")).split(" ").map(Number);
    button.addEventListener("click", () => page.engine.send({ arrow: { by: [x, y], selects: false } }));
  }
  onClick("edit", () => page.engine.send({ setTool: currentTool ? undefined : "draw" }));
  onClick("edit-done", () => page.engine.send({ setTool: undefined }));
  onClick("copy", () => copy(page, "copy"));
  onClick("cut", () => copy(page, "cut"));
  onClick("paste", () => paste(page));
  onClick("open-instead", () => page.engine.send("openPasted"));

  reportHover(page, () => currentTool);

  const cursorNotice = new ModeNotice("cursor-mode", () => page.engine.send("toggleCursor"));
  page.engine.watchValue(
    (status) => status.editor,
    (editor) => {
      currentTool = editor.tool;
      for (const button of toolButtons) button.setAttribute("aria-pressed", String(toolOf(button) === currentTool));
      page.board.canvas.dataset.inHand = editor.hasGhost ? "ghost" : currentTool;
      showEditor(editor);
      cursorNotice.set(editor.hasCursor ? "Cell cursor: arrows move it, and Enter acts there" : undefined);
    },
  );
  // During play the cell at the cursor changes too often to be read out.
  page.engine.watch(({ editor, playing }) => {
    if (!playing) setText(byId("announcer"), editor.announcement ?? "");
  });
}

/** @param {EditorStatus} editor */
function showEditor({ tool, hasSelection, hasGhost, canOpenGhost, pointer, measures }) {
  setPressed("edit", tool !== undefined);
  const shown = {
    tools: tool !== undefined,
    "tool-row": !hasGhost,
    "ghost-row": hasGhost,
    "marked-row": hasGhost || hasSelection,
    "open-instead": canOpenGhost,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  byId("tools").classList.toggle("floating", hasGhost);
  byId("readout").dataset.inHand = tool;
  // A line breaks only between two figures.
  const figures = [...(pointer ? [pointer] : []), ...measures].map((figure) => figure.replaceAll(" ", "\u00a0"));
  setText(byId("readout"), figures.join("\u00a0· "));
}

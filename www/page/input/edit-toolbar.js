// The edit toolbar, and the clipboard.

/** @import { Page } from "../core/page.js" */
/** @import { Action, WorkbenchStatus, Tool } from "../../gliderport.js" */
import { byId, onClick, setPressed, setText } from "../../shared/dom.js";
import { openText } from "../files/open.js";
import { writeClipboard } from "../files/save.js";
import { complain, tell } from "../ui/toast.js";

/** Stands in for the clipboard where the browser will not let the page read it. */
let lastCopied = "";

/**
 * Copies the floating cells, or else the selection, or else the board.
 * @param {Page} page
 * @param {"copy" | "cut"} how
 */
export async function copy(page, how) {
  try {
    if (how === "cut") {
      if (!page.status?.workbench.size) throw new Error("select some cells first");
      // Otherwise play would move other cells under the scissors.
      page.send("cancel");
    }
    await writeClipboard(
      page.ask("copy", "bytes").then((bytes) => {
        lastCopied = new TextDecoder().decode(bytes);
        return lastCopied;
      }),
    );
    if (how === "cut") await page.send({ edit: "clearInside" });
    else tell("Copied.");
  } catch (error) {
    complain(error, `Could not ${how}`);
  }
}

/** @param {Page} page */
async function paste(page) {
  const text = (await navigator.clipboard?.readText().catch(() => "")) || lastCopied;
  if (text) return openText(page, text, "paste");
  tell("The clipboard is empty, or the browser keeps it from this page. Paste into the field instead.");
  return page.panels.open("files");
}

/** @param {Page} page */
export function setUpTools(page) {
  /** @type {Tool | undefined} */
  let inHand;
  const toolButtons = document.querySelectorAll("[data-tool]");
  const toolOf = (/** @type {Element} */ button) => /** @type {Tool} */ (button.getAttribute("data-tool"));
  for (const button of toolButtons) button.addEventListener("click", () => page.send({ setTool: toolOf(button) }));
  for (const button of document.querySelectorAll("[data-action]")) {
    button.addEventListener("click", () =>
      page.send({ edit: /** @type {Action} */ (button.getAttribute("data-action")) }),
    );
  }
  for (const button of document.querySelectorAll("[data-nudge]")) {
    const [x, y] = String(button.getAttribute("data-nudge")).split(" ").map(Number);
    button.addEventListener("click", () => page.send({ arrow: { by: [x, y], selects: false } }));
  }
  onClick("edit", () => page.send({ setTool: inHand ? undefined : "draw" }));
  onClick("copy", () => copy(page, "copy"));
  onClick("cut", () => copy(page, "cut"));
  onClick("paste", () => paste(page));

  const { canvas } = page.board;
  canvas.addEventListener(
    "pointermove",
    (event) => inHand && !event.buttons && page.send({ hover: page.board.pixelAt(event) }),
  );
  canvas.addEventListener(
    "pointerleave",
    (event) => inHand && event.pointerType === "mouse" && page.send({ hover: undefined }),
  );

  page.watchValue(
    (status) => status.workbench,
    (workbench) => {
      inHand = workbench.tool;
      for (const button of toolButtons) button.setAttribute("aria-pressed", String(toolOf(button) === inHand));
      canvas.dataset.inHand = workbench.hasGhost ? "ghost" : inHand;
      show(workbench);
    },
  );
  // During play the cell at the cursor changes too often to be read out.
  page.watch(({ workbench, playing }) => playing || setText(byId("announcer"), workbench.announcement ?? ""));
}

/** @param {WorkbenchStatus} workbench */
function show({ tool, hasSelection, hasGhost, canOpenGhost, pointer, size }) {
  const focused = document.activeElement;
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
  setText(byId("readout"), [pointer, size].filter(Boolean).join("  ·  "));
  // A button that has just gone must not take the keyboard's place with it.
  if (focused instanceof HTMLButtonElement && !focused.offsetParent) byId("board").focus();
}

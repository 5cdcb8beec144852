// Saves a PNG or a GIF of the view or the selection.

/** @import { Page } from "../core/page.js" */
/** @import { AgeMap } from "../../gliderport.js" */
/** @import { AgeingJob, AnimationJob } from "../../lab/lab.js" */
import { causeOf } from "../../shared/cause.js";
import { byId } from "../../shared/dom.js";
import { boardColour } from "../../shared/palette.js";
import { Lab } from "../engine/lab.js";
import { download } from "../ui/download.js";

/** @param {string} name */
const field = (name) => byId(`pictures-${name}`, HTMLInputElement);

/** @param {string} name */
const numberIn = (name) => (field(name).value ? field(name).valueAsNumber : undefined);

/**
 * One of the board's colours as #rrggbb.
 * @param {Page} page
 * @param {string} name
 */
function colour(page, name) {
  const inHex = boardColour(page.board.canvas, name).map((channel) => channel.toString(16).padStart(2, "0"));
  return `#${inHex.join("")}`;
}

/**
 * @param {Page} page
 * @param {AgeMap | undefined} shown
 * @returns {AgeingJob | undefined}
 */
function ageingOf(page, shown) {
  const gradients = page.board.overlay?.readColours();
  if (!shown || !gradients) return undefined;
  return { shown, young: new Uint8Array(gradients.young.buffer), trail: new Uint8Array(gradients.trail.buffer) };
}

/** @param {Page} page */
export function setUp(page) {
  const lab = new Lab();
  const verdict = byId("pictures-verdict");
  verdict.before(lab.element);

  /** @param {AnimationJob | undefined} animation */
  async function save(animation) {
    verdict.textContent = "";
    try {
      const { pattern, area, isSelection, ages, stem } = await page.engine.ask("pictureInput", "pictureInput");
      /** @type {[string, string, string]} */
      const colours = [colour(page, "dead"), colour(page, "live"), colour(page, "line")];
      const report = await lab.run(
        { picture: { area, isSelection, cell: numberIn("cell"), colours, animation, ageing: ageingOf(page, ages) } },
        pattern,
      );
      const outcome = report?.outcome;
      if (typeof outcome !== "object" || !("picture" in outcome)) return;
      const name = `${stem}.${animation ? "gif" : "png"}`;
      download(name, outcome.picture.bytes);
      verdict.textContent = `Saved ${name}: ${outcome.picture.summary}.`;
    } catch (error) {
      verdict.textContent = `Could not save the picture: ${causeOf(error)}.`;
    }
  }

  byId("pictures-png-form").addEventListener("submit", (event) => {
    event.preventDefault();
    save(undefined);
  });
  byId("pictures-gif-form").addEventListener("submit", (event) => {
    event.preventDefault();
    // The cell size stands in the other form, and counts for a GIF too.
    if (!field("cell").reportValidity()) return;
    const delayMs = Math.round(field("delay").valueAsNumber);
    save({ frames: numberIn("frames"), step: field("step").value, delayMs });
  });
  page.engine.watchValue(
    (status) => status.origin,
    () => verdict.replaceChildren(),
  );
  byId("pictures").addEventListener("close", () => lab.cancel());
  page.engine.watchValue(
    (status) => status.editor.hasSelection || status.editor.hasGhost,
    (isMarked) => {
      byId("pictures-subject").textContent = isMarked
        ? "Of the selection, running by itself."
        : "Of the view. Select cells to picture only them.";
    },
  );
}

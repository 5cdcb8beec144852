// The random fill of a selection. The panel's other buttons are plain actions of the toolbar.

/** @import { Page } from "../core/page.js" */
/** @import { FillSymmetry } from "../../gliderport.js" */
import { byId } from "../../shared/dom.js";

const newSeed = () => Math.floor(Math.random() * 1e6);

/** @param {Page} page */
export function setUp(page) {
  const [density, seed] = ["fill-density", "fill-seed"].map((id) => byId(id, HTMLInputElement));
  byId("fill-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const used = seed.value ? seed.valueAsNumber : newSeed();
    // A seed that was drawn is shown, so that a lucky fill can be had again.
    seed.placeholder = `was ${used}`;
    const symmetry = /** @type {FillSymmetry} */ (byId("fill-symmetry", HTMLSelectElement).value);
    page.send({ fill: { percent: density.valueAsNumber, seed: used, symmetry } }, "Could not fill");
  });
}

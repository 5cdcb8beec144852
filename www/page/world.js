// The picker of the world and its size.

/** @import { Page } from "./page.js" */
/** @import { WorldKind } from "../gliderport.js" */
import { byId } from "./dom.js";

/** @param {Page} page */
export function setUpWorld(page) {
  const form = byId("world-form", HTMLFormElement);
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  let shown = "";

  const apply = () => {
    const kind = /** @type {WorldKind} */ (field("kind").value);
    byId("world-size").hidden = kind === "plane";
    if (kind !== "plane" && !form.reportValidity()) return;
    const [width, height] = kind === "plane" ? [0, 0] : [field("width").valueAsNumber, field("height").valueAsNumber];
    page.send({ setWorld: { kind, width, height } });
  };
  // A size waits for its button, because half of a new size would drop cells.
  form.addEventListener("change", ({ target }) => target !== field("width") && target !== field("height") && apply());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply();
  });

  page.watch(({ rule, world }) => {
    if (rule === shown) return;
    shown = rule;
    field("kind").value = world.kind;
    byId("world-size").hidden = world.kind === "plane";
    if (world.width) field("width").valueAsNumber = world.width;
    if (world.height) field("height").valueAsNumber = world.height;
  });
}

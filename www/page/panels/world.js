// The picker of the world and its size. The rule picker shares its panel.

/** @import { Page } from "../core/page.js" */
/** @import { WorldKind } from "../../gliderport.js" */
import { byId } from "../../shared/dom.js";
import { setUpRule } from "./rule.js";

/** @param {Page} page */
export function setUp(page) {
  setUpRule(page);
  const form = byId("world-form", HTMLFormElement);
  const [kind, width, height] = [
    byId("world-kind", HTMLSelectElement),
    byId("world-width", HTMLInputElement),
    byId("world-height", HTMLInputElement),
  ];
  const showSides = () => {
    byId("world-size").hidden = kind.value === "plane";
    height.disabled = kind.value === "sphere";
  };
  const apply = () => {
    showSides();
    const bounded = kind.value !== "plane";
    if (bounded && !form.reportValidity()) return;
    const [columns, rows] = [width, height].map((side) => (bounded && !side.disabled ? side.valueAsNumber : 0));
    page.send({ setWorld: { kind: /** @type {WorldKind} */ (kind.value), width: columns, height: rows } });
  };
  kind.addEventListener("change", apply);
  // A size waits for its button, because half of a new size would drop cells.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply();
  });

  page.watchValue(
    (status) => status.rule.world,
    (world) => {
      kind.value = world.kind;
      if (world.width) width.valueAsNumber = world.width;
      if (world.height) height.valueAsNumber = world.height;
      showSides();
    },
  );
}

// The picker of the world and its size. The rule picker shares its panel.

/** @import { Page } from "../core/page.js" */
/** @import { WorldKind } from "../../gliderport.js" */
import { byId } from "../../shared/dom.js";
import { setUpRule } from "./rule.js";

/** @param {Page} page */
export function setUp(page) {
  setUpRule(page);
  const form = byId("world-form", HTMLFormElement);
  const kind = byId("world-kind", HTMLSelectElement);
  const width = byId("world-width", HTMLInputElement);
  const height = byId("world-height", HTMLInputElement);
  /** @type {{ width: number, height: number } | undefined} The size that was last asked for, until a status comes. */
  let requested;

  const showSides = () => {
    byId("world-size").hidden = kind.value === "plane";
    height.disabled = kind.value === "sphere";
  };
  const apply = async () => {
    showSides();
    const bounded = kind.value !== "plane";
    if (bounded && !form.reportValidity()) return;
    /** @param {HTMLInputElement} field */
    const sideIn = (field) => (bounded && !field.disabled ? field.valueAsNumber : 0);
    requested = { width: sideIn(width), height: sideIn(height) };
    const reply = await page.engine.send({ setWorld: { kind: /** @type {WorldKind} */ (kind.value), ...requested } });
    if (!reply) requested = undefined;
  };
  kind.addEventListener("change", apply);
  // A size waits for its button, because half of a new size would drop cells.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply();
  });

  page.engine.watchValue(
    (status) => status.rule.world,
    (world) => {
      kind.value = world.kind;
      // A side that only confirms the request is left alone, because the user may have typed a new one meanwhile.
      if (world.width && world.width !== requested?.width) width.valueAsNumber = world.width;
      if (world.height && world.height !== requested?.height) height.valueAsNumber = world.height;
      requested = undefined;
      showSides();
    },
  );
}

// The picker of the world and its size. The rule picker shares its panel.

/** @import { Page } from "../core/page.js" */
/** @import { WorldKind } from "../../gliderport.js" */
import { byId } from "../../shared/dom.js";
import { setUpRule } from "./rule.js";

/** @param {Page} page */
export async function setUp(page) {
  const showRule = await setUpRule(page);
  const form = byId("world-form", HTMLFormElement);
  const shape = byId("world-kind", HTMLSelectElement);
  const width = byId("world-width", HTMLInputElement);
  const height = byId("world-height", HTMLInputElement);
  /** @type {Set<EventTarget | null>} The fields that hold a side which has been typed and not yet set. */
  const typed = new Set();
  /** Whether the next change of the world is the answer to this form, and so must leave newer typing alone. */
  let awaitsAnswer = false;

  const showWorld = () => {
    const world = page.engine.status?.rule.world;
    if (!world) return;
    shape.value = world.kind;
    byId("world-size").hidden = world.kind === "plane";
    height.disabled = world.kind === "sphere";
    // An infinite side has the length 0, and its field is left empty.
    if (!typed.has(width)) width.value = String(world.width || "");
    if (!typed.has(height)) height.value = String(world.height || "");
  };
  const forgetTyping = () => {
    typed.clear();
    showWorld();
  };

  /** @param {boolean} usesSize Whether to take the size from the fields. The engine otherwise finds one. */
  const apply = async (usesSize) => {
    const kind = /** @type {WorldKind} */ (shape.value);
    const sides = { width: width.valueAsNumber, height: (height.disabled ? width : height).valueAsNumber };
    byId("world-size").hidden = kind === "plane";
    typed.clear();
    awaitsAnswer = true;
    const command = usesSize ? { setWorld: { kind, ...sides } } : { setShape: kind };
    const reply = await page.engine.send(command, "Could not change the world");
    if (!reply) showWorld();
  };

  for (const field of [width, height]) field.addEventListener("input", () => typed.add(field));
  shape.addEventListener("change", () => apply(typed.size > 0 && form.checkValidity()));
  // A size waits for its button, because half of a new size would drop cells.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply(true);
  });

  page.engine.watchValue(
    (status) => status.rule.world,
    () => {
      if (awaitsAnswer) showWorld();
      else forgetTyping();
      awaitsAnswer = false;
    },
  );
  return () => {
    forgetTyping();
    showRule();
    return page.ruleFiles.load();
  };
}

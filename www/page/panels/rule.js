// The rule picker: by name, by counts of neighbours, or typed.

/** @import { Page } from "../core/page.js" */
/** @import { RuleStatus } from "../../gliderport.js" */
import { byId, make, setText } from "../../shared/dom.js";

/** A cell has at most this many neighbours. The buttons for counts that a rule lacks are hidden. */
const MAX_NEIGHBOURS = 8;

/** @param {Page} page */
export function setUpRule(page) {
  // Each part returns the function that shows a rule in it.
  for (const showRule of [setUpNames(page), setUpCounts(page), setUpField(page)]) {
    page.engine.watchValue((status) => status.rule, showRule);
  }
}

/** @param {Page} page */
function setUpNames(page) {
  const select = byId("rule-name", HTMLSelectElement);
  let current = "";
  page.engine.ask("ruleNames", "names").then((names) => {
    select.append(...names.map((name) => new Option(name)));
    select.value = current;
  });
  select.addEventListener("change", () => page.engine.send({ setBaseRule: select.value }));
  return (/** @type {RuleStatus} */ rule) => {
    current = rule.name ?? "";
    select.value = current;
  };
}

/** @param {Page} page */
function setUpCounts(page) {
  // Bit n of a mask is set if n live neighbours give a birth, or survival.
  const masks = { birth: 0, survival: 0 };
  const buttons = /** @type {const} */ (["birth", "survival"]).flatMap((list) =>
    Array.from({ length: MAX_NEIGHBOURS + 1 }, (_, count) => {
      const button = make("button", { type: "button", className: "outlined" }, String(count));
      button.setAttribute("aria-label", `${list === "birth" ? "Born" : "Survives"} with ${count}`);
      button.addEventListener("click", () => {
        masks[list] ^= 1 << count;
        page.engine.send({ setCounts: masks });
      });
      byId(`rule-${list}`).append(button);
      return { button, list, count };
    }),
  );
  return (/** @type {RuleStatus} */ { counts }) => {
    byId("rule-counts").hidden = !counts;
    if (!counts) return;
    masks.birth = counts.birth;
    masks.survival = counts.survival;
    for (const { button, list, count } of buttons) {
      button.hidden = count > counts.neighbours;
      button.setAttribute("aria-pressed", String(((masks[list] >> count) & 1) === 1));
    }
  };
}

/** @param {Page} page */
function setUpField(page) {
  const field = byId("rule-text", HTMLInputElement);
  const explain = (/** @type {string} */ text, /** @type {boolean} */ isMistake) => {
    setText(byId("rule-verdict"), text);
    field.setAttribute("aria-invalid", String(isMistake));
  };
  const showMistake = (/** @type {Error} */ error) =>
    explain(error.message[0].toUpperCase() + error.message.slice(1), true);
  field.addEventListener("input", () => {
    const accept = (/** @type {RuleStatus} */ { notation, name }) =>
      explain(name ? `${notation} is ${name}` : notation, false);
    page.engine.ask({ checkRule: field.value }, "rule").then(accept, showMistake);
  });
  byId("rule-form").addEventListener("submit", (event) => {
    event.preventDefault();
    page.engine
      .ask({ checkRule: field.value }, "rule")
      .then(({ notation }) => page.engine.send({ setRule: notation }), showMistake);
  });
  return (/** @type {RuleStatus} */ rule) => {
    field.value = rule.notation;
    explain("", false);
  };
}

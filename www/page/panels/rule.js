// The rule picker: by name, by counts of neighbours, or typed.

/** @import { Page } from "../core/page.js" */
/** @import { RuleStatus } from "../../gliderport.js" */
import { byId, make, setText } from "../../shared/dom.js";

/** @param {Page} page */
export function setUpRule(page) {
  for (const setUp of [setUpNames, setUpCounts, setUpField]) page.watchValue((status) => status.rule, setUp(page));
}

/** @param {Page} page */
function setUpNames(page) {
  const select = byId("rule-name", HTMLSelectElement);
  let current = "";
  page.ask("ruleNames", "names").then((names) => {
    select.append(...names.map((name) => new Option(name)));
    select.value = current;
  });
  select.addEventListener("change", () => page.send({ setBaseRule: select.value }));
  return (/** @type {RuleStatus} */ rule) => {
    current = rule.name ?? "";
    select.value = current;
  };
}

/** @param {Page} page */
function setUpCounts(page) {
  const masks = { birth: 0, survival: 0 };
  const buttons = /** @type {const} */ (["birth", "survival"]).flatMap((list) =>
    Array.from({ length: 9 }, (_, count) => {
      const button = make("button", { type: "button", className: "outlined" }, String(count));
      button.setAttribute("aria-label", `${list === "birth" ? "Born" : "Survives"} with ${count}`);
      button.addEventListener("click", () => {
        masks[list] ^= 1 << count;
        page.send({ setCounts: masks });
      });
      byId(`rule-${list}`).append(button);
      return { button, list, count };
    }),
  );
  return (/** @type {RuleStatus} */ { counts }) => {
    byId("rule-counts").hidden = !counts;
    if (!counts) return;
    Object.assign(masks, { birth: counts.birth, survival: counts.survival });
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
  const complain = (/** @type {Error} */ error) =>
    explain(error.message[0].toUpperCase() + error.message.slice(1), true);
  field.addEventListener("input", () => {
    const accept = (/** @type {RuleStatus} */ { notation, name }) =>
      explain(name ? `${notation} is ${name}` : notation, false);
    page.ask({ checkRule: field.value }, "rule").then(accept, complain);
  });
  byId("rule-form").addEventListener("submit", (event) => {
    event.preventDefault();
    page.ask({ checkRule: field.value }, "rule").then(({ notation }) => page.send({ setRule: notation }), complain);
  });
  return (/** @type {RuleStatus} */ rule) => {
    field.value = rule.notation;
    explain("", false);
  };
}

// The rule picker: by name, by counts of neighbours, typed, or with a seed.

/** @import { Page } from "../core/page.js" */
/** @import { Command, RuleStatus } from "../../gliderport.js" */
import { byId, make, onClick, setText } from "../../shared/dom.js";
import { showError } from "../ui/toast.js";

/** A cell has at most this many neighbours. The buttons for counts that a rule lacks are hidden. */
const MAX_NEIGHBOURS = 8;

/** @typedef {(command: Command) => unknown} ChangeRule */

/**
 * @param {Page} page
 * @returns {Promise<() => void>} Shows the rule in force, in place of whatever was typed or chosen and not set.
 */
export async function setUpRule(page) {
  const namedRules = await page.engine.ask("ruleNames", "names");
  /** @type {ChangeRule} */
  const change = async (command) => {
    const reply = await page.engine.send(command, "Could not change the rule");
    if (!reply) showRule();
  };
  setUpSeeds(page);
  // Each part returns the function that shows a rule in it.
  const parts = [setUpNames(page, namedRules, change), setUpCounts(change), setUpField(page, change)];
  const showRule = () => {
    const rule = page.engine.status?.rule;
    if (!rule) return;
    for (const showInPart of parts) showInPart(rule);
  };
  page.engine.watchValue((status) => status.rule, showRule);
  return showRule;
}

/**
 * @param {Page} page
 * @param {{ name: string, family: string }[]} rules
 * @param {ChangeRule} change
 */
function setUpNames(page, rules, change) {
  const select = byId("rule-name", HTMLSelectElement);
  const ownFiles = make("optgroup", { label: "Your rule files" });
  select.append(ownFiles);
  /** @type {RuleStatus | undefined} */
  let current;
  const show = () => {
    const file = current?.file;
    const isKept = file !== undefined && page.ruleFiles.names.includes(file);
    select.value = isKept ? file : (current?.name ?? "");
    byId("rule-forget").hidden = !isKept;
  };
  const listFiles = () => {
    ownFiles.replaceChildren(...page.ruleFiles.names.map((name) => new Option(name)));
    ownFiles.hidden = ownFiles.childElementCount === 0;
    show();
  };
  page.ruleFiles.onChange(listFiles);
  for (const family of new Set(rules.map((rule) => rule.family))) {
    const options = rules.filter((rule) => rule.family === family).map(({ name }) => new Option(name));
    select.append(make("optgroup", { label: family }, ...options));
  }
  listFiles();
  select.addEventListener("change", () => change({ setBaseRule: select.value }));
  onClick("rule-forget", () => {
    const forgotten = page.ruleFiles.forget(select.value);
    forgotten.catch((error) => showError(error, "Could not forget the rule file"));
  });
  return (/** @type {RuleStatus} */ rule) => {
    current = rule;
    show();
  };
}

/**
 * Each of these buttons opens an entry of the library that shows a rule off.
 * @param {Page} page
 */
function setUpSeeds(page) {
  for (const button of byId("rule-seeds").children) {
    const entry = button.getAttribute("data-entry") ?? button.textContent;
    button.addEventListener("click", async () => {
      if (await page.engine.send({ openEntry: entry })) page.panels.close();
    });
  }
}

/** @param {ChangeRule} change */
function setUpCounts(change) {
  // Bit n of a mask is set if n live neighbours give a birth, or survival.
  const masks = { birth: 0, survival: 0 };
  const buttons = /** @type {const} */ (["birth", "survival"]).flatMap((list) =>
    Array.from({ length: MAX_NEIGHBOURS + 1 }, (_, count) => {
      const button = make("button", { type: "button", className: "outlined" }, String(count));
      button.setAttribute("aria-label", `${list === "birth" ? "Born" : "Survives"} with ${count}`);
      button.addEventListener("click", () => {
        masks[list] ^= 1 << count;
        change({ setCounts: masks });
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

/**
 * @param {Page} page
 * @param {ChangeRule} change
 */
function setUpField(page, change) {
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
    const set = (/** @type {RuleStatus} */ { notation }) => {
      field.value = notation;
      change({ setRule: notation });
    };
    page.engine.ask({ checkRule: field.value }, "rule").then(set, showMistake);
  });
  return (/** @type {RuleStatus} */ rule) => {
    field.value = rule.notation;
    explain("", false);
  };
}

// The controls and figures that are always on show.

/** @import { Page } from "./page.js" */
/** @import { Command, Journey, SpeedStatus } from "../gliderport.js" */
import { byId, onClick, setPressed, setText } from "./dom.js";
import { shownCount, shownRoughly } from "./numbers.js";

/** @type {Record<string, Command>} By the button's id. */
const BUTTONS = {
  step: "step",
  autoplay: "togglePlay",
  reset: "reset",
  slower: { shiftSpeed: -1 },
  faster: { shiftSpeed: 1 },
  random: "random",
  clear: "clear",
  fit: "fit",
  follow: "toggleKeepInView",
  cancel: "cancel",
};

/** @param {Page} page */
export function setUpBar(page) {
  for (const [id, command] of Object.entries(BUTTONS)) onClick(id, () => page.send(command));

  /** @type {string | undefined} */
  let firstGeneration;
  page.watch((status) => {
    showCount("generation", status.generation);
    showCount("population", status.population);
    setPressed("autoplay", status.playing);
    setPressed("follow", status.keepsInView);
    showJourney(status.journey);
    showSpeed(status.speed);
    setText(byId("fate"), status.fate ?? "");
    byId("title").hidden = !status.title;
    setText(byId("title"), status.title ?? "");
    firstGeneration ??= status.generation;
    if (status.generation !== firstGeneration) byId("hint").hidden = true;
  });
}

/**
 * @param {string} id
 * @param {string} decimal
 */
function showCount(id, decimal) {
  const element = byId(id);
  if (element.dataset.value === decimal) return;
  element.dataset.value = decimal;
  element.title = decimal;
  element.textContent = shownCount(decimal);
}

/** @param {Journey | undefined} journey */
function showJourney(journey) {
  byId("journey").hidden = !journey;
  if (!journey) return;
  setText(byId("journey-text"), `Going to ${shownCount(journey.target)}`);
  byId("journey-progress", HTMLProgressElement).value = journey.share;
}

/** @param {SpeedStatus} speed */
function showSpeed({ tickMs, step, rate, slowest, fastest }) {
  const generations = step > 4096 ? `2^${Math.log2(step)}` : step;
  setText(byId("speed-setting"), step === 1 ? `${tickMs} ms` : `${generations} / ${tickMs} ms`);
  setText(byId("speed-reached"), rate === undefined ? "speed" : `${shownRoughly(rate)} gen/s`);
  // Not `disabled`, which would drop the focus of someone who has just pressed the button.
  byId("slower").setAttribute("aria-disabled", String(slowest));
  byId("faster").setAttribute("aria-disabled", String(fastest));
}

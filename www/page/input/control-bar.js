// The controls and figures that are always on show.

/** @import { Page } from "../core/page.js" */
/** @import { Command, Journey, SpeedStatus } from "../../gliderport.js" */
import { byId, onClick, setPressed, setText } from "../../shared/dom.js";
import { shownCount, shownRoughly } from "../../shared/numbers.js";

/** @type {Record<string, Command>} By the button's id. */
const BUTTONS = {
  step: "step",
  previous: "previous",
  undo: "undo",
  redo: "redo",
  "menu-redo": "redo",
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

  const slider = byId("timeline", HTMLInputElement);
  // While the user holds the thumb, late frames must not pull it back.
  let slidAt = Number.NEGATIVE_INFINITY;
  slider.addEventListener("input", () => {
    slidAt = performance.now();
    page.send({ slide: slider.valueAsNumber });
  });
  page.watch(({ timeline, generation }) => {
    slider.max = String(timeline.notches);
    slider.disabled = timeline.notches === 0;
    slider.setAttribute("aria-valuetext", `Generation ${generation}`);
    if (performance.now() - slidAt > 300 || document.activeElement !== slider) slider.valueAsNumber = timeline.notch;
  });

  page.watch((status) => {
    showCount("generation", status.generation);
    showCount("population", status.population);
    setPressed("autoplay", status.playing);
    setPressed("follow", status.keepsInView);
    for (const id of ["redo", "menu-redo"]) setAvailable(id, status.canRedo);
    setAvailable("undo", status.canUndo);
    setAvailable("previous", status.timeline.notch > 0);
    showJourney(status.journey);
    showSpeed(status.speed);
    setText(byId("fate"), status.fate ?? "");
    byId("title").hidden = !status.title;
    setText(byId("title"), status.title ?? "");
    if (status.generation !== "0" || status.workbench.tool) byId("hint").hidden = true;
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
  setAvailable("slower", !slowest);
  setAvailable("faster", !fastest);
}

/**
 * Not `disabled`, which would drop the focus of someone who has just pressed the button.
 * @param {string} id
 * @param {boolean} isAvailable
 */
function setAvailable(id, isAvailable) {
  byId(id).setAttribute("aria-disabled", String(!isAvailable));
}

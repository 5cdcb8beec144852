// The controls and figures that are always on show.

/** @import { Engine } from "../engine/engine.js" */
/** @import { Command, Jump, SpeedStatus } from "../../gliderport.js" */
import { byId, onClick, setPressed, setText } from "../../shared/dom.js";
import { formatCompact, formatCount } from "../../shared/numbers.js";
import { saveFile } from "../files/export.js";
import { ModeNotice } from "../ui/mode.js";

/** For this many milliseconds after the user moves the slider, late frames do not pull its thumb back. */
const SLIDER_HOLD_MS = 300;
/** A step of more generations than this is shown as a power of two, to fit between the speed buttons. */
const MAX_PLAIN_STEP = 4096;

/** @type {Record<string, Command>} Each button's command, by the button's id. */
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

/** @param {Engine} engine */
export function setUpControlBar(engine) {
  for (const [id, command] of Object.entries(BUTTONS)) onClick(id, () => engine.send(command));
  onClick("unsaved-download", () => saveFile(engine, "mc"));
  setUpSlider(engine);
  setUpModeNotices(engine);

  engine.watch((status) => {
    showCount("generation", status.generation);
    showCount("population", status.population);
    setPressed("autoplay", status.playing);
    setPressed("follow", status.keepsInView);
    for (const id of ["redo", "menu-redo"]) setAvailable(id, status.canRedo);
    setAvailable("undo", status.canUndo);
    setAvailable("previous", status.slider.notch > 0);
    showJump(status.jump);
    showSpeed(status.speed);
    setText(byId("fate"), status.fate ?? "");
    byId("title").hidden = !status.title;
    setText(byId("title"), status.title ?? "");
  });
}

/**
 * Names what moves the view or the board by itself.
 * @param {Engine} engine
 */
function setUpModeNotices(engine) {
  const following = new ModeNotice("follow-mode", () => engine.send("toggleKeepInView"));
  const scripted = new ModeNotice("script-mode", () => engine.send("turnOffScript"));
  engine.watch(({ keepsInView, script, lesson }) => {
    // A lesson turns this on and off by itself.
    following.set(keepsInView && !lesson ? "Keep in view" : undefined);
    scripted.set(script.doing && `A script ${script.doing}`);
  });
}

/** @param {Engine} engine */
function setUpSlider(engine) {
  const slider = byId("slider", HTMLInputElement);
  let movedAt = Number.NEGATIVE_INFINITY;
  slider.addEventListener("input", () => {
    movedAt = performance.now();
    engine.send({ slide: slider.valueAsNumber });
  });
  engine.watch(({ slider: { notch, notches }, generation }) => {
    slider.max = String(notches);
    slider.disabled = notches === 0;
    slider.setAttribute("aria-valuetext", `Generation ${generation}`);
    const isHeld = document.activeElement === slider && performance.now() - movedAt <= SLIDER_HOLD_MS;
    if (!isHeld) slider.valueAsNumber = notch;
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
  element.textContent = formatCount(decimal);
}

/** @param {Jump | undefined} jump */
function showJump(jump) {
  byId("jump").hidden = !jump;
  if (!jump) return;
  setText(byId("jump-text"), `Going to ${formatCount(jump.target)}`);
  byId("jump-progress", HTMLProgressElement).value = jump.share;
}

/** @param {SpeedStatus} speed */
function showSpeed({ tickMs, step, rate, slowest, fastest }) {
  const generations = step > MAX_PLAIN_STEP ? `2^${Math.log2(step)}` : step;
  setText(byId("speed-setting"), step === 1 ? `${tickMs} ms` : `${generations} / ${tickMs} ms`);
  setText(byId("speed-reached"), rate === undefined ? "speed" : `${formatCompact(rate)} gen/s`);
  setAvailable("slower", !slowest);
  setAvailable("faster", !fastest);
}

/**
 * This does not set `disabled`, which would drop the focus of someone who has just pressed the button.
 * @param {string} id
 * @param {boolean} isAvailable
 */
function setAvailable(id, isAvailable) {
  byId(id).setAttribute("aria-disabled", String(!isAvailable));
}

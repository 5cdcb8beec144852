// What is inside a <life-player>: its elements and their style.

import { make, makeSvg, setText } from "../shared/dom.js";

/** A load that ends within this many milliseconds shows no notice, which would only flicker. */
const LOADING_DELAY_MS = 200;

// The host keeps the colour of the text round it, so that `currentColor` in a variable means that colour.
// The swatch is never seen. It has a transition for each colour, which is how a script hears that one has changed.
const STYLE = `
  :host {
    --dead: #f8f7f3; --live: #17504b; --line: #e3e1d9; --text: #1d2725;
    display: block; box-sizing: border-box; max-width: 100%; overflow: hidden;
    border: 1px solid var(--life-line, var(--line)); border-radius: 12px;
    background: var(--life-dead, var(--dead));
    font: 13px / 1.3 system-ui, sans-serif;
  }
  @media (prefers-color-scheme: dark) {
    :host { --dead: #101615; --live: #8adbc8; --line: #232d2c; --text: #e6ecea; }
  }
  :host([hidden]), [hidden] { display: none !important; }
  .frame { display: flex; flex-direction: column; height: 100%; }
  .stage { position: relative; flex: auto; width: 100%; min-height: 0; max-height: 70vh; aspect-ratio: 3 / 2; }
  canvas {
    position: absolute; inset: 0; width: 100%; height: 100%; touch-action: manipulation;
    --board-dead: var(--life-dead, var(--dead)); --board-live: var(--life-live, var(--live));
    --board-line: var(--life-line, var(--line)); --board-outside: var(--board-line); --board-edge: var(--board-live);
  }
  :host([editable]) canvas { cursor: crosshair; }
  .swatch {
    position: absolute; visibility: hidden; forced-color-adjust: none;
    background-color: var(--life-dead, var(--dead)); border-top-color: var(--life-live, var(--live));
    outline-color: var(--life-line, var(--line));
    transition: 1ms; transition-property: color, background-color, border-top-color, outline-color;
  }
  .notice {
    position: absolute; inset: 0; display: flex; flex-direction: column; padding: 16px; overflow: auto;
    overflow-wrap: anywhere;
  }
  .notice p { margin: 0; }
  .notice button { width: auto; margin-top: 12px; padding: 0 16px; align-self: start; border: 1px solid; font: inherit; }
  .notice [role="status"] { margin: auto; }
  .loading .notice { animation: hide ${LOADING_DELAY_MS}ms; }
  .loading canvas { opacity: 0; transition: opacity 0s ${LOADING_DELAY_MS}ms; }
  .failed canvas { opacity: 0; }
  @keyframes hide { from, to { opacity: 0; } }
  .caveat { margin: 0; padding: 6px 12px; }
  .caveat:empty { display: none; }
  .labels { position: absolute; width: 1px; height: 1px; margin: 0; overflow: hidden; clip-path: inset(50%); }
  .notice, .caveat, .bar > * { color: var(--life-text, var(--text)); }
  .bar { display: flex; align-items: center; border-top: 1px solid var(--life-line, var(--line)); }
  button, a {
    display: grid; flex: none; place-items: center; width: 44px; height: 44px; padding: 0;
    border: 0; border-radius: 10px; background: none; color: inherit; cursor: pointer; outline-offset: -3px;
  }
  button:disabled { opacity: 0.4; cursor: default; }
  .bar span { flex: 1; overflow: hidden; font-variant-numeric: tabular-nums; text-align: center; text-overflow: ellipsis; }
  svg { width: 20px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
`;

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** A constructed sheet is shared by every player, and passes a host's Content-Security-Policy. */
function sharedSheet() {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
  }
  return sheet;
}

export const ICONS = {
  reset: "M4 6v12M13 6l-6 6 6 6M20 6l-6 6 6 6",
  step: "m6 6 8 6-8 6zM18 6v12",
  play: "m8 5 11 7-11 7z",
  pause: "M9 6v12M15 6v12",
  open: "M14 5h5v5M19 5l-8 8M10 6H5v13h13v-5",
};

/**
 * @template {HTMLElement} T
 * @param {T} control
 * @param {string} name
 * @param {string} icon
 */
function labelled(control, name, icon) {
  control.append(makeSvg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, makeSvg("path", { d: icon })));
  control.setAttribute("aria-label", name);
  control.title = name;
  return control;
}

/** @param {HTMLElement} host */
export function buildShadowDom(host) {
  const button = (/** @type {string} */ name, /** @type {string} */ icon) =>
    labelled(make("button", { type: "button" }), name, icon);
  const parts = {
    canvas: make("canvas", { role: "img" }),
    swatch: make("div", { className: "swatch" }),
    // This has the text of the labels, for a screen reader.
    labels: make("p", { className: "labels" }),
    caveat: make("p", { className: "caveat" }),
    loading: make("p", { role: "status", hidden: true }, "Loading…"),
    error: make("p", { role: "alert", hidden: true }),
    retry: make("button", { type: "button", hidden: true }, "Try again"),
    reset: button("Reset", ICONS.reset),
    step: button("Next generation", ICONS.step),
    autoplay: button("Autoplay", ICONS.play),
    count: make("span", { title: "Generation" }),
    link: labelled(make("a", { target: "_blank", rel: "noopener" }), "Open in Gliderport", ICONS.open),
  };
  const notice = make("div", { className: "notice", hidden: true }, parts.loading, parts.error, parts.retry);
  const stage = make("div", { className: "stage" }, parts.canvas, parts.swatch, parts.labels, notice);
  const bar = make("div", { className: "bar" }, parts.reset, parts.step, parts.autoplay, parts.count, parts.link);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sharedSheet()];
  root.append(make("div", { className: "frame" }, stage, parts.caveat, bar));
  return { ...parts, stage, notice };
}

/**
 * Puts an error, or else the word that the player is loading, in the place of the board. With neither, the board shows.
 * @param {ReturnType<typeof buildShadowDom>} parts
 * @param {{ error: Error | undefined, isLoading: boolean, canRetry: boolean }} state
 */
export function showNotice(parts, { error, isLoading, canRetry }) {
  const saysLoading = isLoading && !error;
  setText(parts.error, error ? `Cannot play this pattern: ${error.message}` : "");
  parts.error.hidden = !error;
  parts.retry.hidden = !canRetry;
  parts.loading.hidden = !saysLoading;
  parts.notice.hidden = !error && !saysLoading;
  parts.stage.classList.toggle("failed", Boolean(error));
  parts.stage.classList.toggle("loading", saysLoading);
}

// What is inside a <life-player>: its elements and their style.

import { make } from "../shared/dom.js";

const STYLE = `
  :host {
    --dead: #f8f7f3; --live: #17504b; --line: #e3e1d9; --text: #1d2725;
    display: block; box-sizing: border-box; max-width: 100%; overflow: hidden;
    border: 1px solid var(--life-line, var(--line)); border-radius: 12px;
    background: var(--life-dead, var(--dead)); color: var(--life-text, var(--text));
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
  [role="alert"] {
    position: absolute; inset: 0; margin: 0; padding: 16px; overflow: auto; overflow-wrap: anywhere;
    background: var(--life-dead, var(--dead));
  }
  .bar { display: flex; align-items: center; border-top: 1px solid var(--life-line, var(--line)); }
  button, a {
    display: grid; flex: none; place-items: center; width: 44px; height: 44px; padding: 0;
    border: 0; border-radius: 10px; background: none; color: inherit; cursor: pointer; outline-offset: -3px;
  }
  button:disabled { opacity: 0.4; cursor: default; }
  span { flex: 1; overflow: hidden; font-variant-numeric: tabular-nums; text-align: center; text-overflow: ellipsis; }
  svg { width: 20px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
`;

// A constructed sheet is shared by every player, and passes a host's Content-Security-Policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);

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
  const svg = control.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", icon);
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
    error: make("p", { role: "alert", hidden: true }),
    reset: button("Reset", ICONS.reset),
    step: button("Next generation", ICONS.step),
    autoplay: button("Autoplay", ICONS.play),
    count: make("span", { title: "Generation" }),
    link: labelled(make("a", { target: "_blank", rel: "noopener" }), "Open in Gliderport", ICONS.open),
  };
  const stage = make("div", { className: "stage" }, parts.canvas, parts.error);
  const bar = make("div", { className: "bar" }, parts.reset, parts.step, parts.autoplay, parts.count, parts.link);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(make("div", { className: "frame" }, stage, bar));
  return parts;
}

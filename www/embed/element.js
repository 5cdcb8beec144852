// The <life-player> element: the page's own engine and board, behind three buttons.

/** @import { Command, Screen, Status } from "../gliderport.js" */
/** @import { Palette } from "../shared/board.js" */
/** @import { Instance } from "../shared/frame.js" */
import { Board } from "../shared/board.js";
import { setText } from "../shared/dom.js";
import { drawFrame } from "../shared/frame.js";
import { formatCount } from "../shared/numbers.js";
import { makeShareLink } from "../shared/share-link.js";
import { loadEngine, positiveAttribute, speedCommands } from "./attributes.js";
import { schedulePlayer } from "./scheduler.js";
import { buildShadowDom, ICONS } from "./shadow-dom.js";

/** The share of the board that is left free on each side of the pattern. */
const MARGIN = 0.16;
/** The link carries the board itself up to this population. A larger one would be slow to compress at every command. */
const MAX_LINKED_POPULATION = 200_000;

/**
 * A count as a number where that is exact, and otherwise as a bigint.
 * @param {string} decimal
 */
function exactCount(decimal) {
  const count = Number(decimal);
  return Number.isSafeInteger(count) ? count : BigInt(decimal);
}

export class LifePlayer extends HTMLElement {
  static observedAttributes = ["src", "pattern", "rule", "autoplay", "speed", "zoom"];

  #parts = buildShadowDom(this);
  #board = new Board(this.#parts.canvas);
  /** @type {Instance | undefined} */
  #engine;
  /** @type {Status | undefined} */
  #status;
  /** @type {Palette | undefined} */
  #palette;
  #pixels = new ArrayBuffer(0);
  /** Counts the loads, so that a slow one cannot overtake a later one. */
  #loads = 0;
  /** Counts the updates of the link, for the same reason. */
  #linkUpdates = 0;
  /** @type {boolean | undefined} What `play` or `pause` asked for, before the pattern had loaded. */
  #wantsToPlay;
  /** How often `step` was called before the pattern had loaded. */
  #pendingSteps = 0;
  #isVisible = false;
  #isPaintQueued = false;
  /** @type {AbortController | undefined} */
  #connection;
  #scheduled = { wait: () => this.#engine?.app.wait(), work: () => this.#work() };

  constructor() {
    super();
    const { canvas, reset, step, autoplay, link } = this.#parts;
    reset.addEventListener("click", () => this.#restart());
    step.addEventListener("click", () => this.step());
    autoplay.addEventListener("click", () => (this.#status?.playing ? this.pause() : this.play()));
    for (const type of ["pointerenter", "focus"]) link.addEventListener(type, () => this.#updateLink());
    // This takes a click and not a press, because a finger that scrolls the page makes no click.
    canvas.addEventListener("click", (event) => {
      if (this.hasAttribute("editable")) this.#apply({ press: this.#board.pixelAt(event) }, "release");
    });
    new MutationObserver(() => this.#load()).observe(this, { childList: true, characterData: true, subtree: true });
  }

  get generation() {
    return exactCount(this.#status?.generation ?? "0");
  }

  get population() {
    return exactCount(this.#status?.population ?? "0");
  }

  play() {
    this.#setPlaying(true);
  }

  pause() {
    this.#setPlaying(false);
  }

  step() {
    this.#wantsToPlay = false;
    if (!this.#engine) this.#pendingSteps++;
    this.#apply("step");
    this.#work();
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const visibility = new IntersectionObserver((entries) => {
      this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
      this.#apply();
    });
    const size = new ResizeObserver(() => this.#fit());
    for (const observer of [visibility, size]) {
      observer.observe(this.#parts.canvas);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    document.addEventListener("visibilitychange", () => this.#apply(), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#apply(), { signal });
    if (!this.#engine) this.#load();
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#isVisible = false;
    schedulePlayer(this.#scheduled, false);
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "autoplay" && this.#engine) this.#setPlaying(this.hasAttribute("autoplay"));
    else if (name === "speed" && this.#engine) this.#attempt(() => this.#apply(...speedCommands(this)));
    else if (name === "zoom" && this.#engine) this.#attempt(() => this.#fit());
    else this.#load();
  }

  /** @returns {Screen} */
  #screen() {
    this.#board.measure();
    const { size, ratio } = this.#board;
    const [x, y] = size.map((side) => Math.round(MARGIN * side));
    return { size, ratio, margins: [x, y, x, y] };
  }

  async #load() {
    const thisLoad = ++this.#loads;
    // Attributes and text often change together.
    await null;
    if (thisLoad !== this.#loads || !this.isConnected) return;
    const outcome = await loadEngine(this, () => this.#screen()).catch((/** @type {Error} */ error) => error);
    const engine = outcome instanceof Error ? undefined : outcome;
    if (thisLoad !== this.#loads) {
      engine?.app.free();
      return;
    }
    this.#engine?.app.free();
    this.#engine = engine;
    this.#status = undefined;
    if (engine) {
      this.#start();
    } else {
      this.#showError(outcome);
      this.#apply();
    }
  }

  /** Sets up an engine that has just loaded, and does what was asked of the element meanwhile. */
  #start() {
    this.#showError(undefined);
    this.#apply(...speedCommands(this));
    this.#fit();
    for (; this.#pendingSteps > 0; this.#pendingSteps--) this.step();
    const autoplays = this.hasAttribute("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (this.#wantsToPlay ?? autoplays) this.play();
  }

  /** @param {unknown} error With `undefined`, the message is taken away. */
  #showError(error) {
    const text = error instanceof Error ? `Cannot play this pattern: ${error.message}` : "";
    this.#parts.error.hidden = !text;
    this.#parts.error.textContent = text;
    for (const button of [this.#parts.reset, this.#parts.step, this.#parts.autoplay]) button.disabled = !this.#engine;
  }

  /** @param {() => void} action */
  #attempt(action) {
    try {
      action();
    } catch (error) {
      this.#showError(error);
    }
  }

  #fit() {
    const app = this.#engine?.app;
    if (!app) return;
    this.#apply({ resize: this.#screen() }, "fit");
    const zoom = positiveAttribute(this, "zoom");
    if (!zoom) return;
    // A cell is now `scale / 2 ** shrink` canvas pixels wide, and must become `zoom * ratio`.
    const { size, ratio } = this.#board;
    const { scale, shrink } = app.draw();
    const doublings = Math.log2((zoom * ratio) / scale) + shrink;
    this.#apply({ zoom: { doublings, about: [size[0] / 2, size[1] / 2] } });
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#wantsToPlay = playing;
    if (this.#status && this.#status.playing !== playing) this.#apply("togglePlay");
  }

  #restart() {
    this.#showError(undefined);
    this.#apply("reset");
    this.#fit();
  }

  /**
   * Applies any commands, and brings all else up to date with them and with the page.
   * @param {...Command} commands
   */
  #apply(...commands) {
    this.#attempt(() => {
      for (const command of commands) this.#engine?.app.apply(command);
    });
    this.#palette = undefined;
    this.#refresh();
    this.#updateLink();
    schedulePlayer(this.#scheduled, this.#isVisible && !document.hidden);
  }

  #work() {
    const wasPlaying = this.#status?.playing;
    this.#attempt(() => this.#engine?.app.work());
    const status = this.#refresh();
    if (status?.travels && !status.keepsInView) this.#apply("toggleKeepInView");
    const lastGeneration = Number(this.getAttribute("loop")) || Number.POSITIVE_INFINITY;
    const isOver = !status?.playing || this.generation >= lastGeneration;
    if (wasPlaying && isOver && this.hasAttribute("loop") && this.#parts.error.hidden) {
      this.#restart();
      this.play();
    }
  }

  #refresh() {
    this.#status = this.#engine?.app.status();
    if (this.#isVisible && !this.#isPaintQueued) {
      this.#isPaintQueued = true;
      requestAnimationFrame(() => this.#paint());
    }
    const { autoplay, count, canvas } = this.#parts;
    const { playing = false, generation = "0", population = "0", title } = this.#status ?? {};
    autoplay.setAttribute("aria-pressed", String(playing));
    autoplay.querySelector("path")?.setAttribute("d", playing ? ICONS.pause : ICONS.play);
    setText(count, formatCount(generation));
    canvas.setAttribute(
      "aria-label",
      `${title ?? "A Life pattern"}: ${population} live cells at generation ${generation}`,
    );
    return this.#status;
  }

  #paint() {
    this.#isPaintQueued = false;
    if (!this.#engine) return;
    this.#palette ??= this.#board.readColours();
    const frame = drawFrame(this.#engine, this.#palette, this.#pixels);
    this.#pixels = frame.pixels;
    this.#board.paint(frame);
  }

  /** Points the link at the full page with this board, or with the pattern's file if the board is too large. */
  async #updateLink() {
    const thisUpdate = ++this.#linkUpdates;
    const ownSite = import.meta.url.replace(/embed\/[^/]*$/, "");
    const site = new URL(this.getAttribute("site") ?? ownSite, document.baseURI);
    const isSmall = this.population <= MAX_LINKED_POPULATION;
    const src = this.getAttribute("src");
    if (src && !isSmall) site.searchParams.set("url", new URL(src, document.baseURI).href);
    const reply = isSmall ? this.#engine?.app.apply({ ask: { record: "link" } }) : undefined;
    const hasRecord = typeof reply === "object" && "record" in reply;
    const href = hasRecord ? await makeShareLink(reply.record.bytes, site.href) : site.href;
    if (thisUpdate === this.#linkUpdates) this.#parts.link.href = href;
  }
}

// The <life-player> element: the page's own engine and board, behind three buttons.

/** @import { Command, InternalApp, Screen, Status } from "../gliderport.js" */
/** @import { Palette } from "../page/engine/messages.js" */
import { Board } from "../shared/board.js";
import { setText } from "../shared/dom.js";
import { drawFrame } from "../shared/frame.js";
import { shownCount } from "../shared/numbers.js";
import { linkTo } from "../shared/share-link.js";
import { load, positive, speedCommands } from "./attributes.js";
import { takeTurns } from "./scheduler.js";
import { buildView, ICONS } from "./shadow-dom.js";

/** The share of the board that is left free on each side of the pattern. */
const MARGIN = 0.16;

/** @param {string} decimal */
const exact = (decimal) => (Number.isSafeInteger(Number(decimal)) ? Number(decimal) : BigInt(decimal));

export class LifePlayer extends HTMLElement {
  static observedAttributes = ["src", "pattern", "rule", "autoplay", "speed", "zoom"];

  #parts = buildView(this);
  #board = new Board(this.#parts.canvas);
  /** @type {{ app: InternalApp, memory: WebAssembly.Memory } | undefined} */
  #engine;
  /** @type {Status | undefined} */
  #status;
  /** @type {Palette | undefined} */
  #palette;
  #pixels = new ArrayBuffer(0);
  /** Counts the loads, so that a slow one cannot overtake a later one. */
  #loads = 0;
  /** @type {boolean | undefined} What `play` or `pause` asked for, before the pattern had loaded. */
  #wantsToPlay;
  #stepsOwed = 0;
  #isVisible = false;
  #isPaintQueued = false;
  /** @type {AbortController | undefined} */
  #connection;
  #turns = { wait: () => this.#engine?.app.wait(), work: () => this.#work() };

  constructor() {
    super();
    const { canvas, reset, step, autoplay, link } = this.#parts;
    reset.addEventListener("click", () => this.#restart());
    step.addEventListener("click", () => this.step());
    autoplay.addEventListener("click", () => (this.#status?.playing ? this.pause() : this.play()));
    for (const type of ["pointerenter", "focus"]) link.addEventListener(type, () => this.#updateLink());
    // A click, not a press: a finger that scrolls the page makes none.
    canvas.addEventListener("click", (event) => {
      if (this.hasAttribute("editable")) this.#apply({ press: this.#board.pixelAt(event) }, "release");
    });
    new MutationObserver(() => this.#load()).observe(this, { childList: true, characterData: true, subtree: true });
  }

  get generation() {
    return exact(this.#status?.generation ?? "0");
  }

  get population() {
    return exact(this.#status?.population ?? "0");
  }

  play() {
    this.#setPlaying(true);
  }

  pause() {
    this.#setPlaying(false);
  }

  step() {
    this.#wantsToPlay = false;
    if (!this.#engine) this.#stepsOwed++;
    this.#apply("step");
    this.#work();
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const sight = new IntersectionObserver((entries) => {
      this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
      this.#apply();
    });
    const size = new ResizeObserver(() => this.#fit());
    for (const observer of [sight, size]) {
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
    takeTurns(this.#turns, false);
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
    const engine = await load(this, () => this.#screen()).catch((/** @type {Error} */ error) => error);
    const isCurrent = thisLoad === this.#loads;
    if (!isCurrent) return engine instanceof Error ? undefined : engine.app.free();
    this.#engine?.app.free();
    this.#engine = engine instanceof Error ? undefined : engine;
    this.#status = undefined;
    this.#showError(engine instanceof Error ? engine : undefined);
    this.#apply(...(this.#engine ? speedCommands(this) : []));
    this.#fit();
    for (; this.#engine && this.#stepsOwed > 0; this.#stepsOwed--) this.step();
    const autoplays = this.hasAttribute("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (this.#engine && (this.#wantsToPlay ?? autoplays)) this.play();
  }

  /** @param {unknown} error Nothing takes the message away. */
  #showError(error) {
    const text = error instanceof Error ? `Cannot play this pattern: ${error.message}` : "";
    Object.assign(this.#parts.error, { hidden: !text, textContent: text });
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
    const [zoom, { size, ratio }] = [positive(this, "zoom"), this.#board];
    if (!zoom) return;
    const { scale, shrink } = app.draw();
    this.#apply({ zoom: { doublings: Math.log2((zoom * ratio) / scale) + shrink, about: [size[0] / 2, size[1] / 2] } });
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
    takeTurns(this.#turns, this.#isVisible && !document.hidden);
  }

  #work() {
    const wasPlaying = this.#status?.playing;
    this.#attempt(() => this.#engine?.app.work());
    const status = this.#refresh();
    if (status?.travels && !status.keepsInView) this.#apply("toggleKeepInView");
    const isOver =
      !status?.playing || this.generation >= (Number(this.getAttribute("loop")) || Number.POSITIVE_INFINITY);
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
    setText(count, shownCount(generation));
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

  async #updateLink() {
    const site = new URL(this.getAttribute("site") ?? import.meta.url.replace(/embed\/[^/]*$/, ""), document.baseURI);
    const isSmall = this.population <= 200_000;
    const reply = isSmall ? this.#engine?.app.apply({ record: "link" }) : undefined;
    const src = this.getAttribute("src");
    if (src && !isSmall) site.searchParams.set("url", new URL(src, document.baseURI).href);
    this.#parts.link.href =
      typeof reply === "object" && "bytes" in reply ? await linkTo(reply.bytes, site.href) : site.href;
  }
}

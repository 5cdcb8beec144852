// The <life-player> element: the page's own engine and board, behind three buttons.

/** @import { Palette } from "../shared/board.js" */
import { BoardCanvas } from "../shared/board.js";
import { setText } from "../shared/dom.js";
import { drawFrame } from "../shared/frame.js";
import { formatCount } from "../shared/numbers.js";
import { autoplays, readSettings } from "./attributes.js";
import { linkToBoard } from "./link.js";
import { DownloadError, loadEngine, ModuleError, playsItsText } from "./loading.js";
import { OWN_SITE } from "./own-site.js";
import { Playback, screenOf } from "./playback.js";
import { schedulePlayer } from "./scheduler.js";
import { buildShadowDom, ICONS, showNotice } from "./shadow-dom.js";

/** A change to one of these attributes makes it another pattern. */
const PATTERN_ATTRIBUTES = ["src", "pattern", "rule"];
/** If the wasm module does not load, it is tried again after each of these waits, in milliseconds. */
const RETRY_DELAYS_MS = [1000, 4000, 16_000];

/** A server that renders pages has no HTMLElement, and never makes a player. */
const ElementBase = globalThis.HTMLElement ?? Object;

/**
 * A count as a number where that is exact, and otherwise as a bigint.
 * @param {string} decimal
 */
function exactCount(decimal) {
  const count = Number(decimal);
  return Number.isSafeInteger(count) ? count : BigInt(decimal);
}

export class LifePlayer extends ElementBase {
  static observedAttributes = [...PATTERN_ATTRIBUTES, "autoplay", "speed", "zoom", "loop", "editable", "site"];

  #parts = buildShadowDom(this);
  #board = new BoardCanvas(this.#parts.canvas, { isSeeThrough: true });
  #settings = readSettings(this);
  /** @type {Playback | undefined} It is there once the pattern has loaded. */
  #playback;
  /** @type {Error | undefined} Why the pattern did not load, or why its run has stopped. */
  #failure;
  /** @type {AbortController | undefined} It is there during a load, which a later one aborts. */
  #loading;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;
  /** @type {Palette | undefined} */
  #palette;
  #pixels = new ArrayBuffer(0);
  /** Counts the updates of the link, so that a slow one cannot overtake a later one. */
  #linkUpdates = 0;
  /** @type {boolean | undefined} What `play` or `pause` last asked for, which holds for the next pattern too. */
  #wantsToPlay;
  /** How often `step` was called before the pattern had loaded. */
  #pendingSteps = 0;
  #isVisible = false;
  #isPaintQueued = false;
  /** @type {AbortController | undefined} */
  #connection;
  #scheduled = { wait: () => this.#playback?.wait(), work: () => this.#work() };

  constructor() {
    super();
    const { canvas, swatch, retry, reset, step, autoplay, link } = this.#parts;
    retry.addEventListener("click", () => this.#load());
    reset.addEventListener("click", () => this.#command((playback) => playback.reset()));
    step.addEventListener("click", () => this.step());
    autoplay.addEventListener("click", () => (this.#playback?.isPlaying ? this.pause() : this.play()));
    for (const type of ["pointerenter", "focus"]) link.addEventListener(type, () => this.#updateLink());
    // This takes a click and not a press, because a finger that scrolls the page makes no click.
    canvas.addEventListener("click", (event) => {
      if (this.hasAttribute("editable")) this.#command((playback) => playback.toggleCell(this.#board.pixelAt(event)));
    });
    swatch.addEventListener("transitionrun", () => {
      this.#palette = undefined;
      this.#queuePaint();
    });
    const text = new MutationObserver(() => {
      if (playsItsText(this)) this.#load();
    });
    text.observe(this, { childList: true, characterData: true, subtree: true });
  }

  get generation() {
    return exactCount(this.#playback?.status.generation ?? "0");
  }

  get population() {
    return exactCount(this.#playback?.status.population ?? "0");
  }

  play() {
    this.#wantsToPlay = true;
    this.#command((playback) => playback.play());
  }

  pause() {
    this.#wantsToPlay = false;
    this.#update((playback) => playback.pause());
  }

  step() {
    this.#wantsToPlay = false;
    if (!this.#playback) this.#pendingSteps++;
    this.#command((playback) => playback.step());
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const visibility = new IntersectionObserver((entries) => {
      this.#isVisible = entries.at(-1)?.isIntersecting ?? false;
      this.#update();
    });
    const size = new ResizeObserver(() => this.#update((playback) => playback.fit()));
    for (const observer of [visibility, size]) {
      observer.observe(this.#parts.canvas);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    document.addEventListener("visibilitychange", () => this.#update(), { signal });
    const retryDownload = () => {
      if (this.#failure instanceof DownloadError) this.#load();
    };
    window.addEventListener("online", retryDownload, { signal });
    if (!this.#playback) this.#load();
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#isVisible = false;
    schedulePlayer(this.#scheduled, false);
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    this.#settings = readSettings(this);
    if (name === "autoplay" && this.#playback) {
      this.#wantsToPlay = autoplays(this);
      this.#update((playback) => (this.#wantsToPlay ? playback.play() : playback.pause()));
    }
    const hasFailedToLoad = !this.#playback && !this.#loading;
    // An empty tag is a pattern only if it is editable, so a load that is under way may be about to fail for that.
    const mayDecideLoad = name === "editable" && !this.#playback;
    if (PATTERN_ATTRIBUTES.includes(name) || hasFailedToLoad || mayDecideLoad) this.#load();
    else this.#update((playback) => this.#configure(playback));
  }

  /** @param {number} retries How often this load has been tried before. */
  async #load(retries = 0) {
    clearTimeout(this.#retryTimer);
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#playback?.engine.app.free();
    this.#playback = undefined;
    this.#failure = undefined;
    // Attributes and text often change together.
    await null;
    if (signal.aborted || !this.isConnected) return;
    this.#update();
    const screen = () => screenOf(this.#board);
    const outcome = await loadEngine(this, screen, signal).catch((/** @type {Error} */ error) => error);
    if (signal.aborted) {
      if (!(outcome instanceof Error)) outcome.app.free();
      return;
    }
    this.#loading = undefined;
    if (outcome instanceof Error) this.#failure = outcome;
    else this.#playback = new Playback(outcome, this.#board);
    if (outcome instanceof ModuleError && retries < RETRY_DELAYS_MS.length) {
      this.#retryTimer = setTimeout(() => this.#load(retries + 1), RETRY_DELAYS_MS[retries]);
    }
    this.#update((playback) => this.#start(playback));
  }

  /**
   * Sets up a pattern that has just loaded, and does what was asked of the element meanwhile.
   * @param {Playback} playback
   */
  #start(playback) {
    this.#configure(playback);
    playback.whenOpen(() => {
      const isStartedByScript = playback.isPlaying;
      for (; this.#pendingSteps > 0; this.#pendingSteps--) playback.step();
      if (this.#wantsToPlay ?? (isStartedByScript || autoplays(this))) playback.playAfterTick();
      else playback.pause();
    });
  }

  /** @param {Playback} playback */
  #configure(playback) {
    if (!(this.#settings instanceof Error)) playback.configure(this.#settings);
  }

  /**
   * Does what the user asked for, which takes away the news that the run had stopped.
   * @param {(playback: Playback) => void} action
   */
  #command(action) {
    if (this.#playback) this.#failure = undefined;
    this.#update(action);
  }

  /**
   * Does something to the pattern, if it has loaded, and brings all else up to date with that and with the page.
   * @param {(playback: Playback) => void} [action]
   */
  #update(action) {
    if (action) this.#attempt(action);
    this.#palette = undefined;
    this.#refresh();
    this.#updateLink();
    this.#schedule();
  }

  /** @param {(playback: Playback) => void} action */
  #attempt(action) {
    try {
      if (this.#playback) action(this.#playback);
    } catch (error) {
      this.#failure = /** @type {Error} */ (error);
    }
  }

  #schedule() {
    const isOnShow = this.#isVisible && !document.hidden;
    schedulePlayer(this.#scheduled, isOnShow && !(this.#settings instanceof Error));
  }

  #work() {
    this.#attempt((playback) => playback.work());
    this.#refresh();
  }

  /** Shows the state of the player in its notice, its bar and, soon, its canvas. */
  #refresh() {
    const { reset, step, autoplay, count, canvas } = this.#parts;
    const mistake = this.#settings instanceof Error ? this.#settings : undefined;
    const isLoading = Boolean(this.#loading);
    const canRetry = !mistake && this.#failure instanceof DownloadError;
    showNotice(this.#parts, { error: mistake ?? this.#failure, isLoading, canRetry });
    const isUsable = !mistake && (isLoading || Boolean(this.#playback));
    for (const button of [reset, step, autoplay]) button.disabled = !isUsable;

    const isPlaying = isUsable && Boolean(this.#playback?.isPlaying);
    autoplay.setAttribute("aria-pressed", String(isPlaying));
    autoplay.querySelector("path")?.setAttribute("d", isPlaying ? ICONS.pause : ICONS.play);
    const { generation = "0", population = "0", title, script } = this.#playback?.status ?? {};
    setText(this.#parts.caveat, script?.caveat ?? "");
    setText(count, formatCount(generation));
    const cells = this.#playback ? `: ${population} live cells at generation ${generation}` : "";
    canvas.setAttribute("aria-label", `${title ?? "A Life pattern"}${cells}`);
    this.#queuePaint();
  }

  #queuePaint() {
    if (!this.#isVisible || this.#isPaintQueued) return;
    this.#isPaintQueued = true;
    requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    this.#isPaintQueued = false;
    if (!this.#playback) return;
    this.#palette ??= this.#board.readColours();
    const frame = drawFrame(this.#playback.engine, this.#palette, this.#pixels);
    this.#pixels = frame.pixels;
    this.#board.paint(frame);
    setText(this.#parts.labels, frame.scene.labels.map(({ text }) => text).join(". "));
    if (this.#playback.startHold()) this.#schedule();
  }

  /** The link is hidden where no full page is known. */
  async #updateLink() {
    const thisUpdate = ++this.#linkUpdates;
    const site = this.#settings instanceof Error ? undefined : (this.#settings.site ?? OWN_SITE);
    this.#parts.link.hidden = !site;
    if (!site) return;
    const href = await linkToBoard(site, this, this.#playback);
    if (thisUpdate === this.#linkUpdates) this.#parts.link.href = href;
  }
}

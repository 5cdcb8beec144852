// One pattern in one engine, run as a <life-player>'s settings ask: its pace, its loop and its view.

/** @import { Command, Screen } from "../gliderport.js" */
/** @import { BoardCanvas } from "../shared/board.js" */
/** @import { Instance } from "../shared/frame.js" */
/** @import { Settings } from "./attributes.js" */
import { reducesMotion } from "../shared/dom.js";

/** With no `speed` attribute and no speed in its script, a player runs this many generations a second. */
const DEFAULT_SPEED = 8;
/** The share of the board that is left free on each side of a pattern when it is fitted, and of a ship in flight. */
const MARGIN = 0.16;
/** The view moves once any other pattern comes within this share of an edge. An oscillator has the room between. */
const GROWTH_MARGIN = 0.05;
/** A pattern that has died or become still stays on show for this many milliseconds before it loops. */
const REST_MS = 1500;

/**
 * @param {BoardCanvas} board
 * @param {number} margin The share of the board that is to be left free on each side.
 * @returns {Screen}
 */
export function screenOf(board, margin = MARGIN) {
  board.measure();
  const { size, ratio } = board;
  const [x, y] = size.map((side) => Math.round(margin * side));
  return { size, ratio, margins: [x, y, x, y], reducesMotion: reducesMotion() };
}

/** Any method that sends the engine a command may throw, with a message for the user. */
export class Playback {
  #board;
  /** @type {Settings | undefined} */
  #settings;
  /** The margin that the engine was last given. */
  #margin = MARGIN;
  /** Whether the run has ended and is about to start again. */
  #isResting = false;
  /** @type {number | undefined} The next frame is to stay on show for this many milliseconds. */
  #holdMs;
  /** No work is done before this time, by `performance.now`. */
  #heldUntil = 0;
  /** @type {(() => void) | undefined} It waits for the generation at which the pattern's script opens. */
  #onOpen;

  /**
   * @param {Instance} engine
   * @param {BoardCanvas} board
   */
  constructor(engine, board) {
    this.engine = engine;
    this.status = engine.app.status();
    this.#board = board;
  }

  get isPlaying() {
    return this.status.playing || this.#isResting;
  }

  /** @param {Settings} settings */
  configure(settings) {
    const needsFit = !this.#settings || settings.zoom !== this.#settings.zoom;
    this.#settings = settings;
    if (settings.speed || !this.status.script.setsSpeed) {
      this.#apply({ setSpeed: settings.speed ?? DEFAULT_SPEED });
    }
    if (needsFit) this.fit();
    if (this.#isResting && !settings.loop) this.pause();
  }

  /** @param {() => void} action It is done once the pattern is at the generation that it opens at. */
  whenOpen(action) {
    if (this.engine.app.isCatchingUp()) this.#onOpen = action;
    else action();
  }

  /** The first generation comes at once. */
  play() {
    if (!this.isPlaying) this.#apply("togglePlay");
  }

  /** Plays once the board has been on show for a tick, as every later generation will be. */
  playAfterTick() {
    this.play();
    this.#holdMs = this.status.speed.tickMs;
  }

  pause() {
    this.#isResting = false;
    this.#holdMs = undefined;
    this.#heldUntil = 0;
    if (this.status.playing) this.#apply("togglePlay");
  }

  step() {
    this.pause();
    this.#apply("step");
    this.#follow();
    this.work();
  }

  reset() {
    this.pause();
    this.#apply("reset");
    this.fit();
  }

  /** @param {[number, number]} pixel */
  toggleCell(pixel) {
    // The view must not move from under the pointer.
    if (this.status.keepsInView) this.#apply("toggleKeepInView");
    this.#apply({ press: pixel }, "release");
  }

  fit() {
    const zoom = this.#settings?.zoom;
    // A script's view is meant for the whole of a viewer.
    this.#margin = this.status.script.steersView ? 0 : MARGIN;
    this.#apply({ resize: screenOf(this.#board, this.#margin) }, "openingView");
    if (!zoom) return;
    // A cell is now `scale / 2 ** shrink` canvas pixels wide, and must become `zoom * ratio`.
    const { size, ratio } = this.#board;
    const { scale, shrink } = this.engine.app.draw();
    const doublings = Math.log2((zoom * ratio) / scale) + shrink;
    this.#apply({ zoom: { doublings, about: [size[0] / 2, size[1] / 2] } });
  }

  /**
   * Call it when the board has been painted. A hold counts from then, so a player below the fold keeps its seed.
   * @returns {boolean} whether that has changed `wait`
   */
  startHold() {
    if (this.#holdMs === undefined) return false;
    this.#heldUntil = performance.now() + this.#holdMs;
    this.#holdMs = undefined;
    return true;
  }

  /** The milliseconds until `work` has something to do, if it ever will without a command or a paint. */
  wait() {
    const wait = this.#isResting ? 0 : this.engine.app.wait();
    if (wait === undefined || this.#holdMs !== undefined) return undefined;
    return Math.max(wait, this.#heldUntil - performance.now());
  }

  /** Does what is due, for a few milliseconds at most. */
  work() {
    if (this.#isResting) {
      this.#startAgain();
      return;
    }
    const before = this.status;
    try {
      this.engine.app.work();
    } finally {
      this.status = this.engine.app.status();
    }
    if (this.#onOpen && !this.engine.app.isCatchingUp()) {
      const action = this.#onOpen;
      this.#onOpen = undefined;
      this.fit();
      action();
      return;
    }
    if (this.status.generation !== before.generation || this.status.travels !== before.travels) this.#follow();
    const loop = this.#settings?.loop;
    if (!loop || !before.playing) return;
    if (Number(this.status.generation) >= loop) {
      // The seed takes the place of this generation, so a loop of one period has no seam.
      this.#startAgain();
    } else if (!this.status.playing) {
      this.#isResting = true;
      this.#holdMs = REST_MS;
    }
  }

  #startAgain() {
    this.reset();
    this.playAfterTick();
  }

  /** Keeps the pattern in view, unless its script steers. At a set zoom that is done only for a ship. */
  #follow() {
    const { travels, keepsInView, script } = this.status;
    if (script.steersView || (this.#settings?.zoom && !travels)) return;
    const margin = travels ? MARGIN : GROWTH_MARGIN;
    if (margin !== this.#margin) this.#apply({ resize: screenOf(this.#board, margin) });
    this.#margin = margin;
    if (!keepsInView) this.#apply("toggleKeepInView");
  }

  /** @param {...Command} commands */
  #apply(...commands) {
    for (const command of commands) this.engine.app.apply(command);
    this.status = this.engine.app.status();
  }
}

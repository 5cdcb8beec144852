// Puts frames on a canvas.

/** @import { IconStrip, Looks, Scene, Status } from "../gliderport.js" */
import { paintLabels } from "./labels.js";
import { channelsOf, cssColour, makePalette, resolveColour } from "./palette.js";

/**
 * The colour of each value of a view's entry, as the four bytes of a pixel.
 * @typedef {object} Palette
 * @property {Uint32Array} close For a view in which an entry is one cell.
 * @property {Uint32Array} far For a view in which an entry is the density of many cells.
 * @property {number} marked For a floating or highlighted cell.
 * @property {number} faint For a dead cell that will be live.
 * @property {number} stator For a cell of an oscillator that never changes.
 * @property {Gradients | undefined} gradients They are there once the board has an overlay.
 */

/**
 * Pixels for colouring by age, each from the newest to the oldest.
 * @typedef {object} Gradients
 * @property {Uint32Array} young
 * @property {Uint32Array} trail
 */

/**
 * @typedef {object} Frame
 * @property {Status} status
 * @property {Scene} scene
 * @property {ArrayBuffer} pixels One pixel for each entry of the view.
 * @property {EntryBox | undefined} changed If it is there, no pixel outside these entries differs from the last frame's.
 * @property {Looks | undefined} newLooks They come with the first frame under a rule that has any.
 * @property {Uint8Array | undefined} iconStates The state of each entry, if icons are to be drawn over the pixels.
 */

/**
 * Something that adds colours and marks of its own to the board.
 * @typedef {object} Overlay
 * @property {() => Gradients} readColours
 * @property {Painter} paint
 */

/** @typedef {(context: CanvasRenderingContext2D, scene: Scene, colours: Record<string, string>) => void} Painter */

/** @typedef {[left: number, top: number, right: number, bottom: number]} Outline In canvas pixels. */
/** @typedef {[left: number, top: number, right: number, bottom: number]} EntryBox In entries of the view. */

/** Each of these colours is laid over the dead one, and comes like that one from the CSS variable `--board-NAME`. */
const INK_NAMES = ["live", "line", "outside", "edge", "mark", "stator"];
/** Grid lines start to show when a cell is this many CSS pixels wide, and are solid at twice that, or at once if a script asks. */
const MIN_LINED_CELL = 4;

/** The tint inside a selection, floating cells or the cursor is this opaque, so that the cells show through. */
const MARK_OPACITY = 0.1;
/** The line round each kind of mark: its width, and the lengths of a dash and a gap, all in hairlines. */
const MARK_LINES = {
  selection: { width: 1, dashes: [] },
  ghost: { width: 1, dashes: [4, 3] },
  cursor: { width: 3, dashes: [] },
};
/** An edge that joins another has dashes and gaps of these lengths, in hairlines. */
const JOINED_EDGE_DASHES = [5, 4];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

export class BoardCanvas {
  #context;
  /** A canvas off the screen, which holds a picture that is to be scaled onto the board. */
  #scratch = contextOf(document.createElement("canvas"));
  /** @type {Record<string, string>} "dead", and the names in INK_NAMES. */
  #themeColours = {};
  /** @type {Record<string, string> | undefined} The same, from `looks`. */
  #ruleColours;
  /** @type {HTMLCanvasElement | undefined} The icons of `looks`, one below the other. */
  #icons;
  /** @type {Looks | undefined} Those of the last frame's rule, if it has colours of its own. */
  looks;
  #isSeeThrough;
  /** @type {string | undefined} The scene that the canvas shows, as JSON, unless it has been disturbed since. */
  #shownScene;
  /** Whether the last frame had a selection, floating cells or a cursor. */
  hasMarks = false;
  /** @type {Overlay | undefined} */
  overlay;
  /** @type {Painter | undefined} It is there once a lesson has been opened. */
  paintLesson;
  /** The number of canvas pixels in one CSS pixel. */
  ratio = 1;
  /** @type {[number, number]} The width and height, in canvas pixels. */
  size = [1, 1];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ isSeeThrough?: boolean }} options Whether the dead colour may be less than opaque, which is slower.
   */
  constructor(canvas, { isSeeThrough = false } = {}) {
    this.canvas = canvas;
    this.#isSeeThrough = isSeeThrough;
    this.#context = contextOf(canvas, { alpha: isSeeThrough });
    canvas.addEventListener("contextrestored", () => this.#disturb());
    this.measure();
  }

  /**
   * Takes the canvas's size on the screen, so that each of its pixels is one of the display's.
   * @param {ResizeObserverSize} [exact] The size in device pixels, where the browser tells it.
   */
  measure(exact) {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.#disturb();
    this.ratio = devicePixelRatio;
    this.size = [this.#canvasPixels(width, exact?.inlineSize), this.#canvasPixels(height, exact?.blockSize)];
  }

  /**
   * The length of a side in canvas pixels.
   * @param {number} cssPixels
   * @param {number | undefined} devicePixels
   */
  #canvasPixels(cssPixels, devicePixels) {
    const estimate = cssPixels * this.ratio;
    // Under device emulation the browser gives the device pixels of another display, which are far from the estimate.
    const isExact = devicePixels !== undefined && Math.abs(devicePixels - estimate) <= 1;
    return Math.max(1, isExact ? devicePixels : Math.round(estimate));
  }

  /**
   * The canvas pixel under a pointer.
   * @param {{ clientX: number, clientY: number }} pointer
   * @returns {[number, number]}
   */
  pixelAt({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [((clientX - left) * this.size[0]) / width, ((clientY - top) * this.size[1]) / height];
  }

  /**
   * Reads the `--board-*` colours in force.
   * @returns {Palette}
   */
  readColours() {
    this.#disturb();
    const colours = this.#themeColours;
    colours.dead = resolveColour(this.canvas, "var(--board-dead)", "backgroundColor");
    for (const name of INK_NAMES) colours[name] = resolveColour(this.canvas, `var(--board-${name})`);
    const names = ["dead", "live", "mark", "stator"];
    const [dead, live, mark, stator] = names.map((name) => channelsOf(this.canvas, colours[name]));
    return { ...makePalette({ dead, live, mark, stator }), gradients: this.overlay?.readColours() };
  }

  get #colours() {
    return this.#ruleColours ?? this.#themeColours;
  }

  /** @param {Looks | undefined} looks */
  #setLooks(looks) {
    this.looks = looks;
    this.#icons = looks?.icons && canvasOfIcons(looks.icons);
    this.#ruleColours = looks && {
      dead: cssColour(looks.colours[0]),
      live: cssColour(looks.far),
      line: cssColour(looks.line),
      outside: cssColour(looks.outside),
      edge: cssColour(looks.edge),
      mark: cssColour(looks.mark),
    };
  }

  /** Has the next frame painted whole. */
  #disturb() {
    this.#shownScene = undefined;
  }

  /**
   * During play only what has changed is painted, which spares the browser most of a large screen.
   * @param {Frame} frame
   */
  paint(frame) {
    const { scene, changed } = frame;
    const sceneText = JSON.stringify(scene);
    const isSameScene = sceneText === this.#shownScene && !frame.newLooks && !scene.lesson;
    this.#shownScene = sceneText;
    if (!changed || !isSameScene || !frame.status.playing) return this.#paintEntries(frame, [0, 0, ...scene.entries]);

    const [left, top, right, bottom] = changed;
    const { scale, overhang } = scene;
    const box = new Path2D();
    box.rect(left * scale - overhang[0], top * scale - overhang[1], (right - left) * scale, (bottom - top) * scale);
    this.#context.save();
    this.#context.clip(box);
    this.#paintEntries(frame, changed);
    this.#context.restore();
  }

  /**
   * Paints some of a frame's entries, and then all that lies over the entries.
   * @param {Frame} frame
   * @param {EntryBox} part
   */
  #paintEntries({ scene, pixels, newLooks, iconStates }, [left, top, right, bottom]) {
    if (newLooks || scene.looksId === undefined) this.#setLooks(newLooks);
    const [columns, rows] = scene.entries;
    resize(this.canvas, this.size);
    const image = new ImageData(new Uint8ClampedArray(pixels), columns, rows);
    if (scene.scale === 1) {
      this.#context.putImageData(image, 0, 0, left, top, right - left, bottom - top);
    } else {
      resize(this.#scratch.canvas, scene.entries);
      this.#scratch.putImageData(image, 0, 0, left, top, right - left, bottom - top);
      if (this.#isSeeThrough) this.#context.clearRect(0, 0, ...this.size);
      this.#context.imageSmoothingEnabled = false;
      const [x, y] = scene.overhang;
      this.#context.drawImage(this.#scratch.canvas, -x, -y, columns * scene.scale, rows * scene.scale);
    }
    if (iconStates) this.#paintIcons(scene, iconStates);
    this.#paintGridLines(scene);
    if (scene.grid) this.#paintEdge(scene.grid, scene.joined);
    this.overlay?.paint(this.#context, scene, this.#colours);
    if (scene.labels.length > 0) paintLabels(this.#context, scene.labels, this.#colours);
    this.paintLesson?.(this.#context, scene, this.#colours);
    if (scene.marked) this.#paintMark(scene.marked, scene.floats ? MARK_LINES.ghost : MARK_LINES.selection);
    if (scene.cursor) this.#paintMark(scene.cursor, MARK_LINES.cursor);
    this.hasMarks = Boolean(scene.marked ?? scene.cursor ?? scene.explanation);
  }

  /**
   * @param {Scene} scene
   * @param {Uint8Array} states
   */
  #paintIcons({ entries: [columns], scale, overhang }, states) {
    const icons = this.#icons;
    if (!icons) return;
    const side = icons.width;
    // A grid line takes the first pixels of each cell.
    const size = scale - this.#hairline;
    this.#context.imageSmoothingEnabled = size < side;
    states.forEach((state, index) => {
      if (state === 0) return;
      const left = (index % columns) * scale - overhang[0] + this.#hairline;
      const top = Math.floor(index / columns) * scale - overhang[1] + this.#hairline;
      this.#context.drawImage(icons, 0, (state - 1) * side, side, side, left, top, size, size);
    });
  }

  /**
   * @param {Outline} outline
   * @param {{ width: number, dashes: number[] }} style
   */
  #paintMark([left, top, right, bottom], { width, dashes }) {
    const context = this.#context;
    const line = this.#hairline;
    context.fillStyle = this.#colours.mark;
    context.strokeStyle = this.#colours.mark;
    context.globalAlpha = MARK_OPACITY;
    context.fillRect(left, top, right - left, bottom - top);
    context.globalAlpha = 1;
    context.lineWidth = width * line;
    context.setLineDash(dashes.map((dash) => dash * line));
    context.strokeRect(left + line / 2, top + line / 2, right - left, bottom - top);
  }

  /**
   * Moves and magnifies the picture as it is, to stand in for a frame that is late.
   * @param {number} factor
   * @param {[number, number]} offset Where its top-left corner goes.
   */
  showMoved(factor, [x, y]) {
    this.#disturb();
    const [width, height] = this.size;
    resize(this.#scratch.canvas, this.size);
    this.#scratch.drawImage(this.canvas, 0, 0);
    this.#context.fillStyle = this.#colours.dead;
    this.#context.fillRect(0, 0, width, height);
    this.#context.drawImage(this.#scratch.canvas, x, y, factor * width, factor * height);
  }

  /** The width of the thinnest line, in canvas pixels. It is whole, so that lines are crisp. */
  get #hairline() {
    return Math.max(1, Math.floor(this.ratio));
  }

  /** @param {Scene} scene */
  #paintGridLines({ scale, shrink, overhang, showsLines }) {
    const cellWidth = scale / this.ratio;
    let strength = Math.min(1, cellWidth / MIN_LINED_CELL - 1);
    if (showsLines !== undefined) strength = showsLines && cellWidth >= MIN_LINED_CELL ? 1 : 0;
    if (shrink > 0 || strength <= 0) return;
    const context = this.#context;
    const [width, height] = this.size;
    context.fillStyle = this.#colours.line;
    context.globalAlpha = strength;
    for (let x = -overhang[0]; x < width; x += scale) context.fillRect(x, 0, this.#hairline, height);
    for (let y = -overhang[1]; y < height; y += scale) context.fillRect(0, y, width, this.#hairline);
    context.globalAlpha = 1;
  }

  /**
   * Shades what is off a bounded grid. An edge that joins another is dashed.
   * @param {Outline} outline
   * @param {boolean} joined
   */
  #paintEdge([left, top, right, bottom], joined) {
    const context = this.#context;
    const line = this.#hairline;
    context.beginPath();
    context.rect(0, 0, ...this.size);
    context.rect(left, top, right - left, bottom - top);
    context.fillStyle = this.#colours.outside;
    context.fill("evenodd");
    context.strokeStyle = this.#colours.edge;
    context.lineWidth = line;
    context.setLineDash(joined ? JOINED_EDGE_DASHES.map((dash) => dash * line) : []);
    context.strokeRect(left - line / 2, top - line / 2, right - left + line, bottom - top + line);
  }
}

/** @param {IconStrip} icons */
export function canvasOfIcons({ side, pixels }) {
  const image = new ImageData(new Uint8ClampedArray(pixels), side);
  const context = contextOf(document.createElement("canvas"));
  resize(context.canvas, [side, image.height]);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/**
 * Setting a canvas's size clears it and is slow, even when the size is the same.
 * @param {HTMLCanvasElement} canvas
 * @param {[number, number]} size
 */
function resize(canvas, [width, height]) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

// Puts frames on a canvas.

/** @import { Scene } from "../gliderport.js" */
/** @import { Frame, Palette } from "../page/engine/messages.js" */

/** Each is the CSS variable `--board-NAME`. */
const COLOURS = ["dead", "live", "line", "outside", "edge", "mark"];
/** The value of a floating cell in a close view. */
const GHOST = 2;
/** Grid lines start to show when a cell is this many CSS pixels wide, and are solid at twice that. */
const FIRST_LINED_CELL = 4;
/** Zoomed out, a pixel with a single live cell is still this opaque. */
const FAINTEST = 0.55;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

export class Board {
  #context;
  /** Holds the view at one pixel an entry, to be scaled up from. */
  #small = contextOf(document.createElement("canvas"));
  /** @type {Record<string, string>} By the names in COLOURS. */
  #colours = {};
  /** Whether the last frame had a selection, floating cells or a cursor. */
  hasMarks = false;
  /** @type {{ tint(close: Uint32Array): void, paint(context: CanvasRenderingContext2D, scene: Scene): void } | undefined} */
  lens;
  /** Canvas pixels in one CSS pixel. */
  ratio = 1;
  /** @type {[number, number]} In canvas pixels. */
  size = [1, 1];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#context = contextOf(canvas, { alpha: false });
    this.measure();
  }

  /**
   * Takes the canvas's size on the screen, so that each of its pixels is one of the display's.
   * @param {ResizeObserverSize} [exact] The size in device pixels, where the browser tells it.
   */
  measure(exact) {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.ratio = devicePixelRatio;
    // Under device emulation the "exact" size is that of another display.
    const side = (/** @type {number} */ css, /** @type {number} */ device = Number.NaN) =>
      Math.max(1, Math.abs(device - css * this.ratio) <= 1 ? device : Math.round(css * this.ratio));
    this.size = [side(width, exact?.inlineSize), side(height, exact?.blockSize)];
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
    const style = getComputedStyle(this.canvas);
    this.#colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--board-${name}`)]));
    const far = this.#pixels((value) => (value ? FAINTEST + (1 - FAINTEST) * Math.min(1, value / 128) ** 0.6 : 0));
    const close = this.#pixels((value) => (value === 1 ? 1 : 0));
    close[GHOST] = this.#pixels(() => 1, "mark")[0];
    this.lens?.tint(close);
    return { close, far };
  }

  /**
   * A colour laid over the dead one, for each value of an entry.
   * @param {(value: number) => number} opacity
   */
  #pixels(opacity, colour = "live") {
    const strip = contextOf(Object.assign(document.createElement("canvas"), { width: 256, height: 1 }));
    strip.fillStyle = this.#colours.dead;
    strip.fillRect(0, 0, 256, 1);
    strip.fillStyle = this.#colours[colour];
    for (let value = 0; value < 256; value++) {
      strip.globalAlpha = opacity(value);
      strip.fillRect(value, 0, 1, 1);
    }
    return new Uint32Array(strip.getImageData(0, 0, 256, 1).data.buffer);
  }

  /** @param {Frame} frame */
  paint({ scene, pixels }) {
    const [columns, rows] = scene.entries;
    resize(this.canvas, this.size);
    const image = new ImageData(new Uint8ClampedArray(pixels), columns, rows);
    if (scene.scale === 1) {
      this.#context.putImageData(image, 0, 0);
    } else {
      resize(this.#small.canvas, scene.entries);
      this.#small.putImageData(image, 0, 0);
      this.#context.imageSmoothingEnabled = false;
      const [x, y] = scene.overhang;
      this.#context.drawImage(this.#small.canvas, -x, -y, columns * scene.scale, rows * scene.scale);
    }
    this.#paintLines(scene);
    if (scene.grid) this.#paintEdge(scene.grid, scene.joined);
    this.lens?.paint(this.#context, scene);
    if (scene.marked) this.#paintMark(scene.marked, scene.floats ? [4, 3] : [], 1);
    if (scene.cursor) this.#paintMark(scene.cursor, [], 3);
    this.hasMarks = Boolean(scene.marked ?? scene.cursor ?? scene.lesson);
  }

  /**
   * @param {[number, number, number, number]} outline
   * @param {number[]} dashes In hairlines, as is the weight.
   * @param {number} weight
   */
  #paintMark([left, top, right, bottom], dashes, weight) {
    const [context, line] = [this.#context, this.#hairline];
    context.fillStyle = context.strokeStyle = this.#colours.mark;
    context.globalAlpha = 0.1;
    context.fillRect(left, top, right - left, bottom - top);
    context.globalAlpha = 1;
    context.lineWidth = weight * line;
    context.setLineDash(dashes.map((dash) => dash * line));
    context.strokeRect(left + line / 2, top + line / 2, right - left, bottom - top);
  }

  /**
   * Moves and magnifies the picture as it is, to stand in for a frame that is late.
   * @param {number} factor
   * @param {[number, number]} offset Where its top-left corner goes.
   */
  preview(factor, [x, y]) {
    const [width, height] = this.size;
    resize(this.#small.canvas, this.size);
    this.#small.drawImage(this.canvas, 0, 0);
    this.#context.fillStyle = this.#colours.dead;
    this.#context.fillRect(0, 0, width, height);
    this.#context.drawImage(this.#small.canvas, x, y, factor * width, factor * height);
  }

  get #hairline() {
    return Math.max(1, Math.floor(this.ratio));
  }

  /** @param {Scene} scene */
  #paintLines({ scale, shrink, overhang }) {
    const strength = Math.min(1, scale / this.ratio / FIRST_LINED_CELL - 1);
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
   * @param {[number, number, number, number]} outline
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
    context.setLineDash(joined ? [5 * line, 4 * line] : []);
    context.strokeRect(left - line / 2, top - line / 2, right - left + line, bottom - top + line);
  }
}

/**
 * Setting a canvas's size clears it and is slow, even when the size is the same.
 * @param {HTMLCanvasElement} canvas
 * @param {[number, number]} size
 */
function resize(canvas, [width, height]) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

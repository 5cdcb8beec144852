// Paints the learning view's marks, and gives ages their colours.

/** @import { Scene } from "../../gliderport.js" */

/** Each cell's mark in the scene is a set of these bits. */
const MARK = { born: 1, dies: 2, neighbour: 4, pointed: 8 };

/**
 * A run of values of a view's entry, which shade from one colour to another. The highest value is the newest.
 * @typedef {object} Gradient
 * @property {number} first The lowest value.
 * @property {number} count
 * @property {number} exponent The higher it is, the sooner a cell loses the newest colour.
 */

/** @type {Gradient} Live cells shade from the live colour to the young one. */
const AGES = { first: 3, count: 32, exponent: 3 };
/** @type {Gradient} Cells that have lately died shade from the dead colour to that of trails. */
const TRAILS = { first: 64, count: 16, exponent: 1.6 };

/** A ring or a cross reaches this share of a cell's width from the cell's middle. */
const SYMBOL_RADIUS = 0.2;
/** The lines of the symbols are this share of a cell's width. */
const SYMBOL_LINE = 0.1;
/** The neighbours of the cell pointed at are marked with these opacities, so that their own states show through. */
const NEIGHBOUR_OPACITY = { fill: 0.22, outline: 0.6 };

export class LearningOverlay {
  #canvas;
  /** @type {Record<string, string>} */
  #colours = {};
  #onScene;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(scene: Scene) => void} onScene
   */
  constructor(canvas, onScene) {
    this.#canvas = canvas;
    this.#onScene = onScene;
  }

  /** @param {Uint32Array} close The palette of a close view. */
  addColours(close) {
    const style = getComputedStyle(this.#canvas);
    for (const name of ["dead", "live", "mark", "young", "trail"]) {
      this.#colours[name] = style.getPropertyValue(`--board-${name}`).trim();
    }
    fillGradient(close, AGES, this.#colours.live, this.#colours.young);
    fillGradient(close, TRAILS, this.#colours.dead, this.#colours.trail);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   */
  paint(context, scene) {
    this.#onScene(scene);
    if (!scene.lesson) return;
    const { rings, crosses, neighbours, pointed } = tracePaths(scene, scene.lesson.marks);
    const { live, dead, mark } = this.#colours;
    context.save();
    context.setLineDash([]);

    context.fillStyle = mark;
    context.globalAlpha = NEIGHBOUR_OPACITY.fill;
    context.fill(neighbours);
    context.strokeStyle = mark;
    context.globalAlpha = NEIGHBOUR_OPACITY.outline;
    context.lineWidth = 1;
    context.stroke(neighbours);

    context.globalAlpha = 1;
    context.lineWidth = Math.max(1, SYMBOL_LINE * scene.scale);
    context.lineCap = "round";
    context.stroke(pointed);
    context.strokeStyle = live;
    context.stroke(rings);
    context.strokeStyle = dead;
    context.stroke(crosses);
    context.restore();
  }
}

/**
 * Makes one path for each kind of mark: a ring for a birth, a cross for a death, and squares for the rest.
 * @param {Scene} scene
 * @param {NonNullable<Scene["lesson"]>["marks"]} marks One for each entry of the view.
 */
function tracePaths({ scale, overhang, entries: [columns] }, marks) {
  const rings = new Path2D();
  const crosses = new Path2D();
  const neighbours = new Path2D();
  const pointed = new Path2D();
  // A grid line takes the first pixels of each cell, which moves the middle of the rest.
  const gridLine = Math.max(1, Math.floor(devicePixelRatio));
  const middle = (scale + gridLine) / 2;
  const radius = SYMBOL_RADIUS * scale;
  marks.forEach((mark, i) => {
    if (!mark) return;
    const left = (i % columns) * scale - overhang[0];
    const top = Math.floor(i / columns) * scale - overhang[1];
    const x = left + middle;
    const y = top + middle;
    if (mark & MARK.born) {
      rings.moveTo(x + radius, y);
      rings.arc(x, y, radius, 0, 2 * Math.PI);
    }
    if (mark & MARK.dies) {
      crosses.moveTo(x - radius, y - radius);
      crosses.lineTo(x + radius, y + radius);
      crosses.moveTo(x - radius, y + radius);
      crosses.lineTo(x + radius, y - radius);
    }
    if (mark & MARK.neighbour) neighbours.rect(left, top, scale, scale);
    if (mark & MARK.pointed) pointed.rect(left, top, scale, scale);
  });
  return { rings, crosses, neighbours, pointed };
}

/**
 * @param {Uint32Array} palette
 * @param {Gradient} gradient
 * @param {string} oldest A hex colour.
 * @param {string} newest A hex colour.
 */
function fillGradient(palette, { first, count, exponent }, oldest, newest) {
  const bytes = new Uint8Array(palette.buffer);
  const from = channelsOf(oldest);
  const to = channelsOf(newest);
  for (let i = 0; i < count; i++) {
    const share = ((i + 1) / count) ** exponent;
    const mixed = from.map((start, channel) => Math.round(start + share * (to[channel] - start)));
    bytes.set(mixed, palette.BYTES_PER_ELEMENT * (first + i));
  }
}

/**
 * The red, green and blue of a colour, each from 0 to 255.
 * @param {string} hex Such as #17504b.
 */
function channelsOf(hex) {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

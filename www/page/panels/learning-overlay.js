// Paints the learning view's marks, and gives ages their colours.

/** @import { Explanation, Scene } from "../../gliderport.js" */
/** @import { Gradients } from "../../shared/board.js" */
import { boardColour } from "../../shared/palette.js";

/** A gradient has this many colours, of which the engine's ages each take one. */
const GRADIENT_STEPS = 256;
/** A pixel with this alpha hides what is under it. */
const OPAQUE = 255;
/** Live cells shade from the young colour to the live one. The higher the exponent, the sooner they do. */
const YOUTH_EXPONENT = 3;
/** Cells that have lately died shade from the colour of trails to the dead one, by this exponent. */
const TRAIL_EXPONENT = 1.6;

/** A ring or a cross reaches this share of a cell's width from the cell's middle. */
const SYMBOL_RADIUS = 0.2;
/** The lines of the symbols are this share of a cell's width. */
const SYMBOL_LINE = 0.1;
/** The neighbours of the cell pointed at are marked with these opacities, so that their own states show through. */
const NEIGHBOUR_OPACITY = { fill: 0.22, outline: 0.6 };

export class LearningOverlay {
  #canvas;
  #onScene;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(scene: Scene) => void} onScene
   */
  constructor(canvas, onScene) {
    this.#canvas = canvas;
    this.#onScene = onScene;
  }

  /** @returns {Gradients} */
  readColours() {
    const [live, young, dead, trail] = ["live", "young", "dead", "trail"].map((name) =>
      boardColour(this.#canvas, name),
    );
    return { young: gradient(live, young, YOUTH_EXPONENT), trail: gradient(dead, trail, TRAIL_EXPONENT) };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   * @param {Record<string, string>} colours The board's.
   */
  paint(context, scene, { live, dead, mark }) {
    this.#onScene(scene);
    if (!scene.explanation) return;
    const { rings, crosses, neighbours, pointed } = tracePaths(scene, scene.explanation);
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
 * @param {Explanation} explanation
 */
function tracePaths({ scale, overhang, entries: [columns] }, explanation) {
  const rings = new Path2D();
  const crosses = new Path2D();
  const neighbours = new Path2D();
  const pointed = new Path2D();
  // A grid line takes the first pixels of each cell, which moves the middle of the rest.
  const gridLine = Math.max(1, Math.floor(devicePixelRatio));
  const middle = (scale + gridLine) / 2;
  const radius = SYMBOL_RADIUS * scale;
  /** @param {number} index Of an entry of the view. */
  const cornerOf = (index) => ({
    left: (index % columns) * scale - overhang[0],
    top: Math.floor(index / columns) * scale - overhang[1],
  });
  for (const { left, top } of explanation.born.map(cornerOf)) {
    rings.moveTo(left + middle + radius, top + middle);
    rings.arc(left + middle, top + middle, radius, 0, 2 * Math.PI);
  }
  for (const { left, top } of explanation.dying.map(cornerOf)) {
    const x = left + middle;
    const y = top + middle;
    crosses.moveTo(x - radius, y - radius);
    crosses.lineTo(x + radius, y + radius);
    crosses.moveTo(x - radius, y + radius);
    crosses.lineTo(x + radius, y - radius);
  }
  for (const { left, top } of explanation.neighbours.map(cornerOf)) neighbours.rect(left, top, scale, scale);
  if (explanation.pointed !== undefined) {
    const { left, top } = cornerOf(explanation.pointed);
    pointed.rect(left, top, scale, scale);
  }
  return { rings, crosses, neighbours, pointed };
}

/**
 * Pixels that shade from the newest colour, which comes first, to the oldest.
 * @param {number[]} oldest Its red, green and blue.
 * @param {number[]} newest Its red, green and blue.
 * @param {number} exponent
 */
function gradient(oldest, newest, exponent) {
  const bytes = [];
  for (let step = 0; step < GRADIENT_STEPS; step++) {
    const share = (1 - step / GRADIENT_STEPS) ** exponent;
    const mixed = oldest.map((start, channel) => Math.round(start + share * (newest[channel] - start)));
    bytes.push(...mixed, OPAQUE);
  }
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}

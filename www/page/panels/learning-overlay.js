// Paints the learning view's marks, and gives ages their colours.

/** @import { Scene } from "../../gliderport.js" */

/** The bits of a lesson's marks. */
const [BORN, DIES, NEIGHBOUR, POINTED] = [1, 2, 4, 8];
/** The lowest value and the number of values of a view's entry: for young cells, and for trails. The highest is newest. */
const AGES = { first: 3, count: 32 };
const TRAILS = { first: 64, count: 16 };

export class Lens {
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
  tint(close) {
    const style = getComputedStyle(this.#canvas);
    for (const name of ["dead", "live", "mark", "young", "trail"]) {
      this.#colours[name] = style.getPropertyValue(`--board-${name}`).trim();
    }
    const bytes = new Uint8Array(close.buffer);
    /** @type {(values: typeof AGES, from: string, to: string, bend: number) => void} */
    const blend = ({ first, count }, from, to, bend) => {
      for (let i = 0; i < count; i++) {
        const share = ((i + 1) / count) ** bend;
        const mixed = channels(from).map((start, c) => Math.round(start + share * (channels(to)[c] - start)));
        bytes.set(mixed, 4 * (first + i));
      }
    };
    blend(AGES, this.#colours.live, this.#colours.young, 3);
    blend(TRAILS, this.#colours.dead, this.#colours.trail, 1.6);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   */
  paint(context, scene) {
    this.#onScene(scene);
    if (!scene.lesson) return;
    const { scale, overhang, entries } = scene;
    const [rings, crosses, neighbours, pointed] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
    // A grid line takes the first pixels of each cell.
    const [middle, reach] = [(scale + Math.max(1, Math.floor(devicePixelRatio))) / 2, 0.2 * scale];
    scene.lesson.marks.forEach((mark, i) => {
      if (!mark) return;
      const [left, top] = [(i % entries[0]) * scale - overhang[0], Math.floor(i / entries[0]) * scale - overhang[1]];
      const [x, y] = [left + middle, top + middle];
      if (mark & BORN) {
        rings.moveTo(x + reach, y);
        rings.arc(x, y, reach, 0, 2 * Math.PI);
      }
      for (const slope of mark & DIES ? [reach, -reach] : []) {
        crosses.moveTo(x - reach, y - slope);
        crosses.lineTo(x + reach, y + slope);
      }
      if (mark & NEIGHBOUR) neighbours.rect(left, top, scale, scale);
      if (mark & POINTED) pointed.rect(left, top, scale, scale);
    });
    const { live, dead, mark } = this.#colours;
    context.save();
    context.setLineDash([]);
    Object.assign(context, { fillStyle: mark, globalAlpha: 0.22 }).fill(neighbours);
    Object.assign(context, { strokeStyle: mark, globalAlpha: 0.6, lineWidth: 1 }).stroke(neighbours);
    Object.assign(context, { globalAlpha: 1, lineWidth: Math.max(1, scale / 10), lineCap: "round" }).stroke(pointed);
    Object.assign(context, { strokeStyle: live }).stroke(rings);
    Object.assign(context, { strokeStyle: dead }).stroke(crosses);
    context.restore();
  }
}

/** @param {string} hex Such as #17504b. */
function channels(hex) {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

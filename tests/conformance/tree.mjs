// Reads the RLE and macrocell files that `life` and `bgolly` write, sharing no code with either.
//
// Cells are kept in a quadtree in which equal squares get equal numbers. So two patterns are compared exactly by
// comparing two numbers, and a macrocell is never expanded.

/** @typedef {[x: number, y: number]} Cell */

/** This is the number of an empty square of any size. */
const EMPTY = 0;
/** This is the number of one live cell. */
const LIVE = 1;
/** A leaf of a macrocell file is this many cells a side. */
const LEAF_SIDE = 8;

/** The squares of the patterns that are compared with one another. */
export class Forest {
  /** @type {Map<string, number>} */
  #numbers = new Map();
  /** Each square's quarters: north-west, north-east, south-west, south-east. */
  #quarters = [[EMPTY, EMPTY, EMPTY, EMPTY], []];
  #populations = [0n, 1n];

  /** @param {number} square */
  population(square) {
    return this.#populations[square];
  }

  /**
   * The smallest square round the origin that holds a macrocell file's cells. Odd states are live.
   * @param {string} text
   */
  readMacrocell(text) {
    const squares = [EMPTY];
    for (const line of text.split("\n").filter((line) => /^[\d.*$]/.test(line))) {
      if (/^\d/.test(line)) {
        const [level, ...parts] = line.trim().split(" ").map(Number);
        squares.push(this.#join(parts.map((part) => (level === 1 ? part % 2 : squares[part]))));
      } else {
        squares.push(this.#build(leafCells(line), 0, 0, LEAF_SIDE));
      }
    }
    return this.#shrink(squares[squares.length - 1]);
  }

  /**
   * The same for an RLE file.
   * @param {string} text
   * @param {boolean} positioned Whether to heed `Pos`. Without it, the top-left corner is at (0, 0).
   */
  readRle(text, positioned) {
    const position = positioned ? text.match(/^#CXRLE.*Pos=(-?\d+),(-?\d+)/m) : null;
    const cells = rleCells(text, Number(position?.[1] ?? 0), Number(position?.[2] ?? 0));
    // A macrocell's centre is the top-left corner of the cell (0, 1).
    const half = 2 ** 40;
    return this.#shrink(this.#build(cells, -half, 1 - half, 2 * half));
  }

  /** @param {number[]} quarters */
  #join(quarters) {
    if (quarters.every((quarter) => quarter === EMPTY)) return EMPTY;
    const key = quarters.join();
    const known = this.#numbers.get(key);
    if (known !== undefined) return known;
    this.#numbers.set(key, this.#quarters.length);
    this.#populations.push(quarters.reduce((sum, quarter) => sum + this.#populations[quarter], 0n));
    this.#quarters.push(quarters);
    return this.#quarters.length - 1;
  }

  /**
   * @param {Cell[]} cells
   * @param {number} left
   * @param {number} top
   * @param {number} side
   * @returns {number}
   */
  #build(cells, left, top, side) {
    if (cells.length === 0) return EMPTY;
    if (side === 1) return LIVE;
    const half = side / 2;
    /** @type {Cell[][]} */
    const parts = [[], [], [], []];
    for (const cell of cells) {
      const column = cell[0] < left + half ? 0 : 1;
      const row = cell[1] < top + half ? 0 : 1;
      parts[2 * row + column].push(cell);
    }
    return this.#join(parts.map((part, i) => this.#build(part, left + (i % 2) * half, top + (i >> 1) * half, half)));
  }

  /**
   * Halves a square for as long as its middle holds all its cells.
   * @param {number} square
   * @returns {number}
   */
  #shrink(square) {
    const quarters = this.#quarters[square];
    if (square === EMPTY || quarters.includes(LIVE)) return square;
    // The middle is made of the innermost quarter of each quarter, which is the one opposite to its own place.
    const middle = this.#join(quarters.map((quarter, i) => this.#quarters[quarter][3 - i]));
    return this.population(middle) === this.population(square) ? this.#shrink(middle) : square;
  }
}

/**
 * @param {string} line
 * @returns {Cell[]}
 */
function leafCells(line) {
  return line.split("$").flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "*" ? [[x, y]] : [])));
}

/**
 * @param {string} text
 * @param {number} left
 * @param {number} top
 */
function rleCells(text, left, top) {
  /** @type {Cell[]} */
  const cells = [];
  let x = left;
  let y = top;
  for (const [, digits, symbol] of text.replace(/^[#x].*|\s/gm, "").matchAll(/(\d*)(\D)/g)) {
    const count = Number(digits || 1);
    if (symbol === "!") return cells;
    if (symbol === "$") {
      x = left;
      y += count;
      continue;
    }
    if (symbol !== "b" && symbol !== "o") throw new Error(`unexpected ${symbol} in RLE`);
    if (symbol === "o") for (let i = 0; i < count; i++) cells.push([x + i, y]);
    x += count;
  }
  throw new Error("the RLE has no end");
}

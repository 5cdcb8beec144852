// Seeded soups, under random rules of every family and on every kind of grid.

import { seededRandom } from "../../scripts/seeded-random.mjs";

/** @typedef {(limit: number) => number} Random A whole number from 0 to below the limit. */

/** The Hensel letters of each count from 0 to 8. */
const LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];

/** Along a side that is infinite, a soup spreads over this many cells. */
const UNBOUNDED_SIDE = 60;
/** A soup is nine patches, each at most this many cells a side. */
const PATCH_SIDE = 10;
/** These sides are the smallest there are, or lie at or next to the end of a machine word, where mistakes are likely. */
const AWKWARD_SIDES = [1, 2, 3, 8, 63, 64, 65, 128];

/** What the cells far from the pattern do: stay dead, stay live (B0 with the highest S) or flash (B0 without). */
const BACKGROUNDS = ["dead", "live", "flashing"];

/** @type {Record<string, (random: Random, background: string) => string>} */
const FAMILIES = {
  totalistic: (random, background) => birthSurvival(random, background, 8, false),
  "von-neumann": (random, background) => `${birthSurvival(random, background, 4, false)}V`,
  hexagonal: (random, background) => `${birthSurvival(random, background, 6, false)}H`,
  hensel: (random, background) => birthSurvival(random, background, 8, true),
  map: (random, background) => map(random, background, 512),
  "map-hexagonal": (random, background) => map(random, background, 128),
  "map-von-neumann": (random, background) => map(random, background, 32),
};

/**
 * The other families, as far as bgolly runs them. Each gives a rule, and the states that its soup may have.
 * @type {Record<string, (random: Random) => [rule: string, states: number]>}
 */
const FAMILIES_OF_STATES = {
  generations: (random) => generations(random, false),
  "generations-hensel": (random) => generations(random, true),
  history: () => ["LifeHistory", 7],
  wolfram: (random) => [`W${2 * random(128)}`, 2],
  "von-neumann-29": () => ["JvN29", 29],
  nobili: () => ["Nobili32", 32],
  hutton: () => ["Hutton32", 32],
  table: (random) => (random(2) ? ["Codd", 8] : ["Evoloop", 9]),
  range: largerThanLife,
};
/** Larger than Life runs on no other grids. */
const GRIDS_OF_RANGE = ["unbounded", "plane", "torus"];
/** No side of a grid is shorter than this under Larger than Life, so that none has to be raised. */
const SHORTEST_SIDE_OF_RANGE = 14;

/**
 * Each gives the width, the height and the suffix, from two sides and a shift. A side of 0 is infinite.
 * @type {Record<string, (w: number, h: number, shift: string) => [number, number, string]>}
 */
const GRIDS = {
  unbounded: () => [0, 0, ""],
  plane: (w, h) => [w, h, `:P${w},${h}`],
  "plane-wide": (_, h) => [0, h, `:P0,${h}`],
  "plane-tall": (w) => [w, 0, `:P${w},0`],
  torus: (w, h) => [w, h, `:T${w},${h}`],
  "torus-wide": (_, h) => [0, h, `:T0,${h}`],
  "torus-tall": (w) => [w, 0, `:T${w},0`],
  "torus-shift-x": (w, h, shift) => [w, h, `:T${w}${shift},${h}`],
  "torus-shift-y": (w, h, shift) => [w, h, `:T${w},${h}${shift}`],
  "klein-x": (w, h) => [w, h, `:K${w}*,${h}`],
  "klein-y": (w, h) => [w, h, `:K${w},${h}*`],
  "klein-shift-x": (w, h) => [w, h, `:K${w}*+1,${h}`],
  "klein-shift-y": (w, h) => [w, h, `:K${w},${h}*+1`],
  "cross-surface": (w, h) => [w, h, `:C${w},${h}`],
  sphere: (w) => [w, w, `:S${w}`],
};

/**
 * A large grid is empty enough to run on tiles rather than on a dense board.
 * @type {Record<string, (random: Random) => number>}
 */
const SIDES = {
  small: (random) => (random(4) === 0 ? AWKWARD_SIDES[random(AWKWARD_SIDES.length)] : 4 + random(140)),
  large: (random) => (random(4) === 0 ? 2048 : 1500 + random(1500)),
};

/**
 * One soup for each family, background, grid and size.
 * @param {number} seed
 */
export function* soups(seed) {
  const random = seededRandom(seed);
  for (const [family, base] of Object.entries(FAMILIES)) {
    for (const background of BACKGROUNDS) {
      for (const [kind, grid] of Object.entries(GRIDS)) {
        for (const [size, side] of Object.entries(SIDES)) {
          const shift = `${"+-"[random(2)]}${1 + random(side(random))}`;
          const [width, height, suffix] = grid(side(random), side(random), shift);
          yield {
            name: `${family}_${background}_${kind}_${size}.rle`,
            text: soup(random, base(random, background) + suffix, 2, width, height),
            generations: 1 + random(size === "small" ? 40 : 12),
          };
        }
      }
    }
  }
  yield* soupsOfStates(random);
}

/** @param {Random} random */
function* soupsOfStates(random) {
  for (const [family, choose] of Object.entries(FAMILIES_OF_STATES)) {
    const isRange = family === "range";
    const side = () => SIDES.small(random) + (isRange ? SHORTEST_SIDE_OF_RANGE : 0);
    const kinds = isRange ? Array(5).fill(GRIDS_OF_RANGE).flat() : Object.keys(GRIDS);
    for (const [number, kind] of kinds.entries()) {
      const [width, height, suffix] = GRIDS[kind](side(), side(), `+${1 + random(side())}`);
      const [rule, states] = choose(random);
      const text = soup(random, rule + suffix, states, width, height);
      yield { name: `${family}_${number}_${kind}.rle`, text, generations: 1 + random(40) };
    }
  }
}

/**
 * @param {Random} random
 * @param {boolean} hensel
 * @returns {[string, number]}
 */
function generations(random, hensel) {
  const states = 3 + random(random(2) ? 4 : 254);
  const [births, survivals] = birthSurvival(random, "dead", 8, hensel).slice(1).split("/S");
  return [`${survivals}/${births}/${states}`, states];
}

/**
 * @param {Random} random
 * @returns {[string, number]}
 */
function largerThanLife(random) {
  const range = 2 + random(6);
  const states = 2 + random(3);
  // Every one of the three neighbourhoods has more cells than twice this.
  const spread = range * range;
  const limits = () => {
    const least = 1 + random(spread);
    return `${least}..${least + random(spread)}`;
  };
  return [`R${range},C${states},M${random(2)},S${limits()},B${limits()},N${"MNC"[random(3)]}`, states];
}

/**
 * The letters of RLE for a random state that is not 0.
 * @param {Random} random
 * @param {number} states
 */
function occupiedCell(random, states) {
  if (states === 2) return "o";
  const index = random(2) ? 0 : random(states - 1);
  const prefix = index < 24 ? "" : String.fromCharCode("o".charCodeAt(0) + Math.floor(index / 24));
  return prefix + String.fromCharCode("A".charCodeAt(0) + (index % 24));
}

/**
 * @param {Random} random
 * @param {string} background
 * @param {number} neighbours
 * @param {boolean} hensel
 */
function birthSurvival(random, background, neighbours, hensel) {
  /** @param {number} count */
  const item = (count) => {
    const letters = hensel ? [...LETTERS[count]].filter(() => random(2)).join("") : "";
    return random(2) ? "" : `${count}${letters && random(2) ? "-" : ""}${letters}`;
  };
  const counts = Array.from({ length: neighbours }, (_, count) => count);
  const births = (background === "dead" ? "" : "0") + counts.map((count) => item(count + 1)).join("");
  const highest = { live: neighbours, flashing: "" }[background] ?? item(neighbours);
  return `B${births}/S${counts.map(item).join("")}${highest}`;
}

/**
 * @param {Random} random
 * @param {string} background
 * @param {number} bits
 */
function map(random, background, bits) {
  const bytes = Buffer.from(Array.from({ length: bits / 8 }, () => random(256)));
  const last = bytes.length - 1;
  // The first bit is the outcome where all cells are dead, and the last where all are live.
  bytes[0] = background === "dead" ? bytes[0] & 0x7f : bytes[0] | 0x80;
  if (background !== "dead") bytes[last] = background === "live" ? bytes[last] | 1 : bytes[last] & 0xfe;
  return `MAP${bytes.toString("base64").replace(/=+$/, "")}`;
}

/**
 * RLE with patches of soup in the corners, along the edges and inside, at an even or an odd generation.
 * @param {Random} random
 * @param {string} rule
 * @param {number} states
 * @param {number} width
 * @param {number} height
 */
function soup(random, rule, states, width, height) {
  const w = width || UNBOUNDED_SIDE;
  const h = height || UNBOUNDED_SIDE;
  const patchWidth = Math.min(w, PATCH_SIDE);
  const patchHeight = Math.min(h, PATCH_SIDE);
  /** @type {Map<number, Set<number>>} */
  const rows = new Map();
  for (const top of [0, random(h - patchHeight + 1), h - patchHeight]) {
    for (const left of [0, random(w - patchWidth + 1), w - patchWidth]) {
      for (let i = 0; i < (patchWidth * patchHeight) / 2; i++) {
        const y = top + random(patchHeight);
        const row = rows.get(y) ?? new Set();
        row.add(left + random(patchWidth));
        rows.set(y, row);
      }
    }
  }
  const lines = gaps(rows.keys(), 0).map(([y, down]) => {
    const cells = gaps(rows.get(y) ?? [], -1).map(
      ([, step]) => (step > 1 ? `${step - 1}b` : "") + occupiedCell(random, states),
    );
    return (down > 0 ? `${down}$` : "") + cells.join("");
  });
  const [left, top] = [width, height].map((side) => (side > 0 ? -Math.floor(side / 2) : random(2000) - 1000));
  return `#CXRLE Pos=${left},${top} Gen=${random(4)}\nx = ${w}, y = ${h}, rule = ${rule}\n${lines.join("\n")}!\n`;
}

/**
 * The numbers in order, each with its distance from the one before.
 * @param {Iterable<number>} numbers
 * @param {number} start
 */
function gaps(numbers, start) {
  return [...numbers].sort((a, b) => a - b).map((number, i, sorted) => [number, number - (sorted[i - 1] ?? start)]);
}

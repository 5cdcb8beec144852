// The workloads, and the multiples of Golly's speed that each group is held to.

/**
 * @typedef {object} Workload
 * @property {string} name
 * @property {string} group
 * @property {{soup: string} | {file: string}} source the rule of the soup, or a path in Golly's Patterns folder
 * @property {number} generations
 * @property {"single" | "jump"} steps whether every generation is reached, or only the last
 * @property {number} population after the last generation
 * @property {Partial<Workload>} [forGolly] what differs on Golly's side
 */

/**
 * @typedef {object} Group
 * @property {"tiles" | "hashlife"} engine what `--engine forced` picks
 * @property {"QuickLife" | "HashLife"} algorithm Golly's
 * @property {{native: number, wasm: number}} floor
 * @property {{native: number, wasm: number}} goal
 * @property {{floor: number, goal: number}} [memory] the most that we may use, as a share of Golly's peak
 */

/** @type {Record<string, Group>} */
export const GROUPS = {
  dense: { engine: "tiles", algorithm: "QuickLife", floor: { native: 8, wasm: 4.5 }, goal: { native: 12, wasm: 7 } },
  sparse: { engine: "tiles", algorithm: "QuickLife", floor: { native: 3.5, wasm: 2.5 }, goal: { native: 6, wasm: 4 } },
  rule: { engine: "tiles", algorithm: "QuickLife", floor: { native: 1, wasm: 0.6 }, goal: { native: 4, wasm: 2.5 } },
  jumps: {
    engine: "hashlife",
    algorithm: "HashLife",
    floor: { native: 5, wasm: 3.5 },
    goal: { native: 8, wasm: 6 },
    memory: { floor: 0.6, goal: 0.4 },
  },
};

/**
 * The engine that a choice on the command line means for a workload.
 * @param {{engine: string, workload: Workload}} choice
 */
export const engineName = ({ engine, workload }) => (engine === "forced" ? GROUPS[workload.group].engine : engine);

const SOUP = { soup: "B3/S23" };
const TURING_MACHINE = { file: "Life/Signal-Circuitry/Turing-Machine-3-state.rle" };

/** @type {Workload[]} */
// biome-ignore format: a table reads best with one row to a workload
export const WORKLOADS = [
  // Golly runs this soup on the plane: its torus is far slower, which would flatter us.
  { name: "torus-soup", group: "dense", source: { soup: "B3/S23:T2048,2048" }, generations: 1000, steps: "single", population: 179_280,
    forGolly: { source: SOUP, population: 190_766 } },
  { name: "soup", group: "sparse", source: SOUP, generations: 2 ** 15, steps: "jump", population: 130_697 },
  { name: "lidka", group: "sparse", source: { file: "Life/Methuselahs/lidka-predecessor.rle" }, generations: 2 ** 18, steps: "single", population: 1623 },
  { name: "turing", group: "sparse", source: TURING_MACHINE, generations: 2 ** 13, steps: "single", population: 36_747 },
  { name: "tlife-soup", group: "rule", source: { soup: "B3/S2-i34q" }, generations: 2 ** 13, steps: "jump", population: 87_161 },
  { name: "metacatacryst", group: "jumps", source: { file: "HashLife/metacatacryst.mc" }, generations: 2 ** 28, steps: "jump", population: 533_640_664 },
  { name: "metapixel", group: "jumps", source: { file: "HashLife/metapixel-galaxy.mc.gz" }, generations: 2 ** 24, steps: "jump", population: 7_675_465 },
  { name: "turing-jump", group: "jumps", source: TURING_MACHINE, generations: 2 ** 30, steps: "jump", population: 36_606 },
  { name: "novelty", group: "jumps", source: { file: "HashLife/unlimited-novelty.mc" }, generations: 2 ** 16, steps: "jump", population: 265_264 },
];

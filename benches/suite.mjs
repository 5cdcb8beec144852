// The workloads, and the multiples of Golly's speed that each group is held to.

/**
 * @typedef {object} Workload
 * @property {string} name
 * @property {string} group
 * @property {{soup: string, side?: number} | {file: string, rule?: string}} source the rule of a soup, which is 2048
 *   cells a side by default, or a path in Golly's Patterns folder with the name of its file in the Rules folder
 * @property {number} generations
 * @property {"single" | "jump"} steps whether every generation is reached, or only the last
 * @property {number} population after the last generation
 * @property {Partial<Workload>} [forGolly] what differs on Golly's side
 */

/**
 * @typedef {object} Group
 * @property {"tiles" | "hashlife"} engine what `--engine forced` picks
 * @property {string} algorithm Golly's
 * @property {{native: number, wasm: number}} floor
 * @property {{native: number, wasm: number}} goal
 * @property {{floor: number, goal: number}} [memory] the most that we may use, as a share of Golly's peak
 */

const UNDER_GOLLY = { floor: 1, goal: 0.5 };

/** @type {Record<string, Group>} */
export const GROUPS = {
  dense: { engine: "tiles", algorithm: "QuickLife", floor: { native: 10, wasm: 5 }, goal: { native: 20, wasm: 10 } },
  sparse: { engine: "tiles", algorithm: "QuickLife", floor: { native: 4, wasm: 2.7 }, goal: { native: 7, wasm: 5 } },
  rule: { engine: "tiles", algorithm: "QuickLife", floor: { native: 3, wasm: 1.6 }, goal: { native: 5, wasm: 3 } },
  jumps: {
    engine: "hashlife",
    algorithm: "HashLife",
    floor: { native: 5, wasm: 4 },
    goal: { native: 10, wasm: 7 },
    memory: { floor: 0.4, goal: 0.2 },
  },
  generations: {
    engine: "tiles",
    algorithm: "Generations",
    floor: { native: 80, wasm: 35 },
    goal: { native: 300, wasm: 130 },
    memory: UNDER_GOLLY,
  },
  range: {
    engine: "tiles",
    algorithm: "Larger than Life",
    floor: { native: 4, wasm: 1.5 },
    goal: { native: 10, wasm: 4 },
    memory: UNDER_GOLLY,
  },
  "table-steps": {
    engine: "tiles",
    algorithm: "RuleLoader",
    floor: { native: 1.5, wasm: 1 },
    goal: { native: 5, wasm: 3 },
    memory: UNDER_GOLLY,
  },
  "table-jumps": {
    engine: "hashlife",
    algorithm: "RuleLoader",
    floor: { native: 1, wasm: 0.7 },
    goal: { native: 3, wasm: 2 },
    memory: UNDER_GOLLY,
  },
};

/**
 * The engine that a choice on the command line means for a workload.
 * @param {{engine: string, workload: Workload}} choice
 */
export const engineName = ({ engine, workload }) => (engine === "forced" ? GROUPS[workload.group].engine : engine);

const SOUP = { soup: "B3/S23" };
const TURING_MACHINE = { file: "Life/Signal-Circuitry/Turing-Machine-3-state.rle" };
const PRIMES = { file: "WireWorld/primes.mc", rule: "WireWorld" };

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
  { name: "brain-soup", group: "generations", source: { soup: "/2/3", side: 1024 }, generations: 64, steps: "jump", population: 73_090 },
  { name: "star-wars-soup", group: "generations", source: { soup: "345/2/4", side: 512 }, generations: 128, steps: "jump", population: 43_529 },
  { name: "bosco-soup", group: "range", source: { soup: "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", side: 1024 }, generations: 512, steps: "single", population: 13_870 },
  { name: "majority-soup", group: "range", source: { soup: "R20,C0,M1,S841..1681,B841..1681,NM:T1024,1024", side: 1024 }, generations: 512, steps: "single", population: 595_803 },
  { name: "primes", group: "table-steps", source: PRIMES, generations: 2048, steps: "single", population: 62_037 },
  { name: "evoloop", group: "table-steps", source: { file: "Loops/Evoloop.rle", rule: "Evoloop" }, generations: 4096, steps: "single", population: 18_937 },
  { name: "primes-jump", group: "table-jumps", source: PRIMES, generations: 2 ** 18, steps: "jump", population: 62_037 },
  { name: "loops-jump", group: "table-jumps", source: { file: "Loops/Langtons-Loops.rle", rule: "Langtons-Loops" }, generations: 2 ** 21, steps: "jump", population: 30_853_637_298 },
];

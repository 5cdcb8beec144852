// Times loading, stepping, saving, undo and census in the wasm modules, at a usual size and at ten times the work.
// It counts processor time, so other programs disturb it little.

import { readFileSync } from "node:fs";
import { InternalApp, initSync, Universe } from "../dist/gliderport.js";
import { InternalLab, initSync as initLab } from "../dist/lab/lab.js";
import { seededRandom } from "../scripts/seeded-random.mjs";
import { LIFE, run } from "./process.mjs";

/** Ten times the work may cost this many times as much: it fits the caches less well, and its tree is a little deeper. */
const MAX_COST_RATIO = 20;
/** Each case is timed this many times, and the best counts. */
const ROUNDS = 5;
/** A shorter time is mostly noise, so the work is repeated until it has taken this many milliseconds. */
const SHORTEST_MS = 100;
/** Larger than Life in a circle, whose counts need 32 bits. */
const CIRCLE = "R200,C0,S50000-70000,B60000-65000,NC";

initSync({ module: readFileSync("dist/gliderport_bg.wasm") });
initLab({ module: readFileSync("dist/lab/lab_bg.wasm") });

/**
 * A soup of `times` squares of 512 cells a side, as a file.
 * @param {number} times
 * @param {{format?: string, onTorus?: boolean, base?: string}} [options]
 */
function soup(times, { format = "rle", onTorus = false, base = "B3/S23" } = {}) {
  const side = Math.round(512 * Math.sqrt(times));
  const rule = onTorus ? `${base}:T${side},${side}` : base;
  const universe = Universe.parse(run(LIFE, ["soup", `${side}x${side}`, "--seed", 1, "--rule", rule]).stdout);
  const file = universe.write(format);
  universe.free();
  return file;
}

/**
 * Still lifes and blinkers in a square, beside a fleet of gliders that leaves them, as Life 1.06.
 * @param {number} count
 */
function ash(count) {
  // Each pair of digits is the x and y of a cell.
  const GLIDER = "10 21 02 12 22";
  const RESTING = ["00 10 01 11", "00 10 20", "10 20 01 31 12 22"];
  // Objects stand this many cells apart, so that none touches another.
  const SPACING = 53;
  const side = Math.ceil(Math.sqrt(count));
  const objects = Array.from({ length: count }, (_, i) => {
    const isGlider = i % 10 === 0;
    const shape = isGlider ? GLIDER : RESTING[i % RESTING.length];
    const left = SPACING * ((i % side) + (isGlider ? side : 0));
    const top = SPACING * Math.floor(i / side);
    return shape.split(" ").map(([x, y]) => `${left + Number(x)} ${top + Number(y)}`);
  });
  return new TextEncoder().encode(["#Life 1.06", ...objects.flat()].join("\n"));
}

/**
 * A cell under a rule table of 256 states, with so many lines that each take other states.
 * @param {number} count
 */
function underTable(count) {
  const random = seededRandom(1);
  const line = () => Array.from({ length: 10 }, () => 1 + random(255)).join();
  const head = "x = 1, y = 1, rule = Big\nA!\n@RULE Big\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8";
  return new TextEncoder().encode([head, ...Array.from({ length: count }, line)].join("\n"));
}

/** @param {number} count */
function labelled(count) {
  const labels = Array.from({ length: count }, (_, i) => `#C [[ LABEL ${i % 100} ${Math.floor(i / 100)} 8 "${i}" ]]`);
  return new TextEncoder().encode([...labels, "3o!"].join("\n"));
}

/** @typedef {(timed: (work: () => void) => void) => void} Case Sets the scene, and hands over the part that counts. */

/** @type {(file: Uint8Array) => Case} */
const loading = (file) => (timed) => timed(() => Universe.parse(file).free());

/** @type {(file: Uint8Array, work: (universe: Universe) => void) => Case} */
const opened = (file, work) => (timed) => {
  const universe = Universe.parse(file);
  timed(() => work(universe));
  universe.free();
};

const newApp = () => new InternalApp({ screen: { size: [2000, 2000], ratio: 1, margins: [0, 0, 0, 0] }, memory: 1024 });

/** @type {(file: Uint8Array) => Case} */
const showing = (file) => (timed) => {
  const app = newApp();
  timed(() => {
    app.apply({ open: file });
    app.draw();
  });
  app.free();
};

/**
 * Toggles cells on the page one by one, and undoes each.
 * @type {(file: Uint8Array, edits: number) => Case}
 */
const undoing = (file, edits) => (timed) => {
  const app = newApp();
  app.apply({ open: file });
  const { population } = app.status();
  timed(() => {
    for (let edit = 0; edit < edits; edit++) {
      // The primes scatter the presses over the middle of the screen, with no cell pressed twice running.
      app.apply({ press: [400 + ((edit * 37) % 1201), 400 + ((edit * 101) % 1193)] });
      app.apply("release");
    }
    for (let edit = 0; edit < edits; edit++) app.apply("undo");
  });
  if (app.status().population !== population) throw new Error("undo did not bring the soup back");
  app.free();
};

/** @type {(file: Uint8Array) => Case} */
const counting = (file) => (timed) => {
  const origin = { board: { id: "", revision: 0 }, generation: "0" };
  const lab = new InternalLab({ census: "0" }, { origin, scope: "board", file });
  timed(() => {
    let report;
    while (!report) report = lab.work();
    if (report.outcome === "unknown") throw new Error("the census gave up");
  });
  lab.free();
};

/** @type {[string, (times: number) => Case][]} */
const CASES = [
  ["Load RLE, 512 × 512 cells", (times) => loading(soup(times))],
  ["Load macrocell, 512 × 512 cells", (times) => loading(soup(times, { format: "mc" }))],
  ["Step a torus of 512 × 512 cells", (times) => opened(soup(times, { onTorus: true }), (it) => it.advance(500))],
  ["Step 512 × 512 cells on the plane", (times) => opened(soup(times), (it) => it.advance(500))],
  ["Step a torus 200 generations", (times) => opened(soup(1, { onTorus: true }), (it) => it.advance(200 * times))],
  ["Save RLE, 512 × 512 cells", (times) => opened(soup(times), (it) => it.write("rle"))],
  ["Save macrocell, 512 × 512 cells", (times) => opened(soup(times), (it) => it.write("mc"))],
  ["Make and undo 200 edits", (times) => undoing(soup(1), 200 * times)],
  ["Make and undo edits in 512 × 512 cells", (times) => undoing(soup(times), 200)],
  ["Census of 1,000 objects", (times) => counting(ash(1000 * times))],
  [
    "Step 512 × 512 cells of 256 states",
    (times) => opened(soup(times, { base: "345/2/256", onTorus: true }), (it) => it.advance(50)),
  ],
  [
    "Step 512 × 512 cells of range 200",
    (times) => opened(soup(times, { base: CIRCLE, onTorus: true }), (it) => it.tick()),
  ],
  ["Load a rule table of 10,000 lines", (times) => loading(underTable(10_000 * times))],
  ["Open and draw 2,000 labels", (times) => showing(labelled(2000 * times))],
];

/** @param {Case} oneCase */
function milliseconds(oneCase) {
  let spent = 0;
  let runs = 0;
  for (; spent < SHORTEST_MS; runs++) {
    oneCase((work) => {
      const start = process.cpuUsage();
      work();
      const { user, system } = process.cpuUsage(start);
      spent += (user + system) / 1000;
    });
  }
  return spent / runs;
}

console.log("| Work | Usual, ms | Ten times, ms | Ratio |\n|---|---|---|---|");
for (const [name, caseAt] of CASES) {
  const cases = [1, 10].map(caseAt);
  // The best round is one in which V8 has finished optimising.
  const rounds = Array.from({ length: ROUNDS }, () => cases.map(milliseconds));
  const [usual, large] = [0, 1].map((size) => Math.min(...rounds.map((round) => round[size])));
  console.log(`| ${name} | ${usual.toFixed(1)} | ${large.toFixed(1)} | ${(large / usual).toFixed(1)} |`);
  if (large > MAX_COST_RATIO * usual) {
    console.error(`${name}: the cost grows faster than the work`);
    process.exitCode = 1;
  }
}

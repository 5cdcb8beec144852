// The code that the module generates for rules: in Node.js, and in a browser under the manual's policy.

import { readFileSync } from "node:fs";
import { expect, test } from "./life.js";

const DIST = new URL("../../dist/", import.meta.url);

/** An instance of its own, with its memory and its table of functions. */
async function load() {
  const glue = await import(`${new URL("gliderport.js", DIST)}?${Math.random()}`);
  const exports = glue.initSync({ module: readFileSync(new URL("gliderport_bg.wasm", DIST)) });
  const isFunctions = (value) => value instanceof WebAssembly.Table && typeof value.get(1) === "function";
  return { ...glue, memory: exports.memory, table: Object.values(exports).find(isFunctions) };
}

/** The hash of a soup after some generations, on each stepper that runs a circuit. */
function outcomes(Universe) {
  const runs = [
    ["B3/S2-i34q", "tiles"],
    ["B3/S2-i34q", "hashlife"],
    ["B36/S23:T70,50", "tiles"],
    ["B013/S12:P40,40", "tiles"],
    ["345/2/4", "tiles"],
  ];
  return runs.map(([rule, engine]) => {
    const universe = new Universe(rule);
    for (let i = 0; i < 400; i++) universe.set((i % 20) - 10, Math.floor(i / 20) - 10, (i * i * 7 + i) % 11 < 5);
    universe.setEngine(engine);
    universe.advance(41);
    return `${universe.population()} ${universe.hash()}`;
  });
}

test("a host that refuses new modules gets the same cells from the interpreter", async () => {
  const compiling = await load();
  const refused = await load();
  const places = refused.table.length;
  const compiled = outcomes(compiling.Universe);
  expect(compiling.table.length).toBe(places + 6);

  const { Module } = WebAssembly;
  WebAssembly.Module = class {
    constructor() {
      throw new RangeError("refused");
    }
  };
  try {
    expect(outcomes(refused.Universe)).toEqual(compiled);
  } finally {
    WebAssembly.Module = Module;
  }
  expect(refused.table.length).toBe(places);
});

test("a thousand rules leave the memory and the table as the first hundred did", async () => {
  const { Universe, memory, table } = await load();
  const digits = (bits) => [..."12345678"].filter((_, place) => (bits >> place) & 1).join("");
  const kept = new Universe("B36/S23");
  for (const x of [0, 1, 2]) kept.set(x, 0, true);
  kept.tick();
  const sizes = [];
  for (let count = 1; count <= 1000; count++) {
    const universe = new Universe(`B${digits(count % 251)}/S${digits(count % 239)}`);
    universe.set(0, 0, true);
    universe.tick();
    universe.free();
    if (count === 100 || count === 1000) sizes.push([memory.buffer.byteLength, table.length]);
  }
  expect(sizes[1]).toEqual(sizes[0]);
  // The code of a rule that is still in use has outlived all those.
  kept.tick();
  expect([0, 1, 2].map((x) => kept.get(x, 0))).toEqual([true, true, true]);
});

test("the page's worker and the lab generate code under the manual's policy", async ({ life, page }) => {
  const response = await page.request.get("./");
  expect(response.headers()["content-security-policy"]).toContain("default-src 'none'");
  const [worker] = page.workers();
  const countInstances = () => {
    globalThis.instances = 0;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, args) {
        const instance = new Instance(...args);
        globalThis.instances++;
        return instance;
      },
    });
  };
  await worker.evaluate(countInstances);
  await life.paste("x = 3, y = 3, rule = B36/S23\nb2o$2o$bo!");
  await life.press("Next generation");
  await life.shows({ generation: 1, population: 6 });
  expect(await worker.evaluate(() => globalThis.instances)).toBeGreaterThan(0);

  await page.evaluate(countInstances);
  const period = await page.evaluate(async () => {
    const analysis = await import("./analysis.js");
    await analysis.default();
    const { default: init, Universe } = await import("./gliderport.js");
    await init();
    return Number(analysis.identify(Universe.parse("x = 3, y = 1, rule = B36/S23\n3o!")).period);
  });
  expect(period).toBe(2);
  expect(await page.evaluate(() => globalThis.instances)).toBeGreaterThan(0);
});

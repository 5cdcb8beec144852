// Times one workload through the wasm module's public API. The same code runs in Node.js and in Chromium.

/** @typedef {{engine: string, generations: number, steps: string}} Task */

/**
 * Self-contained, because Playwright sends its source text to the browser.
 * @param {Task & {moduleUrl: string, wasm: Uint8Array<ArrayBuffer>, pattern: Uint8Array}} task
 * @returns {Promise<{seconds: number, population: number, memory: number}>}
 */
export async function timeWasm({ moduleUrl, wasm, pattern, engine, generations, steps }) {
  const WARM_UP_MS = 300;
  /** @type {typeof import("../dist/gliderport.js")} */
  const { default: init, Universe } = await import(moduleUrl);
  const { memory } = await init({ module_or_path: wasm });

  function load() {
    const universe = Universe.parse(pattern);
    universe.setEngine(/** @type {"auto" | "tiles" | "hashlife"} */ (engine));
    // An engine loads the pattern on its first step.
    universe.advance(0);
    return universe;
  }

  /**
   * V8 optimises a function only after it has run for a while, and only for later calls.
   * @param {() => void} work
   */
  function warmUp(work) {
    const end = performance.now() + WARM_UP_MS;
    while (performance.now() < end) work();
  }

  const warm = load();
  const rule = warm.rulestring();
  warmUp(() => (steps === "single" ? warm.tick() : warm.advance(16)));
  warm.free();
  // `auto` may go on to either engine. A small soup warms them, where the workload on the wrong one would fill memory.
  for (const other of engine === "auto" ? /** @type {const} */ (["tiles", "hashlife"]) : []) {
    warmUp(() => {
      const soup = new Universe(rule);
      for (let i = 0; i < 1024; i++) soup.set(i % 32, i >> 5, Math.random() < 0.4);
      soup.setEngine(other);
      soup.advance(500);
      soup.free();
    });
  }

  const universe = load();
  const start = performance.now();
  if (steps === "single") for (let done = 0; done < generations; done++) universe.tick();
  else universe.advance(generations);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, population: Number(universe.population()), memory: memory.buffer.byteLength };
}

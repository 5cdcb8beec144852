// Times one workload through the wasm module's public API. The same code runs in Node.js and in Chromium.

/** @typedef {{engine: string, generations: number, steps: string, ruleFile: string | undefined}} Task */

/**
 * Self-contained, because Playwright sends its source text to the browser.
 * @param {Task & {moduleUrl: string, wasm: Uint8Array<ArrayBuffer>, pattern: Uint8Array}} task
 * @returns {Promise<{seconds: number, population: number, memory: number}>}
 */
export async function timeWasm({ moduleUrl, wasm, pattern, ruleFile, engine, generations, steps }) {
  const WARM_UP_MS = 300;
  const LONGEST_WARM_UP_RUN = 512;
  /** @type {typeof import("../dist/gliderport.js")} */
  const { default: init, Universe } = await import(moduleUrl);
  const { memory } = await init({ module_or_path: wasm });

  function load() {
    const universe = Universe.parse(pattern, { ruleFile });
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

  let warm = load();
  const rule = warm.rulestring();
  const end = warm.generation() + BigInt(steps === "single" ? generations : Math.min(generations, LONGEST_WARM_UP_RUN));
  warmUp(() => {
    warm.advance(steps === "single" ? 1 : 16);
    // Going further could take more memory than the workload does.
    if (warm.generation() < end) return;
    warm.free();
    warm = load();
  });
  warm.free();
  // `auto` may go on to either engine. A small soup warms them, where the workload on the wrong one would fill memory.
  for (const other of engine === "auto" ? /** @type {const} */ (["tiles", "hashlife"]) : []) {
    warmUp(() => {
      const soup = Universe.parse(`x = 0, y = 0, rule = ${rule}\n!`, { ruleFile });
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

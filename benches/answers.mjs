// Times how long the page takes to answer a pan, a zoom and Pause under the heaviest loads, at top speed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withPage } from "./page.mjs";

/** Each load is measured for this many seconds, which is long enough to meet a collection of garbage. */
const SECONDS = 20;
const LOADS = {
  "unlimited-novelty.mc": readFileSync(join(process.env.GOLLY_PATTERNS ?? "", "HashLife/unlimited-novelty.mc")),
  "Seeds, exploding": Buffer.from("x = 3, y = 3, rule = B2/S\n2o$2bo$bo!"),
};

/**
 * Presses keys for a while and then Pause, timing each from the press until the page shows it: a frame that the worker
 * drew after the command, or the page's stand-in for a late one.
 * @param {number} seconds
 */
async function pressKeys(seconds) {
  // This function runs in the page, so it cannot see the constants of this file.
  const KEYS = ["ArrowLeft", "[", "ArrowRight", "]"];
  const KEY_INTERVAL_MS = 30;
  const post = Worker.prototype.postMessage;
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  const board = document.getElementById("board");
  let answered = () => {};
  let slowestWorker = 0;
  Worker.prototype.postMessage = function (/** @type {any} */ message, /** @type {any} */ transfer) {
    const sent = performance.now();
    const answer = answered;
    let replied = false;
    const listen = (/** @type {MessageEvent} */ { data }) => {
      replied ||= data.id === message.id;
      if (!replied || !data.frame) return;
      this.removeEventListener("message", listen);
      slowestWorker = Math.max(slowestWorker, Math.round(performance.now() - sent));
      answer();
    };
    if (/arrow|zoom|togglePlay/.test(JSON.stringify(message.command ?? ""))) this.addEventListener("message", listen);
    post.call(this, message, transfer);
  };
  // Only a stand-in copies the board.
  CanvasRenderingContext2D.prototype.drawImage = function (/** @type {any[]} */ ...args) {
    if (args[0] === board) answered();
    Reflect.apply(draw, this, args);
  };
  new MutationObserver(() => answered()).observe(/** @type {Node} */ (document.getElementById("autoplay")), {
    attributes: true,
  });
  const time = async (/** @type {string} */ key) => {
    const start = performance.now();
    await new Promise((resolve) => {
      answered = () => resolve(null);
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    });
    return Math.round(performance.now() - start);
  };
  const times = [];
  const end = performance.now() + 1000 * seconds;
  while (performance.now() < end) {
    times.push(await time(KEYS[times.length % KEYS.length]));
    await new Promise((resolve) => setTimeout(resolve, KEY_INTERVAL_MS));
  }
  return { times: times.sort((a, b) => a - b), pause: await time("p"), slowestWorker };
}

for (const [name, buffer] of Object.entries(LOADS)) {
  await withPage("?rle=o!", async (page) => {
    await page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer });
    await page.locator("#population:not([data-value='1'])").waitFor();
    // These keys zoom out, choose the top speed and play.
    for (const key of [..."[[[[[[", ..."+".repeat(45), "p"]) await page.keyboard.press(key);
    const { times, pause, slowestWorker } = await page.evaluate(pressKeys, SECONDS);
    const [generation, cells] = await Promise.all(["#generation", "#population"].map((id) => page.textContent(id)));
    console.log(
      `${name}: pan and zoom ${times[times.length >> 1]} ms (median), ${times.at(-1)} ms (worst of ${times.length}); ` +
        `Pause ${pause} ms; longest wait for the worker ${slowestWorker} ms; at generation ${generation} with ${cells} cells`,
    );
  });
}

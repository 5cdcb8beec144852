// Counts the frames that the page paints while a soup plays, on a usual screen and on a large one.

/** @import { Page } from "../scripts/chromium.mjs" */
import { withPage } from "./page.mjs";

/** The frames are counted for this many seconds from the start, when the fresh soup is saved, and then again. */
const SECONDS = 4;

const BOARDS = [
  { name: "A 2048 × 2048 torus, all in view", rule: "B3/S23:T2048,2048" },
  { name: "The plane, as the page opens", rule: "B3/S23" },
];

/** @param {Page} page */
function framesPerSecond(page) {
  return page.evaluate(async (seconds) => {
    const shown = /** @type {HTMLElement} */ (document.getElementById("generation"));
    let frames = 0;
    new MutationObserver(() => frames++).observe(shown, { attributeFilter: ["data-value"] });
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return Math.round((1000 * frames) / (performance.now() - start));
  }, SECONDS);
}

for (const { name, rule } of BOARDS) {
  for (const pixelRatio of [1, 2]) {
    /** @param {Page} page */
    const measure = async (page) => {
      for (const name of ["Random", "Faster", "Faster", "Faster", "Autoplay"]) {
        await page.getByRole("button", { name, exact: true }).click();
      }
      const first = await framesPerSecond(page);
      const then = await framesPerSecond(page);
      const screen = `${1920 * pixelRatio} × ${1080 * pixelRatio} pixels`;
      console.log(`${name}, ${screen}: ${first} frames a second for ${SECONDS} s, then ${then}`);
    };
    await withPage(`?rle=${encodeURIComponent(`x = 0, y = 0, rule = ${rule}\n!`)}`, measure, pixelRatio);
  }
}

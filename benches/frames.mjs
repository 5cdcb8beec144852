// Counts the frames that the page paints while a soup plays, on a usual screen and on a large one.

/** @import { Page } from "../scripts/chromium.mjs" */
import { withPage } from "./page.mjs";

/** The frames are counted for this many seconds. */
const SECONDS = 4;

const BOARDS = [
  { name: "A 2048 × 2048 torus, all in view", rule: "B3/S23:T2048,2048" },
  { name: "The plane, as the page opens", rule: "B3/S23" },
];

/** @param {Page} page */
async function playSoup(page) {
  for (const name of ["Random", "Faster", "Faster", "Faster", "Autoplay"]) {
    await page.getByRole("button", { name, exact: true }).click();
  }
  return page.evaluate(async (seconds) => {
    const shown = /** @type {HTMLElement} */ (document.getElementById("generation"));
    const first = Number(shown.dataset.value);
    let frames = 0;
    new MutationObserver(() => frames++).observe(shown, { attributeFilter: ["data-value"] });
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    const elapsed = (performance.now() - start) / 1000;
    return { frames: frames / elapsed, generations: (Number(shown.dataset.value) - first) / elapsed };
  }, SECONDS);
}

for (const { name, rule } of BOARDS) {
  for (const pixelRatio of [1, 2]) {
    /** @param {Page} page */
    const measure = async (page) => {
      const { frames, generations } = await playSoup(page);
      const screen = `${1920 * pixelRatio} × ${1080 * pixelRatio} pixels`;
      console.log(`${name}, ${screen}: ${frames.toFixed(0)} frames and ${generations.toFixed(0)} generations a second`);
    };
    await withPage(`?rle=${encodeURIComponent(`x = 0, y = 0, rule = ${rule}\n!`)}`, measure, pixelRatio);
  }
}

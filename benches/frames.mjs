// Counts the frames that the page paints while a 2048 × 2048 torus soup plays with the whole board in view.

import { withPage } from "./page.mjs";

/** The frames are counted for this many seconds. */
const SECONDS = 4;

await withPage(`?rle=${encodeURIComponent("x = 0, y = 0, rule = B3/S23:T2048,2048\n!")}`, async (page) => {
  for (const name of ["Random", "Faster", "Faster", "Faster", "Autoplay"]) {
    await page.getByRole("button", { name, exact: true }).click();
  }
  const { frames, generations } = await page.evaluate(async (seconds) => {
    const shown = /** @type {HTMLElement} */ (document.getElementById("generation"));
    const first = Number(shown.dataset.value);
    let frames = 0;
    new MutationObserver(() => frames++).observe(shown, { attributeFilter: ["data-value"] });
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return { frames, generations: Number(shown.dataset.value) - first };
  }, SECONDS);
  console.log(`${frames / SECONDS} frames and ${generations / SECONDS} generations a second, at 1920 × 1080`);
});

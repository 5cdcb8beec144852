// Counts the frames that the page paints while a 2048 × 2048 torus soup plays with the whole board in view.

import { createRequire } from "node:module";
import { serve } from "../scripts/server.mjs";

const SECONDS = 4;

/** @type {typeof import("../www/node_modules/@playwright/test/index.js")} */
const { chromium } = createRequire(new URL("../www/", import.meta.url))("@playwright/test");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const server = await serve("dist", 0);
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(`${server.url}?rle=${encodeURIComponent("x = 0, y = 0, rule = B3/S23:T2048,2048\n!")}`);
  await page.locator("#population[data-value='0']").waitFor();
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
} finally {
  server.close();
  await browser.close();
}

// Opens the built page.

/** @import { Page } from "../scripts/chromium.mjs" */
import { inChromium } from "../scripts/chromium.mjs";

/**
 * @param {string} query
 * @param {(page: Page) => Promise<void>} use
 */
export function withPage(query, use) {
  return inChromium("dist", async (page, url) => {
    await page.goto(url + query);
    await page.locator("#population[data-value]").waitFor();
    await use(page);
  });
}

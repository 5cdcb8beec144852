// Opens the built page.

/** @import { Page } from "../scripts/chromium.mjs" */
import { inChromium } from "../scripts/chromium.mjs";

/**
 * @param {string} query
 * @param {(page: Page) => Promise<void>} use
 */
export function withPage(query, use, pixelRatio = 1) {
  /** @type {(page: Page, url: string) => Promise<void>} */
  const open = async (page, url) => {
    await page.goto(url + query);
    await page.locator("#population[data-value]").waitFor();
    await use(page);
  };
  return inChromium("dist", open, { pixelRatio });
}

// Opens the built page in headless Chromium, at 1920 × 1080.

import { createRequire } from "node:module";
import { serve } from "../scripts/server.mjs";

/** @type {typeof import("../www/node_modules/@playwright/test/index.js")} */
const { chromium } = createRequire(new URL("../www/", import.meta.url))("@playwright/test");

/**
 * @param {string} query
 * @param {(page: import("../www/node_modules/@playwright/test/index.js").Page) => Promise<void>} use
 */
export async function withPage(query, use) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const server = await serve("dist", 0);
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    await page.goto(server.url + query);
    await page.locator("#population[data-value]").waitFor();
    await use(page);
  } finally {
    server.close();
    await browser.close();
  }
}

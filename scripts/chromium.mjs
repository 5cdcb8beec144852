// Uses a page of a folder in headless Chromium, for the benchmarks and the package checks.

import { requirePackage } from "./npm-packages.mjs";
import { serve } from "./server.mjs";

/** @typedef {import("../www/node_modules/@playwright/test/index.js").Page} Page */

/**
 * Loads Playwright on demand, because a benchmark that uses no browser runs without it installed.
 * @returns {typeof import("../www/node_modules/@playwright/test/index.js")}
 */
export function playwright() {
  return requirePackage("@playwright/test");
}

/**
 * Serves a folder on loopback, and gives `use` an empty page of 1920 × 1080 and the folder's address.
 * @template T
 * @param {string} folder
 * @param {(page: Page, url: string) => Promise<T>} use
 * @param {{executablePath?: string, pixelRatio?: number}} options
 */
export async function inChromium(folder, use, { executablePath = process.env.CHROMIUM, pixelRatio = 1 } = {}) {
  const browser = await playwright().chromium.launch({ executablePath });
  const server = await serve(folder, 0);
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, deviceScaleFactor: pixelRatio });
    return await use(page, server.url);
  } finally {
    server.close();
    await browser.close();
  }
}

// How a tab comes to hear of a new release.

import { expect } from "@playwright/test";

export const NEWS = "A new release is ready";

export const comeBack = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

/** The browser folds a check for a release into one that is under way, so the user may have to come back again. */
export async function hearsOfRelease(page) {
  await expect(async () => {
    await comeBack(page);
    await expect(page.locator("#toast")).toContainText(NEWS, { timeout: 2000 });
  }).toPass();
}

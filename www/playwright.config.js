import { defineConfig } from "@playwright/test";

export default defineConfig({
  // The specs are inside www/, because Node.js looks for @playwright/test only in the folders above a file.
  testDir: "tests",
  outputDir: "../target/playwright",
  globalSetup: "../scripts/serve-for-tests.mjs",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only the second time is listed as flaky, and should be mended.
  retries: process.env.CI ? 1 : 0,
  workers: 2,
  // Tests wait for conditions and time nothing, so only a test that fails takes this long.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: process.env.GLIDERPORT_URL,
    launchOptions: { executablePath: process.env.CHROMIUM },
    screenshot: "only-on-failure",
    serviceWorkers: "block",
  },
  projects: [
    { name: "wide", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      use: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true },
    },
  ],
});

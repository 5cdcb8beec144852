import { defineConfig } from "@playwright/test";

export default defineConfig({
  // The specs are inside www/, because Node.js looks for @playwright/test only in the folders above a file.
  testDir: "tests",
  testIgnore: process.env.GLIDERPORT_RELEASED_SITE ? [] : "**/tests/released/**",
  outputDir: "../target/playwright",
  globalSetup: "../scripts/serve-for-tests.mjs",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // Tests wait for conditions and time nothing, so only a test that fails takes this long, in milliseconds.
  timeout: 180_000,
  expect: { timeout: 60_000 },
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
      // The tag is ALSO_ON_PHONE in tests/life.js.
      grep: /@phone/,
      use: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true },
    },
  ],
});

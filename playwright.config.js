import { CHROMIUM_FLAGS, findChromium } from "./scripts/browsers.js";

/** @type {import("@playwright/test").PlaywrightTestConfig} */
export default {
  testDir: "tests/browser",
  globalSetup: "./tests/browser/setup.js",
  // WebGL in software soon takes every core that there is.
  workers: 2,
  // These only end a test that is stuck. On a slow machine one frame in software can take seconds.
  timeout: 360_000,
  expect: { timeout: 45_000 },
  forbidOnly: true,
  // A test that passes only at its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1100, height: 760 },
    // Each test would store the whole site. Those of offline use allow it.
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  },
};

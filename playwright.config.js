import { CHROMIUM_FLAGS, findChromium } from "./scripts/browsers.js";

/** @type {import("@playwright/test").PlaywrightTestConfig} */
export default {
  testDir: "tests/browser",
  globalSetup: "./tests/browser/setup.js",
  // WebGL in software soon takes every core that there is.
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1100, height: 760 },
    // Each test would store the whole site. Those of offline use allow it.
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS },
  },
};

// Finds the browsers that the tests drive.

import { which } from "./shell.js";

/** An installed Chrome or Chromium; the headless shell opens a page soonest. Without one, Playwright's own is used. */
export function findChromium() {
  const names = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
  ];
  const elsewhere = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome",
  ];
  return process.env.FLURRY_CHROMIUM || which([...names, ...elsewhere]);
}

export function findFirefox() {
  const elsewhere = [
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:/Program Files/Mozilla Firefox/firefox",
  ];
  return process.env.FLURRY_FIREFOX || which(["firefox-esr", "firefox", ...elsewhere]);
}

export const CHROMIUM_FLAGS = ["--enable-unsafe-swiftshader", "--disable-quic"];

/** WebGPU in software, for a machine with no graphics card. */
export const SOFTWARE_WEBGPU_FLAGS = [
  ...CHROMIUM_FLAGS,
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

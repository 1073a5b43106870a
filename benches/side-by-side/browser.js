// The built page in Chromium, with a stopwatch on the core's step and on WebGL.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { CHROMIUM_FLAGS, findChromium } from "../../scripts/browsers.js";

/** @typedef {{ step: number, upload: number, frames: number }} Spent Milliseconds, and a count of frames. */

/** Runs in the page. It stands in for a fast GPU: all agents are handed to WebGL, which then draws none. */
function instrument() {
  const spent = { step: 0, upload: 0, frames: 0 };
  Object.assign(window, { spent });
  /** @param {"step" | "upload"} account @param {Function} call */
  const timed = (account, call) =>
    /** @this {unknown} @param {unknown[]} given */
    function (...given) {
      const began = performance.now();
      const result = call.apply(this, given);
      spent[account] += performance.now() - began;
      return result;
    };
  const instance = WebAssembly.Instance.prototype;
  const exportsOf = Object.getOwnPropertyDescriptor(instance, "exports")?.get;
  Object.defineProperty(instance, "exports", {
    get() {
      const own = exportsOf?.call(this);
      return { ...own, playground_advance: timed("step", own.playground_advance) };
    },
  });
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension } = gl;
  Object.assign(gl, {
    drawElementsInstanced() {},
    bufferSubData: timed("upload", gl.bufferSubData),
    /** @param {string} name */
    getExtension(name) {
      return name === "WEBGL_debug_renderer_info" ? null : Reflect.apply(getExtension, this, [name]);
    },
  });
  const request = requestAnimationFrame;
  let last = 0;
  window.requestAnimationFrame = (job) =>
    request((time) => {
      spent.frames += Number(time !== last);
      last = time;
      job(time);
    });
}

/** @template T @param {string} link @param {(page: import("@playwright/test").Page) => Promise<T>} job */
export async function inPage(link, job) {
  const outDir = mkdtempSync(join(tmpdir(), "flurry-bench-"));
  await build({ logLevel: "silent", build: { outDir } });
  const server = await preview({
    logLevel: "silent",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 900, height: 700 }, serviceWorkers: "block" });
    await page.addInitScript(instrument);
    await page.goto(`${server.resolvedUrls?.local[0]}#${link}`);
    await page.evaluate(() => window.flurry.ready);
    // With no GPU, the page's thread would wait for each WebGL frame and copy its pixels.
    await page.addStyleTag({ content: ".picture canvas.agents { display: none }" });
    return await job(page);
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}

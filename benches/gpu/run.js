// `node benches/gpu/run.js [--software] [--count N] [--steps N] [--rounds N]`, after `npm run build`: Reynolds's rules
// as the emitted shader, beside one written by hand and beside the processor. See docs/graphics-card.md.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { findChromium, SOFTWARE_WEBGPU_FLAGS } from "../../scripts/browsers.js";
import { fail, root } from "../../scripts/shell.js";

const NUMBER = /** @type {const} */ ({ type: "string" });
const { values } = parseArgs({
  options: { software: { type: "boolean" }, count: NUMBER, steps: NUMBER, rounds: NUMBER },
});
const { software, count = software ? 1e5 : 1e6, steps = software ? 10 : 100, rounds = 5 } = values;

const outDir = mkdtempSync(join(tmpdir(), "flurry-bench-"));
/** @type {import("vite").InlineConfig} */
const config = { configFile: false, root: join(root, "benches/gpu"), logLevel: "error", build: { outDir } };
await build(config);
const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
// Without a window, Chromium may not use the graphics card.
const browser = await chromium.launch({
  executablePath: findChromium(),
  headless: software === true,
  args: software ? SOFTWARE_WEBGPU_FLAGS : ["--enable-unsafe-webgpu"],
});
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls?.local[0]}`);
const sizes = { count: Number(count), steps: Number(steps), rounds: Number(rounds) };
const found = await page
  .evaluate((sizes) => window.compare(sizes), sizes)
  .catch((error) => `${error.message}`);
await browser.close();
await server.close();
rmSync(outDir, { recursive: true });
if (typeof found === "string") fail(found);
else if (found.differing > 0.001)
  fail(`The two shaders disagree on a share of ${found.differing} of the birds.`);
else {
  const { adapter, emitted, byHand, alone, cpu } = found;
  console.log(`\n${adapter}, ${count} birds in 2D. Times are medians of one step, in ms.\n`);
  console.log("| the step | time | over the hand-written |\n|---|--:|--:|");
  for (const [name, time] of Object.entries({
    "emitted shader": emitted,
    "hand-written shader": byHand,
    "the sort and the move alone, which both include": alone,
    "processor, one thread": cpu,
  }))
    console.log(`| ${name} | ${time.toPrecision(3)} | ${(time / byHand).toFixed(2)} |`);
}

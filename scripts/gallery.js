// `node scripts/gallery.js [WORD...]`: makes the gallery's pictures in www/gallery, from the site in dist/.
// Each scene's first preset also gives the still picture that shows while the page loads.
// Words choose presets by name, as in `crowd` or `flock-hunt`.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { initSync, Playground } from "../www/pkg/flurry.js";
import { CHROMIUM_FLAGS, findChromium } from "./browsers.js";
import { root } from "./shell.js";

const FOLDER = join(root, "www/gallery");
const [WIDTH, HEIGHT] = [320, 200];
const QUALITY = 0.7;
/** Simulated seconds until each scene, or a preset, shows its character. @type {Record<string, number>} */
const SECONDS = { flock: 8, crowd: 8, snow: 3, errands: 120, fire: 26, wheelchairs: 14, starlings: 2.3 };

initSync({ module: readFileSync(join(root, "www/pkg/flurry.wasm")) });
const { scenes } = new Playground("count=1").describe();
const all = scenes.flatMap(({ name: scene, presets }) =>
  presets.map((preset, index) => ({ scene, preset, file: `${scene}-${preset}.webp`, isFirst: index === 0 })),
);
for (const file of readdirSync(FOLDER)) if (!all.some((own) => own.file === file)) rmSync(join(FOLDER, file));

const words = process.argv.slice(2);
const server = await preview({ logLevel: "warn", preview: { host: "127.0.0.1", port: 0 } });
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
const viewport = { width: 2 * WIDTH, height: 2 * HEIGHT };
const page = await browser.newPage({ viewport, serviceWorkers: "block", colorScheme: "light" });
await page.goto(`${server.resolvedUrls?.local[0]}#count=1&paused=1`);
await page.addStyleTag({
  content: ".key, .readings, .notices, .view > :not(:first-child) { display: none !important }",
});

/** @param {Buffer} shot @param {number} width */
async function toWebp(shot, width) {
  const webp = await page.evaluate(
    async ({ png, width, quality }) => {
      const blob = await (await fetch(`data:image/png;base64,${png}`)).blob();
      const bitmap = await createImageBitmap(blob, { resizeWidth: width, resizeQuality: "high" });
      const canvas = Object.assign(document.createElement("canvas"), { width, height: bitmap.height });
      canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
      return canvas.toDataURL("image/webp", quality).split(",")[1];
    },
    { png: shot.toString("base64"), width, quality: QUALITY },
  );
  return Buffer.from(webp, "base64");
}

for (const { scene, preset, file, isFirst } of all) {
  if (words.length > 0 && !words.some((word) => file.includes(word))) continue;
  const link = `scene=${scene}&preset=${preset}&seed=1&paused=1&ui=figure`;
  const core = new Playground(link, true);
  const steps = Math.round((SECONDS[preset] ?? SECONDS[scene]) / core.describe().timeStep);
  core.free();
  await page.evaluate(
    async ({ link, steps }) => {
      const { flurry } = window;
      await flurry.ready;
      flurry.open(link);
      // The last steps are drawn one by one, which leaves trails and lets a following camera settle.
      await flurry.step(steps - 12);
      for (let frame = 0; frame < 4; frame++)
        await flurry.step(3).then(() => new Promise(requestAnimationFrame));
    },
    { link, steps },
  );
  const shot = await page.screenshot();
  writeFileSync(join(FOLDER, file), await toWebp(shot, WIDTH));
  if (isFirst) writeFileSync(join(root, `www/stills/${scene}.webp`), await toWebp(shot, viewport.width));
  console.log(file);
}
await browser.close();
await server.close();

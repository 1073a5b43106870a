// What shows before the core is ready, and where it never will be.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/shell.js";
import { button, drop, expect, open, test } from "./page.js";

const site = () => process.env.FLURRY_SITE;

test("the first view is a still picture of the scene, and its download does not grow unseen", async ({
  page,
}) => {
  const asked = new Set();
  page.on("request", (request) => asked.add(request.url().replace(site(), "")));
  let release;
  const held = new Promise((done) => {
    release = done;
  });
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  // In French, which fetches more than English does.
  await page.goto(`${site()}#scene=crowd&seed=1&count=50&paused=1&lang=fr`, { waitUntil: "commit" });
  await expect(page.getByRole("progressbar", { name: "Chargement de Flurry" })).toBeVisible();
  await expect(page.locator("#still")).toHaveCSS("background-image", /crowd.*webp|data:image\/webp/);
  release();
  await expect(page.locator("#still")).toHaveCount(0);
  await expect(page.locator(".picture")).toBeVisible();

  const files = [...asked].filter((path) => !/^(blob|data):/.test(path));
  const sizes = files.map((path) => gzipSync(readFileSync(join(root, "dist", path || "index.html"))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The first view takes ${total} bytes with gzip.`);
  // A little above its size today, which docs/benchmarks.md explains.
  expect(total).toBeLessThan(1_950_000);
});

const OBSTACLES = {
  "Flurry needs WebAssembly": (page) => page.addInitScript(() => delete globalThis.WebAssembly),
  "Firefox 121": (page) => page.addInitScript(() => Object.assign(CSS, { supports: () => false })),
  "needs a newer browser": (page) => page.route("**/*.wasm", (route) => route.fulfill({ body: "no SIMD" })),
  "could not be loaded": (page) => page.route("**/*.wasm", (route) => route.abort()),
  "Check the connection": (page) => page.route("**/assets/index-*.js", (route) => route.abort()),
};

for (const [reason, obstruct] of Object.entries(OBSTACLES)) {
  test(`a page that cannot start says so: ${reason}`, async ({ context }) => {
    const page = await context.newPage();
    await obstruct(page);
    await page.goto(`${site()}#count=1&paused=1`);
    await expect(page.locator("#still").getByRole("alert")).toContainText(reason);
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    await expect(page.locator(".picture")).toHaveCount(0);
  });
}

test("a frame that blocks modules says so", async ({ context }) => {
  const page = await context.newPage();
  // The test's server allows any origin, and a school's does not.
  await page.route("**/assets/*.js", async (route) =>
    route.fulfill({ response: await route.fetch(), headers: { "Access-Control-Allow-Origin": site() } }),
  );
  await page.goto(`${site()}flurry-scene.js`);
  await page.setContent(`<iframe sandbox="allow-scripts" src="${site()}#count=1"></iframe>`);
  await expect(page.frameLocator("iframe").getByRole("alert")).toContainText("allow-same-origin");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a chat program finds a title and a picture without running anything", async ({ request }) => {
  const html = await (await request.get(site())).text();
  expect(html).toContain('property="og:title"');
  const picture = await request.get(new URL(/"og:image" content="([^"]+)"/.exec(html)[1], site()).href);
  expect(picture.headers()["content-type"]).toBe("image/jpeg");
});

test("after a redeploy an open tab still reads files, and offers a reload for what is gone", async ({
  page,
}) => {
  await open(page, "scene=crowd&count=5&paused=1");
  await page.route("**/assets/*", (route) => route.fulfill({ status: 404 }));
  await drop(page, { name: "steps.obj", bytes: readFileSync(join(root, "tests/fixtures/steps.obj")) });
  await expect(page.getByText("Walking on steps.obj")).toBeVisible();
  await page.evaluate(() => flurry.open("count=5&paused=1&lab=sweep"));
  await expect(page.getByRole("alert")).toContainText("updated");
  await page.unrouteAll();
  await button(page, "Reload").click();
  await expect(button(page, "Start")).toBeVisible();
  // The browser reports the failed requests.
  page.errors.length = 0;
});

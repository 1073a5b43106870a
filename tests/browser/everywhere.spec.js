// On a slow network, with none, from a USB stick, and after an update.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/shell.js";
import { button, drawn, drop, expect, expectGalleryPicture, hashAfter, native, open, test } from "./page.js";

const DIST = join(root, "dist");
const CLASSIC = "scene=flock&preset=classic&seed=7&paused=1";
const MODEL = { name: "steps.obj", bytes: readFileSync(join(root, "tests/fixtures/steps.obj")) };

/** Holds the whole core back, as a slow network would. Gives the function that lets it through. */
async function holdWholeCore(page) {
  let release;
  const held = new Promise((done) => {
    release = done;
  });
  await page.route("**/flurry-whole-*.wasm", (route) => held.then(() => route.continue()));
  return release;
}

for (const [scene, other] of [
  ["flock", "snow"],
  ["crowd", "flock"],
  ["snow", "crowd"],
]) {
  test(`the ${scene}'s first view is under 600 kB, and its run goes on in the whole core`, async ({
    page,
  }) => {
    const release = await holdWholeCore(page);
    const asked = [];
    page.on("request", (request) => asked.push(request.url().replace(process.env.FLURRY_SITE, "")));
    // In French, which fetches more than English does.
    const link = `scene=${scene}&seed=1&count=50&paused=1&lang=fr`;
    await Promise.all([page.waitForRequest(/flurry-whole/), page.goto(`${process.env.FLURRY_SITE}#${link}`)]);
    await expect(page.locator(".plot canvas").first()).toBeVisible();
    const first = new Set(
      asked.slice(
        0,
        asked.findIndex((path) => path.includes("flurry-whole")),
      ),
    );
    const sizes = [...first].map((path) => gzipSync(readFileSync(join(DIST, path || "index.html"))).length);
    const total = sizes.reduce((sum, size) => sum + size);
    console.log(`${scene}: ${total} bytes with gzip`);
    expect(total).toBeLessThan(600_000);

    await expect(page.getByRole("progressbar")).toHaveCount(0);
    for (const step of [1, 2]) {
      await page.keyboard.press(".");
      await expect(page.locator(".status")).toContainText(` ${step} ·`);
    }
    release();
    expect(await hashAfter(page, 18)).toBe(native(link, 20).hash);
    const next = `scene=${other}&seed=1&count=5&paused=1`;
    await page.evaluate((link) => flurry.open(link), next);
    expect(await hashAfter(page, 2)).toBe(native(next, 2).hash);
  });
}

test("a lean core lacks nothing that its scene's presets use", async () => {
  const load = async (name) => {
    const glue = await import(`${pathToFileURL(join(root, "www/pkg/flurry.js"))}?${name}`);
    glue.initSync({ module: readFileSync(join(root, `www/pkg/flurry-${name}.wasm`)) });
    return glue.Playground;
  };
  const play = (Playground, link) => {
    const core = new Playground(link);
    core.keepSnapshot();
    core.advance(2, 1e12);
    core.seek(0);
    core.advance(3, 1e12);
    const { metrics, stage } = core.describe();
    const outcome = [
      stage,
      core.hash(),
      core.finished,
      core.measure(
        metrics.map(({ name }) => name),
        1e7,
      ),
    ];
    core.free();
    return outcome;
  };
  const Whole = await load("whole");
  for (const { name, presets } of new Whole("count=1").describe().scenes) {
    const Lean = await load(`only-${name}`);
    for (const link of presets.map((preset) => `scene=${name}&preset=${preset}&seed=1&count=20`))
      expect(play(Lean, link), link).toEqual(play(Whole, link));
  }
});

test("a scene that has not come yet opens when it does", async ({ page }) => {
  const release = await holdWholeCore(page);
  await page.goto(`${process.env.FLURRY_SITE}#${CLASSIC}`);
  await button(page, "Crowd").click();
  await expect(page.getByRole("progressbar", { name: "Loading" })).toBeVisible();
  release();
  await expect(page).toHaveURL(/scene=crowd/);
});

test("the single file works from file://, workers and files included, and asks for nothing", async ({
  page,
}, info) => {
  const path = info.outputPath("my stick", "flurry.html");
  cpSync(join(DIST, "flurry.html"), path);
  const [asked, workers] = [[], []];
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || asked.push(request.url()));
  page.on("worker", (worker) => workers.push(worker));
  const link = "scene=crowd&preset=storeys&count=20&seed=1&paused=1";
  await page.goto(`${pathToFileURL(path)}#${link}`);
  expect(await hashAfter(page, 20)).toBe(native(link, 20).hash);
  expect(workers.length).toBe(1);
  await drop(page, MODEL);
  await expect(page.getByText("Walking on steps.obj")).toBeVisible();
  for (const [name, role] of [
    ["Lessons", "region"],
    ["Lab", "region"],
    ["Gallery", "region"],
    ["Share…", "dialog"],
  ]) {
    await button(page, name).click();
    const part = page.getByRole(role, { name: name.replace("…", "") }).first();
    await expect(part.locator(".content, .sheet").locator("button, a").first()).toBeVisible();
  }
  expect(asked).toEqual([`${pathToFileURL(path)}`]);
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  /** Serves a copy of the site, which a test may change or take down. */
  async function host(folder) {
    cpSync(DIST, folder, { recursive: true });
    const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };
    const server = createServer((request, response) => {
      const path = request.url.replace(/^\/school\/|\?.*/g, "") || "index.html";
      try {
        const body = readFileSync(join(folder, path));
        const type = TYPES[path.split(".").at(-1)] ?? "application/octet-stream";
        response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
      } catch {
        response.writeHead(404).end();
      }
    });
    await new Promise((done) => server.listen(0, "127.0.0.1", done));
    const close = () => server.close().closeAllConnections();
    return { site: `http://127.0.0.1:${server.address().port}/school/`, close };
  }

  async function visit(page, site) {
    await open(page, `${site}#${CLASSIC}`);
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  }

  test("after one visit everything works with the server gone", async ({ page }, info) => {
    const { site, close } = await host(info.outputPath("site"));
    await visit(page, site);
    close();
    const link = "scene=crowd&preset=storeys&count=20&seed=1&paused=1";
    await open(page, `${site}?utm_source=mail#${link}`);
    expect(await hashAfter(page, 20)).toBe(native(link, 20).hash);
    await drop(page, MODEL);
    await expect(page.getByText("Walking on steps.obj")).toBeVisible();
    await button(page, "Gallery").click();
    await expectGalleryPicture(page);
    await button(page, "Keys and help").click();
    await expect(page.getByText("works with no network")).toBeVisible();
  });

  test("an update is taken whole or not at all, and an open tab keeps its own files", async ({
    page,
  }, info) => {
    const folder = info.outputPath("site");
    const { site, close } = await host(folder);
    await visit(page, site);
    const edit = (path, change) =>
      writeFileSync(join(folder, path), change(readFileSync(join(DIST, path), "utf8")));
    const worker = readFileSync(join(DIST, "sw.js"), "utf8");
    const [help, save] = ["Help", "Save"].map(
      (name) => new RegExp(`assets/${name}-[^"]+\\.js`).exec(worker)[0],
    );
    const update = () =>
      page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (!["activated", "redundant"].includes(installing.state))
          await new Promise((done) => installing.addEventListener("statechange", done));
        return installing.state;
      });
    // The new version has another page, and no longer the old help's file. One file is only half uploaded.
    edit("index.html", (text) => text.replace("<body>", '<body id="new">'));
    edit("sw.js", (text) =>
      text.replace('"version":"', '"version":"new').replace(new RegExp(`"${help}":"[^"]+",`), ""),
    );
    edit(help, () => "gone");
    edit(save, (text) => text.slice(0, 100));
    expect(await update()).toBe("redundant");
    await visit(page, site);
    await expect(page.locator("#new")).toHaveCount(0);

    edit(save, (text) => text);
    expect(await update()).toBe("activated");
    close();
    await button(page, "Keys and help").click();
    await expect(page.getByText("Play or pause")).toBeVisible();
    await page.reload();
    await drawn(page);
    await expect(page.locator("#new .picture")).toBeVisible();
  });
});

// On a slow network, with none, from a USB stick, and after an update.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/shell.js";
import { button, drawn, drop, expect, expectGalleryPicture, hashAfter, native, open, test } from "./page.js";

const DIST = join(root, "dist");
const CLASSIC = "scene=flock&preset=classic&seed=7&paused=1";
const MODEL = { name: "steps.obj", bytes: readFileSync(join(root, "tests/fixtures/steps.obj")) };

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
    await button(page, "Download as one file").click();
    await expect(page.getByRole("alert")).toContainText("Connect to the network");
    // The browser reports the failed request.
    page.errors.length = 0;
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

// What the browser tests share.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import jsQR from "jsqr";
import { root } from "../../scripts/shell.js";

export { expect };

/** Any error in the page fails the test, a shader that does not compile included. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.errors = errors;
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Loads the page afresh on a link's pairs, or on a whole address. */
export async function open(page, link = "") {
  await page.goto("about:blank");
  await page.goto(link.startsWith("http") ? link : `${process.env.FLURRY_SITE}#${link}`);
  await page.evaluate(() => flurry.ready);
  await drawn(page);
}

/** Shows a page of another origin, whose policy allows little. */
export async function visit(page, body) {
  const site = new URL(process.env.FLURRY_SITE).origin;
  const policy = `default-src 'self'; script-src ${site}; frame-src ${site}`;
  const host = createServer((_, response) => {
    response.writeHead(200, { "Content-Type": "text/html", "Content-Security-Policy": policy });
    response.end(`<!doctype html><title>A blog</title>${body}`);
  });
  await new Promise((listening) => host.listen(0, "127.0.0.1", listening));
  page.on("close", () => host.close());
  await page.goto(`http://127.0.0.1:${host.address().port}/`);
}

/** WebGL in software takes most of a test's time, so one that is not about the picture does without. */
export function withoutWebGl(page) {
  return page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** Presses a button of the top bar, which a narrow page keeps in its menu. */
export async function fromMenu(page, name) {
  const menu = page.locator(".topbar > [aria-expanded=false]");
  if (await menu.isVisible()) await menu.click();
  await button(page, name).click();
}

/** `name` is the preset's name in a link. */
export async function choosePreset(page, name) {
  const tile = page.locator(`[data-preset=${name}]`);
  if (!(await tile.isVisible())) await page.locator(".picker").click();
  await tile.click();
}

export async function takeTool(page, name) {
  const tool = button(page.getByRole("toolbar"), name);
  if (!(await tool.isVisible())) await page.locator(".tools .unfold").click();
  await tool.click();
}

/** Sets the language or the theme. */
export async function setOption(page, label, value) {
  const choice = page.getByRole("combobox", { name: label });
  if (!(await choice.isVisible())) await fromMenu(page, "Options");
  await choice.selectOption(value);
  await page.keyboard.press("Escape");
}

/** The name and the bytes of the file that `action` has the page save. */
export async function saved(page, action) {
  const [file] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** What a QR code on the screen says. */
export async function scanned(page, code) {
  const shot = (await code.screenshot()).toString("base64");
  const [pixels, width, height] = await page.evaluate(async (shot) => {
    const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
    const scale = Math.min(1, 400 / bitmap.height);
    const size = [bitmap.width, bitmap.height].map((side) => Math.round(side * scale));
    const context = new OffscreenCanvas(...size).getContext("2d");
    context.drawImage(bitmap, 0, 0, ...size);
    return [context.getImageData(0, 0, ...size).data, ...size];
  }, shot);
  return jsQR(pixels, width, height)?.data;
}

/** Waits until the picture shows the present state. */
export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export function hashAfter(page, steps) {
  return page.evaluate((steps) => flurry.step(steps).then(flurry.hash), steps);
}

/** What `flurry run --json` prints. */
export function native(link, steps, ...flags) {
  return JSON.parse(
    execFileSync(process.env.FLURRY_BINARY, ["run", link, "--steps", `${steps}`, "--json", ...flags]),
  );
}

/** A public data file. Without FLURRY_DATA or the default folder, the test is skipped. */
export function data(name) {
  const folder = process.env.FLURRY_DATA ?? join(root, "..", "shared", "data");
  test.skip(!process.env.FLURRY_DATA && !existsSync(folder), "FLURRY_DATA is not set");
  return join(folder, name);
}

/** Drops files, each `{ name, bytes }`, on the page. */
export async function drop(page, ...files) {
  const encoded = files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files)
      transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, encoded);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** The pixel at shares of the picture's width and height. */
export async function spot(page, across, down) {
  const box = await page.locator(".picture").boundingBox();
  return [box.x + box.width * across, box.y + box.height * down];
}

/** The pixels in a unit of a flat world that is `side` units square, and the pixel of its middle. */
export async function framing(page, side) {
  const box = await page.locator(".picture").boundingBox();
  const scale = (Math.min(box.width, box.height) - 28) / side;
  return { scale, middle: [box.x + box.width / 2, box.y + box.height / 2] };
}

/** The picture as the user sees it, without what floats over it. `hide` selects layers to leave out. */
export async function picture(page, hide = ".nothing") {
  await drawn(page);
  return page
    .locator(".picture")
    .screenshot({ style: `.view > :not(:first-child), .notices, ${hide} { visibility: hidden !important }` });
}

/** The places, as `[x, y]`, where two screenshots clearly differ. */
export function differences(page, first, second) {
  return page.evaluate(
    async (shots) => {
      const [a, b] = await Promise.all(
        shots.map(async (shot) => {
          const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
          const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
          context.drawImage(bitmap, 0, 0);
          return context.getImageData(0, 0, bitmap.width, bitmap.height);
        }),
      );
      const places = [];
      for (let i = 0; i < a.data.length; i += 4) {
        const change = [0, 1, 2].reduce((sum, c) => sum + Math.abs(a.data[i + c] - b.data[i + c]), 0);
        if (change > 60 && places.length < 20_000)
          places.push([(i / 4) % a.width, Math.floor(i / 4 / a.width)]);
      }
      return places;
    },
    [first, second].map((shot) => shot.toString("base64")),
  );
}

/** Waits until the gallery's first picture has loaded. */
export function expectGalleryPicture(page) {
  const image = page.locator(".gallery img").first();
  return expect.poll(() => image.evaluate((img) => img.naturalWidth)).toBe(320);
}

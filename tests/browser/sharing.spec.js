// A teacher's link, the exports, the user's own presets, the gallery, and rewind.

import { readdirSync, readFileSync } from "node:fs";
import jsQR from "jsqr";
import {
  button,
  differences,
  expect,
  expectGalleryPicture,
  fromMenu,
  hashAfter,
  native,
  open,
  picture,
  saved,
  setOption,
  test,
} from "./page.js";

const CLASSIC = "scene=flock&preset=classic&seed=7&paused=1";
const MARKUP = `<img src=x onerror=alert(1)> "A & B"`;
const PRESETS = readFileSync(new URL("../fixtures/presets-v1.json", import.meta.url), "utf8");
const slider = (page, name) => page.getByRole("slider", { name, exact: true });
const linkShown = (page) => page.getByRole("textbox", { name: "Link" }).inputValue();

test("a teacher's link has their words as text, only their controls, and their locks", async ({ page }) => {
  await open(page, CLASSIC.replace("paused=1", "count=30"));
  await button(page, "Share…").click();
  await page.getByText("For a class").click();
  await page.getByRole("textbox", { name: "Title" }).fill(MARKUP);
  await page.getByRole("textbox", { name: "Task" }).fill("Why?\nÉcris-le.");
  for (const name of ["Start paused", "Show only the controls", "Lock Noise", "Lock Tools"])
    await page.getByRole("checkbox", { name }).first().check();
  for (const name of ["Birds", "Separation", "Alignment", "Vision angle"])
    await page.getByRole("checkbox", { name: `Show ${name}`, exact: true }).uncheck();
  const link = await linkShown(page);
  expect(page.url()).not.toContain("locked");

  await open(page, link.replaceAll("&", "&amp;"));
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByRole("region", { name: "Your task" })).toHaveText(`${MARKUP}Why?\nÉcris-le.`);
  await expect(page.locator(".task img")).toHaveCount(0);
  await expect(page).toHaveTitle(`${MARKUP} · Flurry`);
  await expect(page.locator(".panel").getByRole("slider")).toHaveCount(2);
  await expect(slider(page, "Cohesion")).toBeEnabled();
  await expect(slider(page, "Noise")).toBeDisabled();
  for (const name of ["Snow", "Classic", "Gallery"])
    await expect(page.getByRole("button", { name })).toHaveCount(0);
  await expect(page.getByRole("toolbar")).toHaveCount(0);
  expect(await page.evaluate(() => [flurry.set("noise", 3).length, flurry.get("noise")])).toEqual([1, 0.2]);
  expect(await hashAfter(page, 20)).toBe(native(`${CLASSIC}&count=30`, 20).hash);
});

test("the QR code scans as the link, and a link too long for one says so", async ({ page }) => {
  await open(page, CLASSIC);
  await button(page, "Share…").click();
  const link = await linkShown(page);
  await button(page, "QR code").click();
  const shot = (await page.screenshot()).toString("base64");
  const pixels = await page.evaluate(async (shot) => {
    const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
    const context = new OffscreenCanvas(275, 190).getContext("2d");
    context.drawImage(bitmap, 0, 0, 275, 190);
    return context.getImageData(0, 0, 275, 190).data;
  }, shot);
  expect(jsQR(pixels, 275, 190).data).toBe(link);
  await page.keyboard.press("Escape");

  await page.getByText("For a class").click();
  const unpackable = Array.from({ length: 900 }, (_, index) => (index ** 3 % 9973).toString(36)).join(" ");
  await page.getByRole("textbox", { name: "Task" }).fill(unpackable);
  await expect(page.getByText("Some mail programs break links")).toBeVisible();
  await expect(page.getByText("too long for a QR code")).toBeVisible();
  await expect(button(page, "QR code")).toBeDisabled();
});

test("the code for a course site shows the run there, with storage blocked", async ({ page }) => {
  await open(page, `${CLASSIC}&title=${encodeURIComponent(MARKUP)}`);
  await button(page, "Share…").click();
  await button(page, "For a course site").click();
  const code = await page.getByRole("textbox", { name: "Code" }).inputValue();
  // Without an origin of its own, a frame has no storage, no service worker and no history.
  const site = `${process.env.FLURRY_SITE}course.html`;
  await page.route("**/assets/*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "access-control-allow-origin": "*" } });
  });
  await page.route(site, (route) =>
    route.fulfill({
      contentType: "text/html",
      body: code.replace("<iframe", '<iframe sandbox="allow-scripts allow-forms"'),
    }),
  );
  await page.goto(site);
  await expect(page.locator("iframe")).toHaveAttribute("title", MARKUP);
  const frame = page.frames()[1];
  await expect(frame.evaluate(() => localStorage)).rejects.toThrow(/denied|sandboxed/);
  expect(await hashAfter(frame, 20)).toBe(native(CLASSIC, 20).hash);
  await fromMenu(frame, "Save…");
  await frame.getByLabel("A name for").fill("Mine");
  await button(frame, "Save preset").click();
  await expect(frame.getByText("would not store this")).toBeVisible();
  await expect(button(frame.getByRole("dialog"), "Mine")).toBeVisible();
});

test("a link's theme wins over the stored one, and leaves it stored", async ({ page }) => {
  await open(page, CLASSIC);
  await setOption(page, "Theme", "Dark");
  for (const [link, theme] of [
    [`${CLASSIC}&theme=projector`, "projector"],
    [CLASSIC, "dark"],
  ]) {
    await open(page, link);
    await expect(page.locator("html")).toHaveAttribute("data-theme", theme);
  }
});

test("own presets outlast a reload, and go from one device to another", async ({ page }) => {
  await open(page, `${CLASSIC}&cohesion=2.5`);
  await button(page, "Save…").click();
  await page.getByLabel("A name for").fill("Tight");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog");
  const give = (buffer) =>
    page.getByLabel("Import presets").setInputFiles({ name: "p.json", mimeType: "text/plain", buffer });
  for (const [content, words] of [
    [PRESETS, "Presets added: 2."],
    [PRESETS.slice(0, 90), "p.json could not be read"],
    [`\ufeff${PRESETS.replaceAll("\n", "\r\n")}`, "Presets added: 0."],
    [PRESETS.replace('"version": 1', '"version": 2'), "newer Flurry"],
    [Buffer.from(`\ufeff${PRESETS}`, "utf16le"), "Presets added: 0."],
    [PRESETS.replace('"link"', '"url"'), "Preset 1 in p.json lacks"],
    [Buffer.from(PRESETS, "latin1"), "Presets added: 0."],
    ["null", "not a file of Flurry presets"],
    [PRESETS.replace("count=40", "count=41"), "Presets added: 1."],
  ]) {
    await give(Buffer.from(content));
    await expect(dialog.getByRole("status")).toContainText(words);
  }
  await button(page, "Delete Tight").click();
  await button(dialog, "Undo").click();
  await expect(button(dialog, "Tight")).toBeVisible();
  const { bytes } = await saved(page, () => button(page, "Export presets").click());
  const names = JSON.parse(bytes).presets.map(({ name }) => name);
  expect(names).toEqual(["Nuée serrée", "<b>Light</b> snow", "Nuée serrée (2)", "Tight"]);

  await open(page, CLASSIC);
  await page.locator(".picker").click();
  await button(page, "Tight").click();
  await expect(slider(page, "Cohesion")).toHaveValue("2.5");
});

test("the picture, the metrics and a clip are saved", async ({ page }) => {
  await open(page, CLASSIC);
  await page.evaluate(() => flurry.step(30).then(() => flurry.step(30)));
  const shown = await picture(page);
  await button(page, "Save…").click();
  const png = await saved(page, () => page.getByRole("button", { name: "Picture" }).click());
  expect(png.name).toBe("flurry-flock-classic-7.png");
  expect((await differences(page, shown, png.bytes)).length).toBeLessThan(50);

  const csv = await saved(page, () => page.getByRole("button", { name: /^Measures/ }).click());
  const [names, ...rows] = `${csv.bytes}`.trim().split("\r\n");
  expect(names).toBe("step,time,polarity,area");
  for (const step of [0, 30, 60]) {
    const { polarity, area } = native(CLASSIC, step).metrics;
    expect(rows).toContain([step, step / 60, polarity, area].join());
  }

  await page.getByRole("button", { name: "Video clip" }).click();
  await expect(page.getByRole("button", { name: /Recording, [2-9]/ })).toBeVisible();
  await button(page, "Pause").click();
  const clip = await saved(page, () => page.getByRole("button", { name: "Stop and save" }).click());
  const [width, brightness] = await page.evaluate(async (bytes) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL(await (await fetch(`data:video/webm;base64,${bytes}`)).blob());
    await video.play();
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(video, 0, 0, 1, 1);
    return [video.videoWidth, context.getImageData(0, 0, 1, 1).data[0]];
  }, clip.bytes.toString("base64"));
  expect(Math.abs(width - (await page.locator(".picture").boundingBox()).width)).toBeLessThan(2);
  expect(brightness).toBeGreaterThan(100);
});

test("the gallery has every preset, holds the run meanwhile, and opens one", async ({ page }) => {
  await open(page, CLASSIC.replace("paused=1", "gallery=all"));
  // A Rust test sees to it that each preset has a golden run.
  const folder = new URL("../fixtures/", import.meta.url);
  const golden = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  const fixture = golden.map((name) => readFileSync(new URL(name, folder), "utf8")).join("");
  const presets = new Set(
    fixture.match(/scene=\w+&[^\n]*?preset=[\w-]+/g).map((link) => link.replace(/&.*&/, "")),
  );
  await expect(page.locator(".gallery li")).toHaveCount(presets.size);
  await expectGalleryPicture(page);
  expect(await page.evaluate(() => flurry.steps())).toBe(0);
  await page
    .locator(".gallery")
    .getByRole("button", { name: /^Bottleneck/ })
    .click();
  await expect(page).toHaveURL(/scene=crowd.*preset=bottleneck&seed=\d+$/);
  await expect.poll(() => page.evaluate(() => flurry.steps())).toBeGreaterThan(0);
});

test("rewind goes back to the same bits, and a change there makes a new run that replays", async ({
  page,
}) => {
  await open(page, CLASSIC);
  const early = await hashAfter(page, 100);
  await hashAfter(page, 50);
  await slider(page, "Noise").fill("3");
  const late = await hashAfter(page, 50);
  const scrub = async (step) => {
    await slider(page, "Rewind").fill(`${step}`);
    await expect(page.getByText(`step ${step} ·`)).toBeVisible();
    return page.evaluate(() => flurry.hash());
  };
  expect(await scrub(100)).toBe(early);
  await expect(slider(page, "Noise")).toHaveValue("0.2");
  expect(await scrub(200)).toBe(late);
  await expect(slider(page, "Noise")).toHaveValue("3");

  await scrub(100);
  await slider(page, "Cohesion").fill("4");
  await expect(slider(page, "Rewind")).toHaveAttribute("max", "100");
  const branched = await hashAfter(page, 100);
  expect(branched).not.toBe(late);
  await expect(slider(page, "Noise")).toHaveValue("0.2");
  expect(native(await page.evaluate(() => flurry.link("replay")), 200).hash).toBe(branched);
  await page.goBack();
  await expect(slider(page, "Cohesion")).toHaveValue("1");
  expect(await hashAfter(page, 100)).toBe(late);
});

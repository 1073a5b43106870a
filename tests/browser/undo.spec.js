// Nothing is lost: Undo, the Back button, and a reload.

import { readFileSync } from "node:fs";
import { button, choosePreset, drop, expect, hashAfter, open, saved, spot, takeTool, test } from "./page.js";

const CLASSIC = "scene=flock&preset=classic&seed=7&count=30&paused=1";
const MAP = { name: "room.map", bytes: `type octile\nheight 8\nwidth 8\nmap\n${"........\n".repeat(8)}` };

const state = (page) => page.evaluate(() => [flurry.steps(), flurry.hash(), flurry.link("replay")]);
const link = (page) => page.evaluate(() => flurry.link());
const undo = (page) => button(page, "Undo").click();

async function drawObstacle(page, across) {
  await takeTool(page, "Draw an obstacle");
  await page.mouse.click(...(await spot(page, across, 0.5)));
}

test("Undo and Back return to the very run that a preset, a file, a restart or a plan replaced", async ({
  page,
}) => {
  await open(page, CLASSIC);
  await hashAfter(page, 20);
  const undrawn = await link(page);
  await drawObstacle(page, 0.5);
  await page.evaluate(() => flurry.set("cohesion", 4));
  await hashAfter(page, 15);
  const mine = await state(page);
  for (const [replace, takeBack] of [
    [() => choosePreset(page, "one-mind"), undo],
    [() => choosePreset(page, "one-mind"), () => page.goBack()],
    [() => drop(page, MAP), undo],
    [() => button(page, "Restart").click(), undo],
    [
      () => page.evaluate(() => flurry.open("lesson=three-rules&step=2&count=5&paused=1")),
      () => page.goBack(),
    ],
  ]) {
    await replace();
    await expect.poll(() => state(page), `${replace}`).not.toEqual(mine);
    await takeBack(page);
    await expect.poll(() => state(page), `back from ${replace}`).toEqual(mine);
  }
  await undo(page);
  expect(await link(page)).toBe(`${undrawn}`.replace("&paused", "&cohesion=4&paused"));
  await expect(button(page, "Undo")).toHaveCount(0);

  await page.evaluate(() => flurry.open("scene=crowd&count=3&seed=1&paused=1"));
  await drop(page, MAP);
  await expect(page.getByText("Walking on room.map")).toBeVisible();
  await page.evaluate(() => flurry.act("place 0 target 2 2 0"));
  const marked = await link(page);
  const layout = (address) => new URLSearchParams(address).get("layout");
  for (const [name, value, keepsMarks] of [
    ["cell_size", 2, true],
    ["plan", "room", false],
  ]) {
    await page.evaluate((pair) => flurry.set(...pair), [name, value]);
    const changed = layout(await link(page));
    expect(changed).not.toBe(layout(marked));
    expect(changed !== null).toBe(keepsMarks);
    await undo(page);
    expect(await link(page)).toBe(marked);
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("after a rewind, Undo does not bring in an obstacle that was not there yet", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 30);
  await drawObstacle(page, 0.5);
  await hashAfter(page, 10);
  await takeTool(page, "Erase");
  await page.mouse.click(...(await spot(page, 0.5, 0.5)));
  expect(await link(page)).not.toContain("layout=");
  await page.evaluate(() => flurry.seek(10));
  await expect(button(page, "Undo")).toHaveCount(0);
  await page.keyboard.press("Control+z");
  expect(await link(page)).not.toContain("layout=");

  await page.evaluate(() => flurry.seek(40));
  await undo(page);
  expect(await link(page)).toContain("layout=");
});

test("a reload keeps an opened file, and the flock's Open button takes a run file", async ({ page }) => {
  await open(page, CLASSIC);
  const buffer = readFileSync(new URL("../fixtures/run-v1.flurry", import.meta.url));
  await page
    .locator(".topbar input[type=file]")
    .setInputFiles({ name: "a.flurry", mimeType: "text/plain", buffer });
  await expect(page).toHaveURL(/scene=crowd.*map=2269bf05b535bede/);
  const atStep20 = () =>
    page.evaluate(() =>
      flurry
        .step(0)
        .then(() => flurry.seek(0))
        .then(() => flurry.step(20))
        .then(flurry.hash),
    );
  const hash = await atStep20();
  await page.reload();
  await page.evaluate(() => flurry.ready);
  await expect(page.getByText("Walking on steps.obj")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await atStep20()).toBe(hash);
});

test("a reload keeps the lab's results, finished or not, and a double click on Start only starts", async ({
  page,
}) => {
  const csv = async () => `${(await saved(page, () => button(page, "Save CSV").click())).bytes}`;
  const progress = page.locator(".experiment [data-state]");
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  // Workers are sent nothing after their first few orders, so the sweep is caught half done on any machine.
  await page.addInitScript(() => {
    if (performance.getEntriesByType("navigation")[0]?.type === "reload") return;
    const { postMessage } = Worker.prototype;
    let orders = 0;
    Worker.prototype.postMessage = function (...order) {
      if (++orders <= 4) postMessage.apply(this, order);
    };
  });
  await open(page, `lab=sweep&lab_vary=alignment:0:1:6&lab_seeds=5&lab_steps=600&${CLASSIC}`);
  await button(page, "Start").dblclick({ delay: 60 });
  await expect(progress).toHaveAttribute("data-state", "running");
  await expect(progress).toContainText(/^3 of 30/);
  await page.reload();
  await expect(progress).toHaveAttribute("data-state", "stopped");
  const part = await csv();
  expect(part.trim().split("\n").length).toBeGreaterThan(1);

  await button(page, "Go on").click();
  await expect(progress).toHaveAttribute("data-state", "done", { timeout: 60_000 });
  const whole = await csv();
  expect([whole.startsWith(part), whole.trim().split("\n").length]).toEqual([true, 31]);
  await page.reload();
  await expect(progress).toHaveAttribute("data-state", "done");
  expect(await csv()).toBe(whole);
});

test("the address never holds half of a change, so a reload at any moment stays in the lesson", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { replaceState } = History.prototype;
    window.written = [];
    History.prototype.replaceState = function (...entry) {
      written.push(entry[2]);
      replaceState.apply(this, entry);
    };
  });
  await open(page, "lesson=three-rules&step=2");
  await expect(page).toHaveURL(/^(?=.*paused=1)(?=.*lesson=three-rules)/);
  const addresses = await page.evaluate(() => written);
  expect(addresses.filter((address) => !address.includes("lesson=three-rules"))).toEqual([]);
});

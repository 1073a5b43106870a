// A Moving AI map, dropped on the page.

import { readFileSync } from "node:fs";
import { data, drawn, drop, expect, hashAfter, native, open, picture, spot, test } from "./page.js";

const ROW = `${".".repeat(30)}\r\n`;
const SMALL = {
  name: "ROOM.MAP",
  bytes: `\ufefftype octile\r\nheight 3\r\nwidth 30\r\nmap\r\n${ROW.repeat(3)}`,
};

test("200 people cross den520d to a clicked target, and none passes through a wall", async ({ page }) => {
  const file = data("movingai/den520d.map");
  await open(page, "scene=crowd&count=200&crowd_cost=0&seed=1&paused=1");
  await drop(page, { name: "den520d.map", bytes: readFileSync(file) });
  await expect(page).toHaveURL(/plan=map/);
  await drawn(page);
  await page.mouse.click(...(await spot(page, 0.2, 0.72)));
  await expect(page).toHaveURL(/layout=/);

  const rows = readFileSync(file, "utf8").split(/\r?\n/).slice(4);
  // Thousands of frames in software would take minutes.
  const hiding = await page.addStyleTag({ content: "#app { display: none }" });
  const walk = await page.evaluate(async (rows) => {
    const places = () => [flurry.view("x"), flurry.view("y")];
    const [startX, startY] = places();
    let [faults, [lastX, lastY]] = [0, places()];
    while (flurry.metrics().remaining > 0 && flurry.steps() < 12_000) {
      await flurry.step(1);
      const [x, y] = places();
      // A step is far shorter than a cell is wide, so nobody can pass a wall without standing in it.
      faults += x.filter(
        (_, i) =>
          rows[Math.floor(y[i] * 2)][Math.floor(x[i] * 2)] !== "." ||
          Math.hypot(x[i] - lastX[i], y[i] - lastY[i]) > 0.2,
      ).length;
      [lastX, lastY] = [x, y];
    }
    const farthest = (xs, ys) => Math.max(...xs.map((x, i) => Math.hypot(x - lastX[0], ys[i] - lastY[0])));
    return {
      faults,
      end: [lastX[0], lastY[0]],
      from: farthest(startX, startY),
      to: farthest(lastX, lastY),
      steps: flurry.steps(),
    };
  }, rows);
  await hiding.evaluate((style) => style.remove());
  expect(await page.evaluate(() => flurry.metrics())).toMatchObject({ arrived: 200, remaining: 0 });
  expect(walk.faults).toBe(0);
  expect(walk.from).toBeGreaterThan(100);
  expect(walk.to).toBeLessThan(2.5);
  expect(walk.end[0]).toBeLessThan(40);
  expect(walk.end[1]).toBeGreaterThan(85);
  await expect(page.getByText("Everyone has arrived")).toBeVisible();
  expect(native(await page.evaluate(() => flurry.link()), walk.steps, "--map", file).hash).toBe(
    await hashAfter(page, 0),
  );
});

test("a broken file is named with its line, and the run stays", async ({ page }) => {
  await open(page, "scene=flock&seed=1&paused=1");
  const hash = await hashAfter(page, 10);
  await drop(page, { name: "<b>bad.map", bytes: "type octile\nheight 2\nwidth 2\nmap\n..\n.\n" });
  await expect(page.getByRole("alert")).toContainText("<b>bad.map, line 6: this row has 1 cells");
  expect(await hashAfter(page, 0)).toBe(hash);
});

test("what the worker says of a file is worded in the page's language", async ({ page }) => {
  await open(page, "scene=crowd&count=5&seed=1&paused=1&lang=fr");
  const floor = "v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\n";
  for (const [bytes, said] of [
    ["v 0 six 0", /a\.obj, ligne 1\s: «\ssix\s» n’est pas un nombre/],
    [`${floor}f 1 2`, /a\.obj, ligne 5\s: une face a de 3 à 2000 sommets.*ignorée/],
    [floor.replaceAll("4", ".1"), /rien n’est praticable\. La scène mesure 0,100 m de large/],
  ]) {
    await drop(page, { name: "a.obj", bytes });
    await expect(page.getByText(said)).toBeVisible();
  }
});

test("a link to a map asks for the file, and then gives the same run", async ({ page }) => {
  await open(page, "scene=snow&count=1&paused=1");
  await drop(page, SMALL);
  await expect(page).toHaveURL(/scene=crowd.*map=/);
  const link = `${await page.evaluate(() => flurry.link())}&paused=1`;
  await page.evaluate((link) => flurry.open(link), link);
  const hash = await hashAfter(page, 40);

  // As on a device that has never had the file.
  await page.evaluate(() => void indexedDB.deleteDatabase("flurry"));
  await open(page, link);
  await expect(page.getByRole("alert")).toContainText("map file");
  await page
    .locator(".panel input[type=file]")
    .setInputFiles({ name: SMALL.name, mimeType: "text/plain", buffer: Buffer.from(SMALL.bytes) });
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await hashAfter(page, 40)).toBe(hash);
});

test("a click moves the target, Undo takes it back, and the route and the field can be shown", async ({
  page,
}) => {
  await open(page, "scene=crowd&count=30&seed=1&paused=1");
  await hashAfter(page, 5);
  await page.mouse.click(...(await spot(page, 0.5, 0.5)));
  await expect(page).toHaveURL(/layout=/);
  await hashAfter(page, 1);
  const shots = new Set();
  for (const show of ["none", "route", "field"]) {
    await page.getByRole("combobox", { name: "Show" }).selectOption(show);
    shots.add((await picture(page)).toString("base64"));
  }
  expect(shots.size).toBe(3);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page).not.toHaveURL(/layout=/);
});

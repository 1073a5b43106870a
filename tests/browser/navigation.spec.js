// Models, the walk graph, the search view and the plan editor, in the page.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import {
  data,
  differences,
  drawn,
  drop,
  expect,
  framing,
  hashAfter,
  native,
  open,
  picture,
  spot,
  takeTool,
  test,
} from "./page.js";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
const file = (path) => ({ name: path.split(/[\\/]/).at(-1), bytes: readFileSync(path) });
const metrics = (page) => page.evaluate(() => flurry.metrics());
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Drops files, and waits for their graph. */
async function walkOn(page, ...files) {
  await drop(page, ...files);
  if (files[0].name.endsWith(".png")) await press(page, "Use this plan");
  await expect(page.getByText(`Walking on ${files[0].name}`)).toBeVisible();
  await hashAfter(page, 0);
}

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

for (const [name, climb] of [
  ["dungeon.obj", 5],
  ["dungeon.gltf", 5],
  ["nav_test.obj", 5],
  ["nav-test.glb", 2],
]) {
  test(`people walk between the levels of ${name}, as they do natively`, async ({ page }) => {
    const path = data(`meshes/${name}`);
    await open(page, "scene=crowd&count=60&crowd_cost=0&seed=1&paused=1");
    await walkOn(page, file(path));
    const heights = () => page.evaluate(() => [...flurry.view("z")]);
    const before = await heights();
    const hash = await hashAfter(page, 4000);
    const changes = (await heights()).map((height, id) => Math.abs(height - before[id]));
    expect((await metrics(page)).arrived).toBe(60);
    expect(Math.max(...changes)).toBeGreaterThan(climb);
    expect(native(await page.evaluate(() => flurry.link()), 4000, "--map", path).hash).toBe(hash);
  });
}

test("a glTF opens with its .bin, and a run file brings scene and settings to a fresh page", async ({
  page,
}) => {
  const document = JSON.parse(readFileSync(fixture("steps.gltf")));
  const bin = { name: "steps.bin", bytes: Buffer.from(document.buffers[0].uri.split(",")[1], "base64") };
  document.buffers[0].uri = bin.name;
  const gltf = { name: "steps.gltf", bytes: JSON.stringify(document) };
  await open(page, "scene=crowd&count=10&seed=1&paused=1");
  await drop(page, gltf);
  await expect(page.getByRole("alert")).toContainText("it needs “steps.bin”");
  await walkOn(page, gltf, bin);
  await page.evaluate(() => flurry.set("scale", 3));
  const hash = await hashAfter(page, 50);

  await press(page, "Copy link");
  await expect(page.getByRole("dialog")).toContainText("does not fit in a link");
  const run = await saved(page, "Save a run file");
  await open(page, "scene=snow&count=1&paused=1");
  await drop(page, run);
  await expect(page).toHaveURL(/scale=3/);
  expect(await hashAfter(page, 50)).toBe(hash);
});

test("a scene with nothing walkable says its size, and the scale puts it right", async ({ page }) => {
  await open(page, "scene=crowd&count=5&seed=1&paused=1");
  await walkOn(page, { name: "tiny.obj", bytes: "v 0 0 0\nv 0 0 .1\nv .1 0 .1\nv .1 0 0\nf 1 2 3 4" });
  await expect(page.getByRole("alert")).toContainText("nothing is walkable. The scene is 0.100 m wide");
  await page.getByRole("textbox", { name: "Scale" }).fill("100");
  await page.keyboard.press("Enter");
  await hashAfter(page, 400);
  expect((await metrics(page)).arrived).toBe(5);
});

test("the graph of a picture is saved as XML, and opens again", async ({ page }) => {
  await open(page, "scene=crowd&count=10&seed=1&paused=1");
  await walkOn(page, file(fixture("rooms.png")));
  await page.evaluate(() => flurry.set("picture_width", 9));
  const hash = await hashAfter(page, 30);
  await walkOn(page, await saved(page, "Save the graph"));
  expect(await hashAfter(page, 30)).toBe(hash);
});

test("a long bake shows progress, leaves the page free, and can be cancelled", async ({ page }) => {
  await open(page, "scene=crowd&preset=town&seed=1&paused=1&count=5");
  // Pressing Cancel from within the page, at the first sign of progress, cannot come too late.
  const share = await page.evaluate(() => {
    flurry.set("spacing", 0.05);
    return new Promise((done) => {
      new MutationObserver((_, observer) => {
        const bar = document.querySelector("progress");
        if (!(bar?.value > 0)) return;
        observer.disconnect();
        done(bar.value);
        bar.nextElementSibling.click();
      }).observe(document.body, { subtree: true, attributes: true });
    });
  });
  expect(share).toBeLessThan(1);
  await expect(page.getByText("There is no walk graph yet")).toBeVisible();
  await hashAfter(page, 1);
  expect(await page.evaluate(() => flurry.steps())).toBe(0);
  await press(page, "Make it");
  await hashAfter(page, 1);
  expect((await metrics(page)).mean_speed).toBeGreaterThan(0);
});

test("a click lands on the floor that is shown, and each way of showing the graph differs", async ({
  page,
}) => {
  await open(page, "scene=crowd&preset=storeys&seed=1&paused=1&count=3&spacing=0.4");
  for (const [storey, height] of [
    ["1", 0],
    ["2", 3.2],
  ]) {
    await press(page, storey);
    await drawn(page);
    await page.mouse.click(...(await spot(page, 0.48, 0.45)));
    await hashAfter(page, 1500);
    expect((await metrics(page)).arrived).toBe(3);
    expect(await page.evaluate(() => flurry.view("z")[0])).toBeCloseTo(height, 1);
    await page.evaluate(() => flurry.open("scene=crowd&preset=storeys&seed=1&paused=1&count=3&spacing=0.4"));
  }
  const shots = [];
  for (const show of ["none", "graph", "regions", "flaws"]) {
    await page.evaluate((show) => flurry.set("show", show), show);
    shots.push(await picture(page));
    if (shots.length > 1)
      expect((await differences(page, ...shots.slice(-2))).length, show).toBeGreaterThan(1000);
  }
  await expect(page.getByText(/No headroom: [1-9]/)).toBeVisible();
});

test("the search grows node by node, ends as its row says, and tells of a goal out of reach", async ({
  page,
}) => {
  await open(page, "scene=crowd&preset=search&seed=1&paused=1");
  const card = page.getByRole("region", { name: "Search" });
  const closed = () => page.evaluate(() => flurry.view("search").filter((state) => state === 2).length);
  for (const count of [1, 2]) {
    await press(page, "Single step");
    await expect(card).toContainText(`Closed: ${count}`);
  }
  const row = async (name) => {
    const cells = card.getByRole("row", { name }).getByRole("cell");
    await expect(cells).toHaveCount(3);
    return (await cells.allTextContents()).slice(1).map((text) => Number(text.replace(",", "")));
  };
  const [diagonal, dijkstra] = [await row("Diagonal"), await row("Dijkstra")];
  expect(dijkstra[1]).toBe(diagonal[1]);
  expect(dijkstra[0]).toBeGreaterThan(diagonal[0]);
  await card.getByRole("radio", { name: "Dijkstra" }).check();
  await drawn(page);
  await press(page, "Finish the search");
  await expect(card).toContainText("The route shown is");
  expect(await closed()).toBe(dijkstra[0]);
  await expect(card).toContainText("shorter than Dijkstra's");
  await press(page, "Restart");
  await expect(card).toContainText("Closed: 0");
  await press(page, "Play");
  await expect.poll(closed).toBeGreaterThan(0);
  await page.evaluate(() => flurry.pause());
  await drawn(page);
  const paused = await closed();
  await drawn(page);
  expect(await closed()).toBe(paused);

  await open(page, "scene=crowd&plan=room&show=search&count=1&seed=1&paused=1");
  await page.evaluate(() => ["1 from 12 8 0", "2 to 18 8 0"].map((pin) => flurry.act(`place ${pin}`)));
  await expect(card).toBeVisible();
  await page.evaluate(() => flurry.act("place 3 barrier 15.6 7 15.6 9 0 0"));
  await expect(page.getByText("different regions")).toBeVisible();

  await open(page, "scene=crowd&preset=station&show=search&seed=1&paused=1&spacing=0.4&view=plan");
  await page.mouse.click(...(await spot(page, 0.8, 0.68)));
  await page.mouse.click(...(await spot(page, 0.8, 0.465)));
  await expect(page.getByText("different regions")).toBeVisible();
});

test("a plan is drawn with snapping, undone, and travels in the link", async ({ page }) => {
  await open(page, "scene=crowd&plan=drawn&width=10&depth=10&count=10&seed=1&paused=1");
  const { scale, middle } = await framing(page, 10);
  const at = (x, z) => [middle[0] + (x - 5) * scale, middle[1] + (z - 5) * scale];
  const drag = async (tool, from, to) => {
    await takeTool(page, tool);
    await page.mouse.move(...at(...from));
    await page.mouse.down();
    await page.mouse.move(...at(...to), { steps: 3 });
    await page.mouse.up();
  };
  const tap = async (tool, x, z) => {
    await takeTool(page, tool);
    await page.mouse.click(...at(x, z));
  };
  await drag("Start area", [1.1, 2.1], [3.9, 6.1]);
  await drag("Exit", [8.1, 2.9], [9.1, 5.1]);
  await drag("Wall", [5.1, 9.9], [4.9, -0.1]);
  await expect(page.getByText("No way to the goal for 10")).toBeVisible();
  await tap("Door", 5.05, 7.05);
  expect((await page.evaluate(() => flurry.metrics(["no_way"]))).no_way).toBe(0);
  await tap("Erase", 5, 7);
  expect((await page.evaluate(() => flurry.metrics(["no_way"]))).no_way).toBe(10);
  await press(page, "Undo");

  const link = await page.evaluate(() => flurry.link());
  const hash = await hashAfter(page, 600);
  expect((await metrics(page)).arrived).toBe(10);
  expect(native(link, 600).hash).toBe(hash);
  // The same marks, typed with round numbers, give the same link.
  await open(page, "scene=crowd&plan=drawn&width=10&depth=10&count=10&seed=1&paused=1");
  const marks = ["1 start 1 2 4 6 0", "2 exit 8 3 9 5 0", "3 wall 5 10 5 0", "4 door 5 7 1"];
  await page.evaluate((marks) => marks.map((mark) => flurry.act(`place ${mark}`)), marks);
  expect(await page.evaluate(() => flurry.link())).toBe(link);
});

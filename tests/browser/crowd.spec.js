// The crowd's live tools and cards, used as a person would.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { button, differences, drawn, expect, native, open, picture, takeTool, test } from "./page.js";

const step = (page, steps) => page.evaluate((steps) => flurry.step(steps), steps);
const metric = (page, name) => page.evaluate((name) => flurry.metrics([name])[name], name);

/** The marks in the page's link, each as its kind and its numbers. */
async function marks(page) {
  const [, packed] = (await page.evaluate(() => flurry.link())).match(/layout=(\w+)/);
  const bits = [...packed].map((letter) =>
    "abcdefghijklmnopqrstuvwxyz234567".indexOf(letter).toString(2).padStart(5, "0"),
  );
  const bytes = bits
    .join("")
    .match(/.{8}/g)
    .map((byte) => Number.parseInt(byte, 2));
  return inflateSync(Buffer.from(bytes))
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(" ").slice(2));
}

/** Gives the pixel of a place on a plan, from where two clicks put the target. */
async function survey(page, link) {
  await open(page, `scene=crowd&${link}&seed=1&paused=1`);
  await takeTool(page, "Target");
  const box = await page.locator(".picture").boundingBox();
  const seen = [];
  for (const share of [0.45, 0.6]) {
    const pixel = [box.x + box.width * share, box.y + box.height * share];
    await page.mouse.click(...pixel);
    seen.push([
      pixel,
      (await marks(page))
        .find(([kind]) => kind === "target")
        .slice(1)
        .map(Number),
    ]);
  }
  await page.evaluate((link) => flurry.open(link), `scene=crowd&${link}&seed=1&paused=1`);
  const [[a, from], [b, to]] = seen;
  return (...place) =>
    place.map(
      (metres, axis) => a[axis] + ((metres - from[axis]) * (b[axis] - a[axis])) / (to[axis] - from[axis]),
    );
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

test("a door closes and opens with a click, people learn of it, and the link replays that", async ({
  page,
}) => {
  const at = await survey(page, "preset=two-exits&count=40&crowd_cost=0&members=0.5&show=none");
  await step(page, 20);
  await takeTool(page, "Close a door, or drop a wall");
  await page.mouse.click(...at(12, 3.5));
  const card = page.getByLabel("Who knows of which barrier");
  await expect(card).toContainText("Team A knows of: none yet");
  await step(page, 500);
  await expect(card).toContainText("Team A knows of: 1");
  await expect(card).toContainText(/Loners who know: \d+ of no. 1/);
  expect(await metric(page, "crossed")).toBeGreaterThan(5);
  const [link, hash] = await page.evaluate(() => [flurry.link("replay"), flurry.hash()]);
  expect(native(link, 520).hash).toBe(hash);
  await page.mouse.click(...at(12, 3.5));
  await expect(card).toBeHidden();
});

test("a counting line, a cart and a dropped wall are placed without a restart", async ({ page }) => {
  const at = await survey(page, "preset=bottleneck&plan=two-gates&count=20");
  await step(page, 10);
  await takeTool(page, "Counting line");
  await page.mouse.click(...at(13, 5.5));
  await takeTool(page, "Cart");
  await drag(page, at(18, 2), at(18, 9));
  await takeTool(page, "Close a door, or drop a wall");
  await drag(page, at(21, 3), at(21, 8));
  expect((await marks(page)).map(([kind]) => kind)).toEqual(["line", "cart", "barrier"]);
  await step(page, 1200);
  expect([await metric(page, "crossed"), await metric(page, "arrived")]).toEqual([20, 20]);
});

test("a built-in plan is changed like a drawn one, and each counting line ends on its mean flow", async ({
  page,
}) => {
  const at = await survey(page, "preset=two-exits&count=12");
  const tap = async (tool, ...places) => {
    await takeTool(page, tool);
    for (const place of places) await page.mouse.click(...at(...place));
  };
  const kinds = async () => (await marks(page)).map(([kind]) => kind).join(" ");
  await tap("Door", [12, 3.4], [12, 3.4], [0.4, 9]);
  expect(await kinds()).toBe("erased door door");
  await tap("Erase", [0.4, 13]);
  expect(await kinds()).toBe("erased door erased");
  await button(page, "Undo").click();
  expect(await kinds()).toBe("erased door door");
  await tap("Counting line", [12, 3.4]);
  await step(page, 600);
  const flow = (await metric(page, "mean_flow")).toFixed(2);
  expect(await metric(page, "crossed")).toBe(12);
  await expect(page.locator(".ending")).toContainText(`people a second: – · ${flow}.`);
});

test("followers chase the target as it is dragged", async ({ page }) => {
  const at = await survey(page, "preset=chase&count=10");
  await step(page, 5);
  await drag(page, at(20.5, 18.5), at(6, 12.3));
  await step(page, 1000);
  const places = await page.evaluate(() => [[...flurry.view("x")], [...flurry.view("y")]]);
  expect(Math.max(...places[0].map((x, id) => Math.hypot(x - 6, places[1][id] - 12.3)))).toBeLessThan(3);
});

test("a click selects a person, and shows what they see and their state", async ({ page }) => {
  const at = await survey(page, "preset=bottleneck&plan=room&count=3");
  await step(page, 10);
  const before = await picture(page);
  await takeTool(page, "Select a person");
  await page.mouse.click(...at(...(await page.evaluate(() => [flurry.view("x")[1], flurry.view("y")[1]]))));
  await expect(page.locator(".person")).toContainText(/Person 2.*Walking.*Loner/);
  expect((await differences(page, before, await picture(page))).length).toBeGreaterThan(1000);
  await step(page, 600);
  await expect(page.locator(".person")).toContainText("Arrived");
});

test("the heat map, the trails and the diagram each show the run", async ({ page }) => {
  await open(page, "scene=crowd&preset=corridor&seed=1&paused=1");
  await step(page, 200);
  const diagram = page.getByRole("img", { name: /Density/ });
  const early = await diagram.screenshot();
  await step(page, 200);
  await expect
    .poll(async () => (await differences(page, early, await diagram.screenshot())).length)
    .toBeGreaterThan(2);
  for (const [name, value] of [
    ["trails", "on"],
    ["show", "density"],
  ]) {
    const before = await picture(page);
    await page.evaluate(([name, value]) => flurry.set(name, value), [name, value]);
    await drawn(page);
    expect((await differences(page, before, await picture(page))).length, name).toBeGreaterThan(300);
  }
});

test("the page saves the same trajectories as the command line", async ({ page }, info) => {
  await open(page, "scene=crowd&preset=bottleneck&count=12&seed=1&paused=1");
  await step(page, 30);
  await page.evaluate(() => flurry.set("speed", 2));
  await step(page, 70);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save trajectories").click(),
  ]);
  const file = info.outputPath("trajectories.txt");
  native(await page.evaluate(() => flurry.link("replay")), 100, "--trajectories", file);
  expect(readFileSync(await saved.path(), "utf8")).toBe(readFileSync(file, "utf8"));
});

test("the end card gives the exact time, beside that of the run before", async ({ page }) => {
  const link = "scene=crowd&preset=bottleneck&count=6&seed=1&paused=1";
  const time = (link) => native(link, 600, "--metrics", "last_arrival").metrics.last_arrival.toFixed(2);
  const [slow, fast] = [time(link), time(`${link}&speed=2`)];
  expect(slow).not.toBe(fast);
  const card = page.locator(".ending");
  await open(page, link);
  // The clock runs on to 30 s.
  await step(page, 600);
  await expect(card).toContainText(`It took ${slow} s.`);
  await expect(card).not.toContainText("before");
  await card.getByRole("button").click();
  await page.evaluate(() => flurry.pause() ?? flurry.seek(0).then(() => flurry.set("speed", 2)));
  await step(page, 600);
  await expect(card).toContainText(`It took ${fast} s. The run before: ${slow} s.`);
  await page.evaluate((link) => flurry.open(link), link);
  await step(page, 600);
  await expect(card).toContainText(`It took ${slow} s.`);
  await expect(card).not.toContainText("before");
});

test("on a phone the counting line's label is clear of the door, and no button covers the scale bar", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 750 });
  // Both are drawn on canvases, so this notes where their words go.
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = {};
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      const { left, top } = this.canvas.getBoundingClientRect();
      const half = this.measureText(text).width / 2 + 6;
      const box = { left: left + x - half, right: left + x + half, top: top + y - 14, bottom: top + y + 6 };
      written[text.includes("crossed") ? "label" : /^[\d.]+ m$/.test(text) ? "scale" : text] = box;
      fillText.call(this, text, x, y);
    };
  });
  for (const [link, door] of [
    [
      "preset=panic&count=1",
      [
        [15.4, 7.65],
        [15.8, 8.35],
      ],
    ],
    [
      "preset=two-exits&count=1",
      [
        [20.5, 3.2],
        [21.5, 3.6],
      ],
    ],
    [
      "preset=bottleneck&count=1",
      [
        [3.25, 8],
        [3.75, 9.1],
      ],
    ],
  ]) {
    const at = await survey(page, link);
    await drawn(page);
    const [[left, top], [right, bottom]] = door.map((corner) => at(...corner));
    const { label, scale } = await page.evaluate(() => written);
    expect(label.right < left || label.left > right || label.bottom < top || label.top > bottom, link).toBe(
      true,
    );
    expect(label.left >= 0 && label.right <= 390).toBe(true);
    const isOnTop = await page.evaluate(
      ({ left, right, top, bottom }) =>
        [left, right].flatMap((x) =>
          [top, bottom].map((y) => Boolean(document.elementFromPoint(x, y).closest(".picture"))),
        ),
      scale,
    );
    expect(isOnTop, link).toEqual([true, true, true, true]);
  }
});

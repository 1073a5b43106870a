// The snow's views, plots and gestures, as a user meets them.

import { differences, drawn, expect, hashAfter, native, open, picture, spot, test } from "./page.js";

test.use({ viewport: { width: 960, height: 600 } });

const SNOW = "scene=snow&seed=1&paused=1";

const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });
const changed = async (page, first, second) => (await differences(page, first, second)).length;
const scenery = (page) => picture(page, ".agents");

async function drag(page, from, to) {
  await page.mouse.move(...(await spot(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, ...to)), { steps: 3 });
}

/** The pixels of a 2D canvas that have this colour, as `[x, y]`. */
async function pixelsOf(page, selector, colour) {
  await drawn(page);
  return page.locator(selector).evaluate((canvas, colour) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const places = [];
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] > 200 && colour.every((level, channel) => Math.abs(data[i + channel] - level) < 8))
        places.push([(i / 4) % width, Math.floor(i / 4 / width)]);
    }
    return places;
  }, colour);
}

const span = (places, axis) => {
  const sorted = places.map((place) => place[axis]).sort((a, b) => a - b);
  return sorted.at(-1) - sorted[0];
};
const [GOLD, BLUE, PINK, ACCENT] = [
  [255, 200, 97],
  [111, 201, 255],
  [255, 154, 196],
  [83, 71, 196],
];

test("one flake's drag grows from nothing until it balances the weight", async ({ page }) => {
  await open(page, `${SNOW}&preset=one-flake&noise=0&drag=affine`);
  expect(await changed(page, await picture(page), await scenery(page))).toBeGreaterThan(500);
  const weight = span(await pixelsOf(page, ".overlay", GOLD), 1);
  expect(weight).toBeGreaterThan(80);
  expect(await pixelsOf(page, ".overlay", BLUE)).toEqual([]);
  await hashAfter(page, 60);
  expect(Math.abs(span(await pixelsOf(page, ".overlay", BLUE), 1) / weight - 1)).toBeLessThan(0.15);
  await expect(page.getByText("Airspeed 1.04 m/s")).toBeVisible();
});

/** The card's forces by name, each as its size and its parts to the right, up and towards the viewer. */
const forces = (page) =>
  page
    .locator(".flake-card tbody tr")
    .evaluateAll((rows) =>
      Object.fromEntries(
        rows.map(({ cells: [name, ...cells] }) => [
          name.textContent,
          cells.map((cell) => Number(cell.textContent.replace("−", "-"))),
        ]),
      ),
    );

test("a click or the keyboard follows a flake, whose forces read in µN, and the run is unchanged", async ({
  page,
}) => {
  const link = `${SNOW}&count=40&box_size=3&noise=0&size_spread=0.4&magnification=20&wind_x=1&crossing_time=0`;
  await open(page, link);
  await hashAfter(page, 30);
  const box = await page.locator(".picture").boundingBox();
  const lit = await differences(page, await picture(page), await scenery(page));
  const clear = lit.filter(([, y]) => y > 0.25 * box.height && y < 0.7 * box.height);
  const numbers = [];
  for (const [x, y] of [clear[0], clear.at(-1)]) {
    await page.mouse.click(box.x + x, box.y + y);
    const number = await page.evaluate(() => flurry.get("selected"));
    await expect(page.getByRole("heading", { name: `Flake ${number}` })).toBeVisible();
    // At its terminal speed, drag balances m g.
    const weight = 0.7 * (await page.evaluate((slot) => flurry.view("size")[slot], number - 1)) ** 1.4 * 9.81;
    const { Weight, Drag, "Net force": net } = await forces(page);
    for (const ratio of [Weight[0] / weight, -Weight[2] / weight, Drag[2] / weight])
      expect(ratio).toBeCloseTo(1, 1.7);
    expect(net).toEqual([0, 0, 0, 0]);
    await expect(page.getByRole("columnheader", { name: "Force (µN)" })).toBeVisible();
    await expect(page).toHaveURL(/view=flake/);
    await page.getByRole("button", { name: "Stop following" }).click();
    await expect(page.locator(".flake-card")).toBeHidden();
    numbers.push(number);
    await drawn(page);
  }
  expect(numbers[0]).not.toBe(numbers[1]);

  // The keyboard's cursor starts in the middle, and moves 10 pixels a press.
  await page.locator(".picture").focus();
  const [across, down] = [clear[0][0] - box.width / 2, clear[0][1] - box.height / 2].map((way) =>
    Math.round(way / 10),
  );
  for (let press = 0; press < Math.abs(across); press++)
    await page.keyboard.press(across > 0 ? "ArrowRight" : "ArrowLeft");
  for (let press = 0; press < Math.abs(down); press++)
    await page.keyboard.press(down > 0 ? "ArrowDown" : "ArrowUp");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: `Flake ${numbers[0]}` })).toBeVisible();
  expect(await hashAfter(page, 30)).toBe(native(link, 60).hash);
});

test("neither the plot nor the card covers the force arrows", async ({ page }) => {
  await open(page, `${SNOW}&preset=one-flake`);
  await hashAfter(page, 40);
  for (const [width, height] of [
    [1366, 650],
    [640, 480],
    [390, 750],
  ]) {
    await page.setViewportSize({ width, height });
    const picture = await page.locator(".picture").boundingBox();
    const arrows = [];
    for (const colour of [GOLD, BLUE, PINK]) arrows.push(...(await pixelsOf(page, ".overlay", colour)));
    expect(arrows.length).toBeGreaterThan(200);
    for (const card of [".measures", ".flake-card"]) {
      const box = await page.locator(card).boundingBox();
      const [left, top] = [box.x - picture.x, box.y - picture.y];
      const covered = arrows.filter(
        ([x, y]) => x >= left && x <= left + box.width && y >= top && y <= top + box.height,
      );
      expect(covered.length, `${card} at ${width}`).toBe(0);
    }
  }
});

test("the views and plots leave the run alone, and travel in the link", async ({ page }) => {
  const link = `${SNOW}&preset=vortices&count=2000`;
  await open(page, link);
  for (const [view, plot, axis] of [
    ["One flake's forces", "Fall from rest", /Time from rest/],
    ["Box from outside", "Histogram of speeds", /Downward speed/],
    ["Wind field", "Gust spectrum", /Frequency \(Hz\)/],
  ]) {
    await choose(page, "View", view);
    await choose(page, "Plot", plot);
    await hashAfter(page, 10);
    await expect(page.getByRole("img", { name: axis })).toBeVisible();
    await expect
      .poll(async () => span(await pixelsOf(page, ".measures canvas", ACCENT), 1))
      .toBeGreaterThan(30);
    expect(await changed(page, await picture(page), await picture(page, ".overlay"))).toBeGreaterThan(2000);
  }
  expect(await page.evaluate(() => flurry.hash())).toBe(native(link, 30).hash);
  await expect(page).toHaveURL(/view=wind&plot=spectrum/);
  await page.locator("summary", { hasText: "Gusts" }).click();
  await choose(page, "Storm", "Steady wind");
  await expect(page.getByText("There are no gusts to plot")).toBeVisible();
});

test("the box grows with the wind, and shows a loop's phases", async ({ page }) => {
  await open(page, `${SNOW}&count=4000&view=box&looping=on&box_size=4&loop_time=8`);
  await expect(page.getByText("4 × 4 × 4 m")).toBeVisible();
  await expect(page.getByText("New flakes enter (phase 1)")).toBeVisible();
  expect((await pixelsOf(page, ".overlay", PINK)).length).toBeGreaterThan(1000);
  await hashAfter(page, 300);
  await expect(page.getByText("The number holds (phase 2)")).toBeVisible();
  expect(await pixelsOf(page, ".overlay", PINK)).toEqual([]);
  await page.evaluate(() => flurry.set("wind_x", 3.5));
  await expect(page.getByText("12 × 4 × 4 m")).toBeVisible();
});

test("a loop's picture comes round, and its join is a step like any other", async ({ page }) => {
  await open(page, `${SNOW}&preset=endless-loop&count=8000&box_size=5&loop_time=8&wind_x=0&gust_strength=0`);
  const shots = [await picture(page)];
  for (const steps of [478, 1, 1]) {
    await hashAfter(page, steps);
    shots.push(await picture(page));
  }
  expect(await changed(page, shots[0], shots[3])).toBe(0);
  const [usual, join] = [await changed(page, shots[1], shots[2]), await changed(page, shots[2], shots[3])];
  expect(usual).toBeGreaterThan(500);
  expect(Math.abs(join / usual - 1)).toBeLessThan(0.2);
});

test("dragging stirs the air the way it goes, and the replay repeats it", async ({ page }) => {
  await open(page, `${SNOW}&count=8000&noise=0`);
  await hashAfter(page, 1);
  const before = await scenery(page);
  await page.getByRole("button", { name: "Stir the air" }).click();
  await drag(page, [0.3, 0.5], [0.6, 0.5]);
  await expect.poll(() => page.evaluate(() => flurry.link("replay"))).toContain("actions=");
  await hashAfter(page, 1);
  await page.mouse.up();
  const hash = await hashAfter(page, 15);
  const speeds = await page.evaluate(() => [...flurry.view("vx")].sort((a, b) => a - b));
  expect(speeds.at(-1)).toBeGreaterThan(Math.max(0.3, -speeds[0]));
  expect(speeds[4000]).toBe(0);
  expect(await changed(page, before, await scenery(page))).toBe(0);
  expect(native(await page.evaluate(() => flurry.link("replay")), 17).hash).toBe(hash);
  expect(await page.evaluate(() => flurry.link())).not.toMatch(/layout|actions/);
});

test("one can look round and walk far beyond the box, and still be in the snow", async ({ page }) => {
  await open(page, `${SNOW}&count=10000`);
  const home = await scenery(page);
  await drag(page, [0.3, 0.5], [0.7, 0.5]);
  await page.mouse.up();
  const turned = await scenery(page);
  expect(await changed(page, home, turned)).toBeGreaterThan(5000);
  for (let turn = 0; turn < 4; turn++) {
    await page.mouse.wheel(0, -3000);
    await drawn(page);
  }
  const away = await scenery(page);
  expect(await changed(page, turned, away)).toBeGreaterThan(5000);
  expect(await changed(page, away, await picture(page))).toBeGreaterThan(1000);
  await page.getByRole("button", { name: "Reset the view" }).click();
  expect(await changed(page, home, await scenery(page))).toBe(0);
});

test("snow gathers on the ground, and the lamps light it", async ({ page }) => {
  await open(page, `${SNOW}&count=5000&box_size=4&wind_down=30&crossing_time=0`);
  const bare = await scenery(page);
  await hashAfter(page, 600);
  const white = await scenery(page);
  const places = await differences(page, bare, white);
  expect(places.length).toBeGreaterThan(5000);
  const { height } = await page.locator(".picture").boundingBox();
  expect(places.every(([, y]) => y > 0.59 * height)).toBe(true);
  await page.evaluate(() => flurry.set("lamps", "off"));
  expect(await changed(page, white, await scenery(page))).toBeGreaterThan(5000);
});

test("a strong wind draws streaks along it", async ({ page }) => {
  await open(page, `${SNOW}&count=3000&noise=0&wind_x=15&crossing_time=0&magnification=12`);
  /** The share of the flakes' pixels that have another one 20 pixels away. */
  const joined = (places, right, down) => {
    const all = new Set(places.map(String));
    return places.filter(([x, y]) => all.has(String([x + right, y + down]))).length / places.length;
  };
  const bare = await scenery(page);
  const streaks = await differences(page, await picture(page), bare);
  expect(joined(streaks, 20, 1)).toBeGreaterThan(3 * joined(streaks, 1, 20));
  await page.evaluate(() => flurry.set("exposure", 0));
  const dots = await differences(page, await picture(page), bare);
  expect(joined(streaks, 20, 1)).toBeGreaterThan(2 * joined(dots, 20, 1));
});

test("a graphics card, which is given every flake, draws the same picture as software", async ({ page }) => {
  const link = `${SNOW}&preset=winter-night&count=24000`;
  await open(page, link);
  const inSoftware = await picture(page);
  await page.addInitScript(() => {
    const original = WebGL2RenderingContext.prototype.getExtension;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_debug_renderer_info" ? null : original.call(this, name);
    };
  });
  await open(page, link);
  await expect(page.getByText("Drawing 1 in")).toBeHidden();
  expect(await changed(page, inSoftware, await picture(page))).toBeLessThan(200);
});

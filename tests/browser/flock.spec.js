// The flock's tools and explanations, used as a person would.

import {
  button,
  choosePreset,
  differences,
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

const CLASSIC = "scene=flock&preset=classic&seed=7&paused=1";
const press = (page, name) => button(page, name).click();
const set = (page, name, value) => page.evaluate((pair) => flurry.set(...pair), [name, value]);
const metric = (page, name) => page.evaluate((name) => flurry.metrics([name])[name], name);

function birds(page) {
  return page.evaluate(() => {
    const [id, x, y, vx, vy] = ["id", "x", "y", "vx", "vy"].map(flurry.view);
    return [...id]
      .map((id, i) => ({ id, x: x[i], y: y[i], vx: vx[i], vy: vy[i] }))
      .sort((a, b) => a.id - b.id);
  });
}

/** The pixel of a point in the classic world. */
async function pixel(page, x, y) {
  const { scale, middle } = await framing(page, 40);
  return [middle[0] + (x - 20) * scale, middle[1] - (y - 20) * scale];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

const within = async (page, x, y, radius) =>
  (await birds(page)).filter((bird) => Math.hypot(bird.x - x, bird.y - y) < radius).length;

test("a clicked bird shows its mind, and a single step applies the sum that was shown", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 20);
  const plain = await picture(page);
  const bird = (await birds(page)).find(({ x, y }) => Math.hypot(x - 15, y - 15) < 8);
  await page.mouse.click(...(await pixel(page, bird.x, bird.y)));
  await expect(page.getByRole("heading", { name: `Bird ${bird.id + 1}` })).toBeVisible();
  await expect(page).toHaveURL(new RegExp(`selected=${bird.id + 1}`));
  expect((await differences(page, plain, await picture(page))).length).toBeGreaterThan(500);

  const row = async (name) =>
    (await page.getByRole("row", { name }).getByRole("cell").allTextContents()).map((text) =>
      Number(text.replace("−", "-")),
    );
  const [, x, y] = await row("Sum");
  await press(page, "Single step");
  await expect(page.getByText("Step 22 uses these values")).toBeVisible();
  const after = (await birds(page))[bird.id];
  expect(Math.atan2(after.vy, after.vx)).toBeCloseTo(Math.atan2(bird.vy + 0.9 * y, bird.vx + 0.9 * x), 3);

  expect((await row("Cohesion"))[3]).toBeGreaterThan(0);
  await page.getByRole("row", { name: "Cohesion" }).getByRole("checkbox").uncheck();
  await expect.poll(async () => (await row("Cohesion"))[3]).toBe(0);
});

test("obstacles are drawn, moved, erased and brought back, and travel in the link", async ({ page }) => {
  await open(page, `${CLASSIC}&count=4000`);
  await hashAfter(page, 1);
  const [disc, moved, wall] = [
    [10, 10, 1.4],
    [30, 12, 1.4],
    [20, 25, 0.2],
  ];
  expect(await within(page, ...disc)).toBeGreaterThan(3);
  await takeTool(page, "Draw an obstacle");
  await page.mouse.click(...(await pixel(page, ...disc)));
  await drag(page, await pixel(page, 10, 25), await pixel(page, 30, 25));
  expect([await within(page, ...disc), await within(page, ...wall)]).toEqual([0, 0]);
  expect((await birds(page)).filter(({ x, y }) => x > 10 && x < 30 && Math.abs(y - 25) < 0.2)).toEqual([]);

  await takeTool(page, "Move");
  await drag(page, await pixel(page, ...disc), await pixel(page, ...moved));
  expect(await within(page, ...moved)).toBe(0);
  await takeTool(page, "Erase");
  await page.mouse.click(...(await pixel(page, ...moved)));
  expect(await within(page, ...moved)).toBeGreaterThan(3);
  await press(page, "Undo");
  expect(await within(page, ...moved)).toBe(0);

  const hash = await hashAfter(page, 9);
  expect(native(await page.evaluate(() => flurry.link("replay")), 10).hash).toBe(hash);
  await open(page, await page.evaluate(() => flurry.link()));
  expect(await within(page, ...moved)).toBe(0);
});

test("a held pointer attracts or scares, replays, and is no part of the settings", async ({ page }) => {
  const near = {};
  for (const name of ["Attract", "Scare"]) {
    await open(page, CLASSIC);
    await hashAfter(page, 1);
    await takeTool(page, name);
    await page.mouse.move(...(await pixel(page, 20, 20)));
    await page.mouse.down();
    await hashAfter(page, 200);
    near[name] = await within(page, 20, 20, 6);
    expect(await page.evaluate(() => flurry.link())).not.toContain("layout");
    await page.mouse.up();
    const hash = await hashAfter(page, 20);
    expect(native(await page.evaluate(() => flurry.link("replay")), 221).hash).toBe(hash);
  }
  expect(near.Attract).toBeGreaterThan(60);
  expect(near.Scare).toBe(0);
});

test("the flock flies to a clicked target", async ({ page }) => {
  await open(page, CLASSIC);
  await takeTool(page, "Set a target");
  await page.mouse.click(...(await pixel(page, 28, 12)));
  await hashAfter(page, 400);
  expect(await within(page, 28, 12, 6)).toBeGreaterThan(90);
});

test("a target that is put or dragged beyond the edge stays at that edge", async ({ page }) => {
  const atEdge = async (y) => {
    await hashAfter(page, 400);
    return (await within(page, 40, y, 6)) + (await within(page, 0, y, 6));
  };
  // Wide enough for the picture to go well past both sides of the world.
  await page.setViewportSize({ width: 1600, height: 600 });
  await open(page, CLASSIC);
  await takeTool(page, "Set a target");
  await page.mouse.click(...(await pixel(page, 48, 12)));
  expect(await atEdge(12)).toBeGreaterThan(90);

  // This one acts at x = 10, so it is found there.
  await page.evaluate(() => flurry.act("place 0 target 50 28 0"));
  await takeTool(page, "Move");
  await drag(page, await pixel(page, 10, 28), await pixel(page, -8, 28));
  expect(await atEdge(28)).toBeGreaterThan(90);
});

test("the user can steer a predator", async ({ page }) => {
  await open(page, `${CLASSIC}&predators=1&catch_radius=0&flee_radius=10&count=1000`);
  await takeTool(page, "Steer a predator");
  await page.mouse.move(...(await pixel(page, 12, 14)));
  await page.mouse.down();
  await hashAfter(page, 500);
  // The birds clear the place where it is held.
  expect(await within(page, 12, 14, 6)).toBe(0);
});

test("each way of seeing why changes the picture, and not the run", async ({ page }) => {
  await open(page, `${CLASSIC}&vision_angle=120&informed=0.1&emergent=on`);
  await page.evaluate(() => flurry.act("place 0 target 5 5 0"));
  const hash = await hashAfter(page, 100);
  const plain = await picture(page);
  const views = [
    ["hulls", "on"],
    ["graph", "on"],
    ...["heading", "group", "crowding", "role"].map((mode) => ["colour", mode]),
  ];
  for (const [name, value] of views) {
    await set(page, name, value);
    expect((await differences(page, plain, await picture(page))).length, `${name} ${value}`).toBeGreaterThan(
      200,
    );
    await set(page, name, name === "colour" ? "plain" : "off");
  }
  expect(await hashAfter(page, 0)).toBe(hash);
  await set(page, "trails", "on");
  await page.evaluate(() => flurry.play(60));
  expect(
    (await differences(page, await picture(page), await picture(page, ".overlay"))).length,
  ).toBeGreaterThan(1500);
});

test("every metric can be plotted, and says what it means", async ({ page }) => {
  await open(page, "scene=flock&preset=drones&seed=1&paused=1");
  await hashAfter(page, 50);
  const more = page.getByRole("combobox", { name: "More measures" });
  // The last two are charts.
  const labels = (await more.getByRole("option").allTextContents()).slice(1, -2);
  expect(labels.length).toBe(19);
  for (const label of labels) {
    await more.selectOption({ label });
    await expect(page.locator(".readouts [aria-pressed=true]")).toHaveText(new RegExp(`^${label}-?\\d`));
    await expect(page.locator(".measures .plot")).toHaveAttribute("aria-label", new RegExp(`^${label}`));
  }
  await expect(page.getByRole("heading", { name: /Exploring: \d+% covered/ })).toBeVisible();
  expect(await metric(page, "coverage")).toBeGreaterThan(0);

  await open(page, "scene=flock&preset=troop-wood&seed=1&paused=1");
  await expect(more.getByRole("option", { name: "Collisions" })).toHaveCount(1);
  await expect(more.getByRole("option", { name: "Coverage" })).toHaveCount(0);
});

test("in space the camera orbits, and can ride with a bird", async ({ page }) => {
  await open(page, "scene=flock&preset=murmuration&count=600&seed=1&paused=1");
  const sky = () => picture(page, ".agents, .overlay");
  await takeTool(page, "Select a bird");
  const first = await sky();
  await drag(page, await spot(page, 0.5, 0.5), await spot(page, 0.7, 0.4));
  const turned = await sky();
  expect(turned).not.toEqual(first);
  await hashAfter(page, 60);
  expect(await sky()).toEqual(turned);

  await set(page, "camera", "ride");
  for (let i = 0; i < 2; i++) {
    const before = await sky();
    await hashAfter(page, 100);
    expect(await sky()).not.toEqual(before);
    const x = (await page.locator(".picture").boundingBox()).width / 2;
    const drawnBirds = await differences(page, await picture(page), await picture(page, ".agents"));
    expect(drawnBirds.filter((place) => Math.abs(place[0] - x) < 20).length).toBeGreaterThan(150);
  }
});

test("the informed pigeon heads the hierarchy", async ({ page }) => {
  await open(page, "scene=flock&preset=pigeons&seed=2&paused=1");
  await expect(page.getByText("needs a few seconds")).toBeVisible();
  await hashAfter(page, 900);
  await expect(page.getByRole("listitem").first()).toContainText("Bird 1");
});

test("music is silent until asked for, keeps to its scale, and stops", async ({ page }) => {
  await page.addInitScript(() => {
    window.notes = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
      window.notes.push(this.frequency.value);
      window.audio = this.context;
      start.call(this, time);
    };
  });
  await open(page, "scene=flock&preset=music&seed=1&trails=off&scale=blues");
  await expect.poll(() => page.evaluate(() => flurry.steps())).toBeGreaterThan(60);
  expect(await page.evaluate(() => notes)).toEqual([]);
  await press(page, "Turn the sound on");
  await expect.poll(() => page.evaluate(() => new Set(notes).size)).toBeGreaterThan(3);
  await press(page, "Turn the sound off");
  await expect.poll(() => page.evaluate(() => audio.state)).toBe("closed");
  for (const note of await page.evaluate(() => notes))
    expect([0, 3, 5, 6, 7, 10]).toContain(Math.round(12 * Math.log2(note / 220)) % 12);
});

test("every preset opens from its button, and shows birds", async ({ page }) => {
  await open(page, CLASSIC);
  await page.locator(".picker").click();
  const names = await page
    .locator("[data-preset]")
    .evaluateAll((all) => all.map(({ dataset }) => dataset.preset));
  for (const name of names) {
    await choosePreset(page, name);
    await hashAfter(page, 2);
    await expect(page).toHaveURL(new RegExp(`preset=${name}`));
    expect(
      (await differences(page, await picture(page), await picture(page, ".agents"))).length,
      name,
    ).toBeGreaterThan(100);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a finger selects a bird and draws an obstacle", async ({ page }) => {
    await open(page, `${CLASSIC}&count=2000`);
    await page.touchscreen.tap(...(await pixel(page, 20, 20)));
    await expect(page.getByRole("row", { name: "Sum" })).toBeVisible();
    await page.getByRole("button", { name: "Draw an obstacle" }).tap();
    await page.touchscreen.tap(...(await pixel(page, 10, 15)));
    await expect(page).toHaveURL(/layout=/);
    expect(await within(page, 10, 15, 2)).toBe(0);
  });
});

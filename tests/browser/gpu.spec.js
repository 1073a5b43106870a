// The page with `engine=gpu`: its picture, its controls, and what it does when the card fails.

import { begin, stateAfter, WITH_WEBGPU } from "./gpu.js";
import {
  button,
  differences,
  expect,
  framing,
  fromMenu,
  open,
  picture,
  takeTool,
  test,
  withoutWebGl,
} from "./page.js";

test.use({ ...WITH_WEBGPU, viewport: { width: 900, height: 560 } });
test.beforeEach(({ page }) => withoutWebGl(page));

const MANY = "scene=flock&preset=million&seed=1&count=30000&paused=1";

const countOf = (page) => page.evaluate(() => flurry.view("id").length);

test("the birds are drawn where they are, and one can be picked and ridden with", async ({ page }) => {
  await open(page, "scene=flock&preset=million&seed=1&count=12&width=40&height=40&paused=1&background=plain");
  const { x, y } = await stateAfter(page, 20, ["x", "y"]);
  await expect(page.locator(".picture")).toHaveAttribute("data-renderer", "webgpu");
  const { scale, middle } = await framing(page, 40);
  const box = await page.locator(".picture").boundingBox();
  const birds = x.map((_, id) => [middle[0] + (x[id] - 20) * scale, middle[1] - (y[id] - 20) * scale]);
  const inked = async () => differences(page, await picture(page), await picture(page, ".agents"));
  const isAt = (place) => (pixel) =>
    Math.hypot(pixel[0] + box.x - place[0], pixel[1] + box.y - place[1]) < 1.3 * scale;
  const pixels = await inked();
  for (const bird of birds) expect(pixels.filter(isAt(bird)).length).toBeGreaterThan(15);
  expect(pixels.filter((pixel) => !birds.some((bird) => isAt(bird)(pixel)))).toEqual([]);

  await takeTool(page, "Select a bird");
  await page.mouse.click(...birds[7]);
  await expect(page.locator(".card.animal")).toContainText("alignment");
  expect(await page.evaluate(() => flurry.get("selected"))).toBe(8);
  await page.evaluate(() => flurry.set("camera", "ride") && flurry.step(30));
  const now = await page.locator(".picture").boundingBox();
  const centre = [now.width / 2 + box.x, now.height / 2 + box.y];
  expect((await inked()).filter(isAt(centre)).length).toBeGreaterThan(15);
});

test("sliders, the pointer, obstacles and a new program act on the run as it goes", async ({ page }) => {
  const program = `pace = slider(2, 0, 20)
@species(count=300)
def bird(me):
    me.steps += 1
    me.velocity = pace * (unit(pointer) if pressed else vector(1, 0))
    measure("steps", me.steps)`;
  await open(page, "scene=flock&count=1&paused=1");
  await page.addStyleTag({ content: ".picture { display: none }" });
  await begin(page, "width=40&height=40&edges=walls&start_spread=0.5&engine=gpu", program);
  await page.evaluate(() => flurry.step(2).then(() => flurry.set("my_pace", 9)));
  expect(new Set((await stateAfter(page, 1, ["vx"])).vx)).toEqual(new Set([9]));

  await page.evaluate(() =>
    ["place 9 lure 20 20 0 1 1", "place 1 obstacle 20 20 0 20 20 0 4"].map(flurry.act),
  );
  const { x, y } = await stateAfter(page, 90, ["x", "y"]);
  const distances = x.map((_, id) => Math.hypot(x[id] - 20, y[id] - 20));
  expect(Math.min(...distances)).toBeGreaterThanOrEqual(4);
  expect(Math.max(...distances)).toBeLessThan(5);

  await page.evaluate(
    (text) => flurry.set("program", text),
    program.replace("+= 1", "+= 100\n    me.size = 2"),
  );
  expect((await stateAfter(page, 2, ["size"])).size).toEqual(Array(300).fill(2));
  expect(await page.evaluate(() => [flurry.steps(), flurry.metrics(["my_steps"]).my_steps])).toEqual([
    95, 293,
  ]);
  await expect(page.locator(".readouts")).toContainText("293");

  await page.evaluate(
    (text) => flurry.set("program", text),
    `${program}\n    if me.id < 100:\n        die()`,
  );
  await page.evaluate(() => flurry.step(1));
  await expect(page.locator(".notice")).toContainText("cannot run births");
  expect(await countOf(page)).toBe(200);
});

test("it is a choice, which plays, says that runs are only alike, and offers no replay or rewind", async ({
  page,
}) => {
  await open(page, "scene=flock&preset=program-start&seed=1&paused=1");
  await page.locator("summary", { hasText: /^Flock$/ }).click();
  await expect(page.getByLabel("Runs on", { exact: true })).toHaveValue("cpu");
  await page.getByLabel("Runs on", { exact: true }).selectOption("gpu");
  await page.evaluate(() => flurry.play(12).then(() => flurry.seek(3)));
  await expect(page.locator(".remarks")).toContainText("alike and not identical");
  await expect(page.locator(".timeline input")).toBeHidden();
  expect(await page.evaluate(() => [flurry.steps(), flurry.link("replay") === flurry.link()])).toEqual([
    12,
    true,
  ]);
  await fromMenu(page, "Share…");
  await expect(page.getByRole("radio")).toHaveCount(1);
  await page.keyboard.press("Escape");

  await page.getByLabel("Runs on", { exact: true }).selectOption("cpu");
  await page.evaluate(() => flurry.step(5));
  await expect(page.locator(".timeline input")).toBeVisible();
  await expect(page.locator(".picture")).toHaveAttribute("data-renderer", "canvas2d");
});

test("without WebGPU it is not offered, and a link to it runs fewer, with a replay that stays exact", async ({
  page,
  context,
}) => {
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await open(page, "scene=flock&preset=program-start&paused=1");
  // Its group has nothing else in it.
  await expect(page.locator("summary", { hasText: /^Flock$/ })).toHaveCount(0);
  await expect(page.locator("[name=count]")).toBeVisible();
  await expect(page.locator("[name=engine]")).toHaveCount(0);

  await open(page, `${MANY}&lang=fr`);
  await expect(page.locator(".notice")).toContainText(
    "Le processeur prend le relais, avec 10000 animaux sur 30000",
  );
  const [link, hash] = await page.evaluate(() =>
    flurry.step(3).then(() => [flurry.link("replay"), flurry.hash()]),
  );
  const other = await context.newPage();
  await withoutWebGl(other);
  await open(other, link.replace("lang=fr", "lang=en"));
  await expect(other.locator(".notice")).toContainText("cannot repeat a replay");
  expect(await other.evaluate(() => flurry.step(3 - flurry.steps()).then(flurry.hash))).toBe(hash);
});

test("counts follow the adapter's limits, and whatever fails, the processor goes on with fewer", async ({
  page,
}) => {
  await page.addInitScript(() => {
    if (!navigator.gpu) return;
    const wrap = (prototype, name, wrapper) => {
      const own = prototype[name];
      prototype[name] = function (...given) {
        return wrapper(own.apply(this, given));
      };
    };
    wrap(GPU.prototype, "requestAdapter", (adapter) =>
      window.trouble === "absent" ? Promise.resolve(null) : adapter,
    );
    wrap(GPUAdapter.prototype, "requestDevice", async (device) => {
      window.device = await device;
      return device;
    });
    wrap(GPUDevice.prototype, "popErrorScope", (error) =>
      window.trouble === "memory" ? new GPUOutOfMemoryError("full") : error,
    );
    Object.defineProperty(GPUSupportedLimits.prototype, "maxStorageBufferBindingSize", {
      get: () => 2 ** 20,
    });
  });
  await open(page, "scene=flock&count=1&paused=1");
  await page.addStyleTag({ content: ".picture { display: none }" });
  const expectFallback = async (words, steps) => {
    await expect(page.locator(".notice").last()).toContainText(words);
    await expect(page.locator(".notice").last()).toContainText("The processor runs it instead, with 1000");
    expect((await stateAfter(page, 1, [])).isOnGpu).toBe(false);
    expect(await page.evaluate(() => flurry.steps())).toBe(steps);
    expect(await countOf(page)).toBeLessThan(10_002);
  };
  const beginWith = async (trouble, ...run) => {
    await page.evaluate((trouble) => Object.assign(window, { trouble }) && undefined, trouble);
    await begin(page, ...run);
  };

  await beginWith("absent", MANY);
  await expectFallback("offers no graphics card", 1);
  await beginWith("memory", MANY);
  await expectFallback("too little memory", 1);

  await beginWith("", MANY);
  expect((await stateAfter(page, 2, [])).isOnGpu).toBe(true);
  await expect(page.locator(".notice")).toContainText(
    `has room for ${await countOf(page)} animals of the 30000`,
  );
  expect(await countOf(page)).toBeGreaterThan(20_000);
  await page.evaluate(() => device.destroy());
  await expectFallback("stopped answering", 3);

  // The next run gets a new device.
  const watcher = `@species(count=20000)
def ants(me):
    pass
@species(count=1)
def owl(me):
    for other in neighbours(ants, within=inf):
        for turn in range(150):
            me.sum = me.sum / 2 + other.distance * turn`;
  await begin(page, "engine=gpu", watcher);
  await page.evaluate(() => flurry.step(1));
  await expectFallback("would hold up the screen", 2);

  await begin(page, "preset=classic&engine=gpu");
  await expect(page.locator(".notice")).toContainText("runs only programs");
});

test("the device test reports the graphics card's speed", async ({ page }) => {
  await open(page, "scene=flock&preset=couzin&paused=1");
  await fromMenu(page, "Keys and help");
  await button(page, "How many can it run?").click();
  await expect(page.getByText(/^Graphics card: [\d,]+ birds, [\d.]+ ms a step$/)).toBeVisible();
});

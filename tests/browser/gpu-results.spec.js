// The graphics card's steps, against the processor's and against brute force.

import { readdirSync, readFileSync } from "node:fs";
import { begin, stateAfter, WITH_WEBGPU } from "./gpu.js";
import { expect, open, test, withoutWebGl } from "./page.js";

test.use(WITH_WEBGPU);

const MOTION = ["x", "y", "z", "vx", "vy", "vz"];
const SPACE = "dimensions=3d&width=20&height=15&depth=18";

test.beforeEach(async ({ page }) => {
  await withoutWebGl(page);
  await open(page, "scene=flock&count=1&paused=1");
  // Nothing is drawn in a picture of no size.
  await page.addStyleTag({ content: ".picture { display: none }" });
});

/** For each number of steps, the share of the animals that differ by more than a thousandth in any column. */
async function disagreement(page, steps, names, ...run) {
  const states = { cpu: [], gpu: [] };
  for (const [engine, own] of Object.entries(states)) {
    await begin(page, `${run[0]}&engine=${engine}`, ...run.slice(1));
    for (const count of steps) own.push(await stateAfter(page, count, names));
    expect(own.at(-1).isOnGpu, run[0]).toBe(engine === "gpu");
  }
  return states.cpu.map((cpu, index) => {
    const gpu = states.gpu[index];
    expect(gpu.x.length).toBe(cpu.x.length);
    const isClose = (name, id) =>
      id >= cpu[name].length ||
      Math.abs(cpu[name][id] - gpu[name][id]) <= 1e-3 * (1 + Math.abs(cpu[name][id]));
    return cpu.x.filter((_, id) => !names.every((name) => isClose(name, id))).length / cpu.x.length;
  });
}

test("each example takes the processor's step, or is refused for its births and deaths", async ({ page }) => {
  const folder = new URL("../../src/flock/programs/", import.meta.url);
  const presets = readFileSync(new URL("../presets.rs", folder), "utf8");
  for (const file of readdirSync(folder)) {
    const [, preset] = presets.match(new RegExp(`"([\\w-]+)",\\s*"${file}"`));
    const text = readFileSync(new URL(file, folder), "utf8");
    const pairs = `preset=${preset}&count=700`;
    if (/\b(hatch|die|become)\(/.test(text)) {
      await begin(page, `${pairs}&engine=gpu`);
      await expect(page.locator(".notice")).toContainText("cannot run births, deaths or changes of species");
      expect((await stateAfter(page, 1, [])).isOnGpu).toBe(false);
    } else {
      // Some spend their first step on choosing a place.
      const memory = [...new Set(text.match(/(?<=me\.)(colour|roll|size|alarm|fear)/g))];
      const [first, third] = await disagreement(page, [1, 2], [...MOTION, ...memory], pairs);
      expect(first, file).toBe(0);
      // A rounding can swap a bird's eighth and ninth nearest. On the processor alone, moving each starling's start
      // by 0.3 mm changes about 1% of them by now, and by 1 mm about 7%.
      expect(third, file).toBeLessThan(0.05);
    }
  }
});

test("generated programs take the processor's step", async ({ page }) => {
  const programs = readFileSync(new URL("generated-programs.txt", import.meta.url), "utf8").split("# ----");
  const marks = ["place 0 target 5 6 0", "place 1 zone 4 4 0 4 4 0 7"];
  for (const [index, program] of programs.entries()) {
    const world = `${index % 2 ? SPACE : "width=40&height=30"}&edges=${index % 4 < 2 ? "wrap" : "walls"}`;
    const [share] = await disagreement(page, [1], [...MOTION, "m", "n", "seen"], world, program, marks);
    // They take sines of huge numbers and compare numbers for equality, so a rounding can change a few outright.
    expect.soft(share, `program ${index}`).toBeLessThan(0.03);
  }
});

test("animals avoid obstacles and bounce off them as on the processor", async ({ page }) => {
  const marks = [
    "place 1 obstacle 10 8 0 10 8 0 4",
    "place 2 obstacle 2 2 0 18 4 0 0.3",
    "place 3 zone 5 9 0 5 9 0 3",
  ];
  const program = `@species(count=600, speed=30)
def bird(me):
    me.gap = length(obstacle) + in_zone()
    steer(me.forward)`;
  for (const world of ["width=20&height=15", `${SPACE}&edges=walls`]) {
    const [share] = await disagreement(page, [4], [...MOTION, "gap"], world, program, marks);
    expect(share, world).toBeLessThan(0.02);
  }
});

const COUNTING = `reach = slider(3, 0, 1000)
@species(count=1200, view=300)
def ants(me):
    me.seen = len(neighbours(within=reach))
    me.order = 0
    for other in nearest(7, within=inf):
        me.order = (me.order * 3 + other.id) % 10007
    me.many = sum(other.id for other in nearest(40, within=reach))
@species(count=3)
def hunters(me):
    me.order = sum(other.id for other in nearest(1, ants, within=inf))`;

test("neighbours are exact in any world, however many share a cell", async ({ page }) => {
  for (const [size, wraps, reach, more = ""] of [
    [[60, 40], true, 3],
    [[2, 300], true, 9],
    [[900, 900], false, 2, "&start_spread=0.01"],
    [[9, 200, 30], false, 9],
    [[12, 12, 12], true, 1000],
  ]) {
    const sides = size.map((side, axis) => `${["width", "height", "depth"][axis]}=${side}`).join("&");
    const pairs = `${sides}&dimensions=${size.length}d&edges=${wraps ? "wrap" : "walls"}${more}&engine=gpu`;
    await begin(page, pairs, COUNTING.replace("(3,", `(${reach},`));
    const start = await stateAfter(page, 0, MOTION);
    const { seen, order, many, isOnGpu } = await stateAfter(page, 1, ["seen", "order", "many"]);
    expect(isOnGpu).toBe(true);

    const axes = MOTION.slice(0, size.length);
    const cosine = Math.cos((150 * Math.PI) / 180);
    let compared = 0;
    for (const id of [...Array.from({ length: 100 }, (_, index) => 12 * index), 1200, 1201, 1202]) {
      const heading = axes.map((axis) => start[`v${axis}`][id]);
      const others = Array.from({ length: 1200 }, (_, other) => {
        const straight = axes.map((axis) => start[axis][other] - start[axis][id]);
        const offset = straight.map(
          (gap, axis) => gap - (wraps ? size[axis] * Math.round(gap / size[axis]) : 0),
        );
        const distance = Math.hypot(...offset);
        const ahead = offset.reduce((sum, gap, axis) => sum + gap * heading[axis], 0);
        return {
          other,
          distance,
          margin: id < 1200 ? ahead / distance / Math.hypot(...heading) - cosine : 1,
        };
      }).filter(({ other }) => other !== id);
      const inView = others.filter(({ margin }) => margin > 0).sort((a, b) => a.distance - b.distance);
      // On the very edge of the view or the reach, single precision may decide either way.
      if (
        others.some(({ distance, margin }) => Math.min(Math.abs(margin), Math.abs(distance - reach)) < 2e-6)
      )
        continue;
      const near = inView.filter(({ distance }) => distance <= reach);
      const expected =
        id >= 1200
          ? [0, inView[0].other, 0]
          : [
              near.length,
              inView.slice(0, 7).reduce((sum, { other }) => (sum * 3 + other) % 10007, 0),
              near.slice(0, 40).reduce((sum, { other }) => sum + other, 0),
            ];
      expect([seen[id], order[id], many[id]], `${pairs}, animal ${id}`).toEqual(expected);
      compared++;
    }
    expect(compared).toBeGreaterThan(90);
  }
});

test("a sudden clump halts a step, which is taken again with no neighbour lost and no step doubled", async ({
  page,
}) => {
  // Of 120,000, each first gets fuel for about 2,200 candidates.
  const program = `@species(count=120000, sight=1)
def ants(me):
    me.steps += 1
    me.seen = len(neighbours())
    if me.age == 0:
        me.position = vector(5, 5) if me.id < 2500 else vector(20 + me.id % 400 * 2, 20 + floor(me.id / 400) * 2)
    me.velocity = vector(0.01, 0)
    measure("steps", me.steps)
    measure("seen", me.seen)`;
  await begin(page, "width=900&height=900&engine=gpu", program);
  const metrics = await page.evaluate(() =>
    flurry.step(3).then(() => flurry.metrics(["my_steps", "my_seen"])),
  );
  expect(metrics.my_steps).toBe(3);
  expect(metrics.my_seen).toBeCloseTo((2500 * 2499) / 120000, 6);
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("a long run has the processor's metrics", async ({ page }) => {
  const means = async (pairs) => {
    await begin(page, `preset=million&count=2000&width=80&height=40&step_rate=30&${pairs}`);
    return page.evaluate(async () => {
      await flurry.step(100);
      const sums = [0, 0];
      for (let sample = 0; sample < 10; sample++) {
        await flurry.step(15);
        const { order, nearest_neighbour } = flurry.metrics(["order", "nearest_neighbour"]);
        [sums[0], sums[1]] = [sums[0] + order / 10, sums[1] + nearest_neighbour / 10];
      }
      return sums;
    });
  };
  const cpu = await means("engine=cpu");
  const gap = (other) => Math.max(...cpu.map((mean, index) => Math.abs(other[index] / mean - 1)));
  const alike = gap(await means("engine=gpu"));
  expect((await stateAfter(page, 0, [])).isOnGpu).toBe(true);
  expect(alike).toBeLessThan(0.04);
  // The tolerance would notice a rule of half the strength.
  expect(gap(await means("engine=cpu&my_separation=0.5"))).toBeGreaterThan(0.04);
});

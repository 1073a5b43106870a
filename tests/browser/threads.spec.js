// A program's steps, shared with workers.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/shell.js";
import { expect, hashAfter, native, open, test, visit, withoutWebGl } from "./page.js";

const SMALL = "scene=flock&model=program&dimensions=3d&count=300&seed=5&paused=1";
/** It heeds all that a worker must be told of: a slider, the pointer, obstacles and memory. */
const PROGRAM = `
copying = slider(1, 0, 2)

@species(sight=30)
def bird(me):
    me.mood = mean(cos(other.mood + other.distance) for other in nearest(30)) + random()
    steer(copying * me.mood * mean(other.forward for other in nearest(30)))
    steer(0.1 * unit(pointer) - 0.1 * unit(obstacle))
    measure("mood", me.mood)
`;

function enlarge(frame) {
  return frame.evaluate(async (program) => {
    await flurry.ready;
    return [...flurry.set("program", program), ...flurry.set("count", 8000)];
  }, PROGRAM);
}

/** Gives the page so many cores, and notes its workers and the chunks that they send. */
async function withCores(page, cores) {
  await withoutWebGl(page);
  await page.addInitScript((cores) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
    Object.assign(window, { workers: [], senders: new Set() });
    window.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        workers.push(this);
        this.addEventListener("message", ({ data }) => data?.bytes && senders.add(this));
      }
    };
  }, cores);
}

/** Steps until so many workers have each sent a chunk. */
function untilHeard(frame, count) {
  return frame.evaluate(async (count) => {
    senders.clear();
    while (senders.size < count) await flurry.step(3);
  }, count);
}

async function expectNativeHash(frame) {
  const [link, steps, hash] = await frame.evaluate(() => [
    flurry.link("replay"),
    flurry.steps(),
    flurry.hash(),
  ]);
  expect(hash).toBe(native(link, steps, "--threads", "1").hash);
}

test("seven threads give the native hash through changes, a rewind and the death of workers", async ({
  page,
}) => {
  await withCores(page, 7);
  await open(page, SMALL);
  expect(await enlarge(page)).toEqual([]);
  await untilHeard(page, 2);
  expect(await page.evaluate(() => workers.length)).toBe(6);
  await page.evaluate(async () => {
    // Each change comes while the workers are in the middle of a step.
    const stepping = flurry.step(12);
    const changes = [
      () => flurry.set("my_copying", 0.5),
      () => flurry.act(`place 1 obstacle ${[..."xyzxyz"].map((axis) => flurry.view(axis)[0]).join(" ")} 4`),
      () => flurry.act(`place 2 lure ${[..."xyz"].map((axis) => flurry.view(axis)[9]).join(" ")} 1 1`),
      () => flurry.set("program", `${flurry.get("program")}\n# Edited.`),
    ];
    for (const change of changes) {
      const steps = flurry.steps();
      for (let turn = 0; turn < 20 && flurry.steps() < steps + 2; turn++) await new Promise(setTimeout);
      if (change().length > 0) throw new Error(`Refused: ${change}`);
    }
    await stepping;
    await flurry.seek(flurry.steps() - 2);
    await flurry.play(4);
  });
  await untilHeard(page, 1);
  await page.evaluate(async () => {
    const stepping = flurry.step(4);
    await new Promise(setTimeout);
    for (const worker of workers) worker.terminate();
    await stepping;
  });
  await expectNativeHash(page);
});

test("a worker helps from the single file, and a small flock starts none", async ({ page }) => {
  await withCores(page, 2);
  await page.goto(`${pathToFileURL(join(root, "dist/flurry.html"))}#${SMALL}`);
  await hashAfter(page, 5);
  expect(await page.evaluate(() => workers.length)).toBe(0);
  await enlarge(page);
  await untilHeard(page, 1);
  await expectNativeHash(page);
});

test("a worker helps in another site's frame", async ({ page }) => {
  await withCores(page, 2);
  await visit(page, `<iframe src="${process.env.FLURRY_SITE}#${SMALL}"></iframe>`);
  const [, frame] = page.frames();
  expect(await frame.evaluate(() => flurry.ready.then(() => crossOriginIsolated))).toBe(false);
  await enlarge(frame);
  await untilHeard(frame, 1);
  await expectNativeHash(frame);
});

test("where workers are forbidden, the page steps alone", async ({ page }) => {
  await withCores(page, 4);
  await page.addInitScript(() => {
    window.Worker = class {
      constructor() {
        workers.push(this);
        throw new DOMException("Forbidden", "SecurityError");
      }
    };
  });
  await open(page, SMALL);
  expect(await enlarge(page)).toEqual([]);
  await hashAfter(page, 4);
  expect(await page.evaluate(() => workers.length)).toBeGreaterThan(0);
  await expectNativeHash(page);
});

// One link, one run: natively, in Chromium, in Firefox, and at any display rate.

import { findFirefox } from "../../scripts/browsers.js";
import { inFirefox } from "./firefox.js";
import { expect, hashAfter, native, open, test } from "./page.js";

const STEPS = 1000;

/** Each has changes to make during the run, and an outcome that a person can judge beside the hash. */
const RUNS = [
  {
    link: "scene=flock&preset=classic&seed=7&count=300&paused=1",
    changes: [
      ["set", "cohesion", 2],
      ["set", "vision_angle", 200],
      ["set", "alignment", 3],
    ],
    judge: ({ polarity }) => expect(polarity).toBeGreaterThan(0.6),
  },
  {
    link: "scene=crowd&preset=counterflow&seed=7&count=120&paused=1",
    changes: [
      ["set", "speed", 1.1],
      ["act", "place 0 target 5.555 8 0"],
      ["act", "remove 0"],
    ],
    judge: ({ arrived }) => expect(arrived).toBeGreaterThan(10),
  },
  {
    link: "scene=snow&preset=still-air&seed=7&count=1001&paused=1",
    changes: [
      ["set", "wind_x", 6],
      ["set", "noise", 1],
      ["set", "noise", 0.1],
    ],
    judge: ({ fall_speed }) => expect(fall_speed).toBeCloseTo(1.04, 1),
  },
];

/** Plays each run with its changes, and gives the plain and the replay links with their hashes in Chromium. */
async function record(page) {
  const recorded = [];
  for (const { link, changes, judge } of RUNS) {
    await open(page, link);
    const plain = await hashAfter(page, STEPS);
    judge(await page.evaluate(() => flurry.metrics()));
    await open(page, link);
    for (const [verb, ...values] of changes) {
      await hashAfter(page, 200);
      expect(await page.evaluate(([verb, values]) => flurry[verb](...values), [verb, values])).toEqual([]);
    }
    const changed = await hashAfter(page, STEPS - 200 * changes.length);
    expect(changed).not.toBe(plain);
    recorded.push([link, plain], [await page.evaluate(() => flurry.link("replay")), changed]);
  }
  return recorded;
}

/** Every preset, small, for a shorter while. */
async function presets(page) {
  const links = [];
  for (const scene of ["flock", "crowd", "snow"]) {
    await open(page, `scene=${scene}&count=1&paused=1`);
    await page.locator(".picker").click();
    const names = await page
      .locator("[data-preset]")
      .evaluateAll((all) => all.map((chip) => chip.dataset.preset));
    const engine = scene === "flock" ? "&engine=cpu" : "";
    links.push(...names.map((name) => `scene=${scene}&preset=${name}&seed=3&count=90&paused=1${engine}`));
  }
  expect(links.length).toBeGreaterThanOrEqual(9);
  return links;
}

async function hashesIn({ flurry }, jobs) {
  const hashes = [];
  for (const [link, steps] of jobs) {
    flurry.open(link);
    await flurry.step(steps);
    hashes.push(flurry.hash());
  }
  return hashes;
}

let recorded;
let jobs;
let expected;
test.beforeAll(async ({ browser }) => {
  test.setTimeout(300_000);
  const page = await browser.newPage();
  recorded = await record(page);
  jobs = [...recorded.map(([link]) => [link, STEPS]), ...(await presets(page)).map((link) => [link, 150])];
  expected = jobs.map(([link, steps]) => native(link, steps).hash);
  await page.close();
});

test("the command line replays what was done in Chromium", () => {
  expect(expected.slice(0, recorded.length)).toEqual(recorded.map(([, hash]) => hash));
});

test("Chromium gives the native hash for every link and preset", async ({ page }) => {
  await open(page, "paused=1");
  expect(await page.evaluate(`(${hashesIn})(window, ${JSON.stringify(jobs)})`)).toEqual(expected);
});

test("Firefox gives the native hash for every link and preset", async () => {
  test.skip(!findFirefox(), "Firefox is not installed; FLURRY_FIREFOX can name it");
  test.setTimeout(300_000);
  expect(await inFirefox(findFirefox(), hashesIn, jobs)).toEqual(expected);
});

for (const rate of [30, 60, 144]) {
  test(`playing at ${rate} Hz gives the same hashes, in the same time`, async ({ page }) => {
    // Frames come as fast as they can, but carry the times of a real display. Nothing is drawn.
    await page.addInitScript((rate) => {
      const { port1, port2 } = new MessageChannel();
      const waiting = [];
      window.frameCount = 0;
      port1.onmessage = () => {
        const time = (++window.frameCount * 1000) / rate;
        for (const callback of waiting.splice(0)) callback(time);
      };
      window.requestAnimationFrame = (callback) => waiting.push(callback) === 1 && port2.postMessage(null);
    }, rate);
    await open(page, "paused=1");
    await page.addStyleTag({ content: "#app { display: none }" });
    for (const [link, hash] of recorded) {
      const played = await page.evaluate(
        async ([link, steps]) => {
          flurry.open(link);
          const first = window.frameCount;
          await flurry.play(steps);
          return { hash: flurry.hash(), steps: flurry.steps(), frames: window.frameCount - first };
        },
        [link, STEPS],
      );
      expect(played).toMatchObject({ hash, steps: STEPS });
      // A slow machine may need more frames, but none may run ahead of the clock.
      expect(played.frames / rate).toBeGreaterThan((0.99 * STEPS) / (link.includes("crowd") ? 20 : 60));
    }
  });
}

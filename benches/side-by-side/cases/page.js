// The page round the core: what it adds to a step, and how soon its controls answer.

/** @typedef {import("@playwright/test").Page} Page */

const NEIGHBOURS_10 = "scene=flock&preset=classic&seed=1&count=100000&width=767&height=767";
const HEAVIEST = {
  flock: "scene=flock&count=2000000&dimensions=3d&vision_radius=100&cohesion_radius=100&vision_angle=360",
  crowd: "scene=crowd&preset=full-hall&count=100000",
  snow: "scene=snow&preset=blizzard&count=2000000",
};

/** Only these cases need a browser. @template T @param {string} link @param {(page: Page) => Promise<T>} job */
async function inPage(link, job) {
  return (await import("../browser.js")).inPage(link, job);
}

/** All that the page's thread does while it plays, less the step and the upload to the GPU. @param {Page} page */
async function ownWork(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const read = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    /** @type {import("../browser.js").Spent & { steps: number }} */
    const spent = await page.evaluate("({ ...spent, steps: flurry.steps() })");
    return {
      ...spent,
      all: 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN),
    };
  };
  await page.evaluate(() => window.flurry.play(60));
  const before = await read();
  await page.evaluate(() => window.flurry.play(180));
  const after = await read();
  const [all, step, upload, frames, steps] = /** @type {const} */ ([
    "all",
    "step",
    "upload",
    "frames",
    "steps",
  ]).map((name) => after[name] - before[name]);
  return {
    ours: (all - step - upload) / frames,
    theirs: step / steps,
    notes: `means of ${frames} frames and ${steps} steps; the upload takes ${(upload / frames).toFixed(2)} more`,
  };
}

/** From a key's press to the next paint, by the browser's own timing of events. @param {Page} page */
async function longestWait(page) {
  await page.waitForTimeout(2000);
  await page.evaluate(`window.longest = 0;
    new PerformanceObserver((list) => {
      longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: "event", durationThreshold: 16 })`);
  const live = page.locator(".control", { hasNotText: "Restarts" }).getByRole("slider").first();
  const play = page.locator(".transport .primary");
  /** @type {[string, () => Promise<unknown>][]} */
  const uses = [
    ["a slider", () => live.press("ArrowRight")],
    ["pause or play", () => play.press("Enter").then(() => play.press("Enter"))],
    ["restart", () => page.keyboard.press("r")],
  ];
  const waits = [];
  for (const [name, use] of uses) {
    await page.evaluate("longest = 0");
    for (let round = 0; round < 3; round++) {
      await use();
      await page.waitForTimeout(1000);
    }
    waits.push({ name, wait: Number(await page.evaluate("longest")) });
  }
  return {
    ours: Math.max(...waits.map(({ wait }) => wait)),
    notes: waits.map(({ name, wait }) => `${name} ${Math.round(wait)}`).join(", "),
  };
}

/** @type {import("../harness.js").Case[]} */
export const cases = [
  {
    name: "page, own work in a frame, 100,000",
    peer: "the step",
    run: () => inPage(`${NEIGHBOURS_10}&paused=1`, ownWork),
  },
  ...Object.entries(HEAVIEST).map(([scene, link]) => ({
    name: `page, longest wait, heaviest ${scene}`,
    peer: "",
    run: () => inPage(`${link}&seed=1`, longestWait),
  })),
];

// Errands, the alarm, fire and wheelchairs, placed and changed as a person would.

import {
  button,
  differences,
  expect,
  native,
  open,
  picture,
  spot,
  takeTool,
  test,
  withoutWebGl,
} from "./page.js";

const step = (page, steps) => page.evaluate((steps) => flurry.step(steps), steps);
const metric = (page, name) => page.evaluate((name) => flurry.metrics([name])[name], name);

async function expectLinkToReplay(page, steps) {
  const [link, hash] = await page.evaluate(() => [flurry.link(), flurry.hash()]);
  expect(native(link, steps).hash).toBe(hash);
}

test("a counter and a waiting area go in any plan, take new figures, and travel in the link", async ({
  page,
}) => {
  await withoutWebGl(page);
  await open(page, "scene=crowd&preset=full-hall&count=8&seed=1&paused=1");
  await takeTool(page, "Counter");
  await page.mouse.click(...(await spot(page, 0.5, 0.3)));
  await takeTool(page, "Waiting area");
  await page.mouse.click(...(await spot(page, 0.6, 0.6)));
  await expect(page.getByLabel("Waiting area 1: Errand")).toHaveValue("2");
  const seconds = page.getByLabel("Counter 1: Seconds");
  for (const [typed, shown] of [
    ["", "6"],
    ["-3", "0"],
    ["2", "2"],
  ]) {
    await seconds.fill(typed);
    await seconds.blur();
    await expect(seconds).toHaveValue(shown);
  }
  await step(page, 1600);
  expect([await metric(page, "errands_done"), await metric(page, "remaining")]).toEqual([16, 0]);
  await expectLinkToReplay(page, 1600);
  await button(page, "Remove: Counter 1").click();
  await expect(seconds).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(seconds).toHaveValue("2");
});

test("the alarm's button empties the queues", async ({ page }) => {
  await withoutWebGl(page);
  await open(page, "scene=crowd&preset=errands&arrivals=80&seed=1&paused=1");
  await step(page, 600);
  expect(await metric(page, "queueing")).toBeGreaterThan(3);
  await button(page, "Sound the alarm").click();
  await step(page, 2);
  await expect(page.getByText("Alarm! Everyone out.")).toBeVisible();
  expect(await metric(page, "queueing")).toBe(0);
});

for (const [name, link] of [
  ["a plan", "preset=full-hall"],
  ["a model", "preset=wheelchairs"],
]) {
  test(`on ${name}, a click lights a fire whose smoke is seen, and another puts it out`, async ({ page }) => {
    await open(page, `scene=crowd&${link}&count=4&wheelchairs=0.5&await_alarm=on&sight=0&seed=1&paused=1`);
    const [before, place] = [await picture(page), await spot(page, 0.55, 0.68)];
    await takeTool(page, "Fire");
    await page.mouse.click(...place);
    await step(page, 300);
    await expect(page.getByLabel("Fire 1: Breaks out at (s)")).toHaveValue("0");
    expect((await differences(page, before, await picture(page))).length).toBeGreaterThan(10_000);
    await page.mouse.click(...place);
    await expect(page.getByLabel("Fire 1: Breaks out at (s)")).toHaveCount(0);
  });
}

test("a fire past the limit is refused with a notice", async ({ page }) => {
  await withoutWebGl(page);
  await open(page, "scene=crowd&preset=fire&count=4&seed=1&paused=1");
  await page.evaluate(() => [2, 3, 4, 5, 6, 7, 8].map((id) => flurry.act(`place ${id} fire ${id} 3 0 0`)));
  await page.mouse.click(...(await spot(page, 0.5, 0.6)));
  await expect(page.getByText("That was not placed")).toBeVisible();
  await expect(page.getByLabel(/Breaks out at/)).toHaveCount(8);
});

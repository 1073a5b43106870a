// The readouts, the plot and their export.

import {
  button,
  drawn,
  expect,
  fromMenu,
  hashAfter,
  native,
  open,
  saved,
  test,
  withoutWebGl,
} from "./page.js";

const CLASSIC = "scene=flock&preset=classic&seed=1&paused=1";
const readout = (page, name) => page.locator(".readouts button", { hasText: name }).locator("strong");
const follow = (page, label) => page.getByRole("combobox", { name: "More measures" }).selectOption({ label });

test.beforeEach(({ page }) => withoutWebGl(page));

async function stepBy(page, ...counts) {
  for (const count of counts) await hashAfter(page, count);
}

/** How far up the plot's canvas the curve reaches, as a share of its height. */
function reach(page) {
  return page.locator(".plot canvas").evaluate((canvas) => {
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const first = new Uint32Array(data.buffer).indexOf(0xffc44753);
    return first < 0 ? 0 : 1 - first / width / height;
  });
}

test("a change while paused reaches the readouts", async ({ page }) => {
  await open(page, `${CLASSIC}&plot=groups`);
  await hashAfter(page, 200);
  await expect(readout(page, "Groups")).toHaveText("4");
  await page.evaluate(() => flurry.set("vision_radius", 1));
  await expect(readout(page, "Groups")).toHaveText("76");
});

test("a bounded metric has a fixed axis", async ({ page }) => {
  await open(page, `${CLASSIC}&alignment=0&cohesion=0`);
  await stepBy(page, 30, 30);
  expect(await page.evaluate(() => flurry.metrics().polarity)).toBeLessThan(0.25);
  await expect.poll(() => reach(page)).toBeGreaterThan(0);
  expect(await reach(page)).toBeLessThan(0.4);
  await page.evaluate(() => flurry.set("alignment", 5));
  await hashAfter(page, 600);
  await expect.poll(() => reach(page)).toBeGreaterThan(0.8);
});

test("the last run stays beside the new one, with its result", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 300);
  const result = `Last run: ${native(CLASSIC, 300).metrics.polarity.toFixed(2)} at 5 s`;
  await button(page, "Restart").click();
  await expect(page.getByText(result)).toBeVisible();
  // A false start does not take its place.
  await hashAfter(page, 10);
  await button(page, "Restart").click();
  await drawn(page);
  await expect(page.getByText(result)).toBeVisible();
  await button(page, "Crowd").click();
  await expect(page.getByText("Last run")).toHaveCount(0);
});

test("metrics chosen late are filled in for the whole run, exported, and in the link", async ({ page }) => {
  await open(page, CLASSIC);
  await stepBy(page, 30, 30);
  await page.evaluate(() => flurry.set("cohesion", 4));
  const hash = await hashAfter(page, 30);
  await follow(page, "Groups");
  await button(page, "Save…").click();
  await page.getByText("Choose the measures").click();
  await page.getByRole("checkbox", { name: "Milling" }).check();
  const csv = await saved(page, () => page.getByRole("button", { name: /^Measures/ }).click());
  const [names, ...rows] = `${csv.bytes}`.trim().split("\r\n");
  expect(names).toBe("step,time,polarity,area,milling,groups");
  const replay = await page.evaluate(() => flurry.link("replay"));
  for (const step of [0, 30, 90]) {
    const { metrics } = native(replay, step, "--metrics", "polarity,area,milling,groups");
    expect(rows).toContain(
      [step, step / 60, metrics.polarity, metrics.area, metrics.milling, metrics.groups].join(),
    );
  }
  expect(await page.evaluate(() => flurry.hash())).toBe(hash);

  await open(page, await page.evaluate(() => flurry.link()));
  await expect(page.locator(".readouts span")).toHaveText(["Polarity", "Milling", "Groups"]);
  await expect(page.locator(".readouts [aria-pressed=true]")).toContainText("Milling");
  await follow(page, "Milling");
  await expect(page).toHaveURL(/plot=groups,polarity/);
});

test("a long replay shows its progress, and can be cancelled", async ({ page }) => {
  await open(page, `${CLASSIC}&count=1500`);
  await hashAfter(page, 300);
  // Pressing Cancel from within the page, at the first sign of progress, cannot come too late.
  await page.evaluate(() =>
    new MutationObserver(() => document.querySelector(".filling button")?.click()).observe(document.body, {
      subtree: true,
      childList: true,
    }),
  );
  await follow(page, "Milling");
  await button(page, "Save…").click();
  const csv = await saved(page, () => page.getByRole("button", { name: /^Measures/ }).click());
  expect(`${csv.bytes}`).toMatch(/,\r\n.*\d\r\n$/);
});

test("a counting line's flow is exported, in French as French Excel reads it", async ({ page }) => {
  await open(page, "scene=crowd&preset=bottleneck&count=20&seed=1&paused=1&lang=fr");
  await stepBy(page, 105, 105);
  await page.getByRole("combobox", { name: "Autres mesures" }).selectOption("mean_flow");
  await fromMenu(page, "Garder…");
  const csv = `${(await saved(page, () => page.getByRole("button", { name: /^Mesures/ }).click())).bytes}`;
  expect(csv).toMatch(/^\ufeffstep;time;remaining;arrived;mean_speed;flow;mean_flow\r\n/);
  expect(csv).toMatch(/\n105;5,25;\d+;\d+;\d,\d+;\d[,\d]*;\d,\d+\r/);
  expect(csv).not.toContain(".");
});

test("an evacuation stops at the very step of its end, and is the next one's ghost", async ({ page }) => {
  const link = "scene=crowd&preset=bottleneck&count=6&seed=1&tempo=16";
  const time = native(link, 1000, "--metrics", "last_arrival").metrics.last_arrival.toFixed(2);
  await open(page, link);
  await expect(page.locator(".status")).toContainText(`· ${time} s`);
  await hashAfter(page, 100);
  await page.evaluate(() => flurry.set("count", 300));
  await expect(page.getByText(/Last run: 0 people, ended at/)).toContainText(time.replace(/\.00$/, ""));
});

test("a scene's own chart shows its points", async ({ page }) => {
  await open(page, "scene=crowd&preset=corridor&seed=1&paused=1");
  expect(await reach(page)).toBe(0);
  await hashAfter(page, 200);
  await expect.poll(() => reach(page)).toBeGreaterThan(0.3);
});

test("the lab's chart holds the whole confidence band", async ({ page }) => {
  await open(
    page,
    "scene=flock&seed=1&count=9&paused=1&lab=sweep&lab_vary=alignment:0:1:3&lab_seeds=2&lab_steps=20",
  );
  await button(page, "Start").click();
  await expect(page.locator(".lab [role=status]").first()).not.toBeEmpty({ timeout: 60_000 });
  const { uppers, top } = await page.locator(".band").evaluate((band) => ({
    uppers: [...band.points].slice(0, 3).map(({ y }) => y),
    top: band.ownerSVGElement.querySelector(":scope > path").getBBox().y,
  }));
  expect(uppers).toHaveLength(3);
  expect(Math.min(...uppers)).toBeGreaterThan(top + 1);
});

test("a program's sliders and measures come first, by their names", async ({ page }) => {
  await open(page, `${CLASSIC}&count=5`);
  const program = 'top_gap = slider(2, 0, 5)\n\n@species\ndef bird(me):\n    measure("own_gap", top_gap)\n';
  expect(await page.evaluate((text) => flurry.set("program", text), program)).toEqual([]);
  await page.locator(".featured").getByRole("slider", { name: "top gap" }).fill("4");
  await hashAfter(page, 2);
  await expect(readout(page, "own gap")).toHaveText("4");
});

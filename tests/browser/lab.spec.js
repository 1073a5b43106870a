// The lab in the page: its numbers against the command line's, and its controls as a student uses them.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { root } from "../../scripts/shell.js";
import { button, drop, expect, hashAfter, native, open, saved, test } from "./page.js";

const FLOCK = "scene=flock&preset=classic&count=30&seed=4";
const SWEEP = `lab=sweep&lab_vary=alignment:0:1:5&lab_seeds=3&lab_steps=120&lab_average=on&${FLOCK}`;
const TUNE =
  "lab=tune&lab_optimiser=all&lab_evaluations=8&lab_population=4&lab_seeds=1&lab_unseen_seeds=2&" +
  "scene=flock&preset=troop-wood&count=12&seed=4";
const LEARN = "lab=learn&lab_rounds=4&lab_steps=200&lab_unseen_seeds=2&scene=flock&preset=prey&seed=4";

const lab = (page) => page.getByRole("region", { name: "Lab", exact: true });
const get = (page, name) => page.evaluate((name) => flurry.get(name), name);
const csv = async (page) => `${(await saved(page, () => button(page, "Save CSV").click())).bytes}`;

function nativeCsv(command, link, ...flags) {
  return `${execFileSync(process.env.FLURRY_BINARY, [command, link, ...flags], { stdio: "pipe" })}`;
}

async function finish(page, label = "Start") {
  await button(page, label).click();
  await expect(lab(page).getByRole("status").first()).toContainText("Done", { timeout: 60_000 });
}

async function enter(field, value) {
  await field.fill(value);
  await field.press("Tab");
}

async function expectAccessible(page) {
  const axe = new AxeBuilder({ page }).setLegacyMode().include(".experiment");
  const { violations } = await axe
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
    .analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test("a sweep waits for Start, and gives the command line's numbers with any number of workers", async ({
  page,
}) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  let workers = 0;
  page.on("worker", () => workers++);
  await open(page, SWEEP);
  await expect(lab(page)).toContainText("15 runs of 30 agents, and up to 1,800 steps");
  expect(workers).toBe(0);
  const expected = nativeCsv("sweep", SWEEP);
  await finish(page);
  expect([await csv(page), workers]).toEqual([expected, 3]);

  await button(page, "Set-up").click();
  await page.getByText("More settings").click();
  await expectAccessible(page);
  await page.getByLabel("Workers").selectOption("1");
  await button(page, "Run again").click();
  await expect.poll(() => workers).toBe(4);
  await expect(lab(page).getByRole("status")).toContainText("Done");
  expect(await csv(page)).toBe(expected);
  expect(nativeCsv("sweep", page.url())).toBe(expected);

  const { bytes } = await saved(page, () => page.getByRole("button", { name: /Save the plot/ }).click());
  expect([`${bytes.subarray(1, 4)}`, bytes.readUInt32BE(16) > 1000, bytes.length > 20_000]).toEqual([
    "PNG",
    true,
    true,
  ]);

  await page.locator(".picking").focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/seed=5&count=30&alignment=0.5$/);
  await page.goBack();
  expect(await csv(page)).toBe(expected);
});

test("a heat map is set up by hand, its address reproduces it, and a cell opens its run", async ({
  page,
}) => {
  await open(page, `${FLOCK}&paused=1`);
  await button(page, "Lab").click();
  await lab(page).getByLabel("Parameter", { exact: true }).selectOption("noise");
  await enter(page.getByLabel("To", { exact: true }), "99");
  await expect(page.getByRole("alert")).toContainText("“99” does not suit Noise");
  await enter(page.getByLabel("Levels"), "3");
  await page.getByLabel("Add a parameter…").selectOption("cohesion");
  await enter(page.getByLabel("To", { exact: true }).last(), "1,5");
  await enter(page.getByLabel("Levels").last(), "2");
  await enter(page.getByLabel("Steps", { exact: true }), "50");
  await page.getByLabel("Add a metric…").selectOption("groups");
  await finish(page);
  const flags = "--vary noise=0:5:3 --vary cohesion=0:1.5:2 --steps 50 --metrics polarity,area,groups".split(
    " ",
  );
  const expected = nativeCsv("sweep", FLOCK, ...flags);
  expect([await csv(page), nativeCsv("sweep", await page.evaluate(() => flurry.link()))]).toEqual([
    expected,
    expected,
  ]);

  await lab(page).getByRole("button", { name: "Groups" }).click();
  const groups = expected
    .split("\n")
    .slice(1, 6)
    .map((row) => Number(row.split(",")[5]));
  await expect(page.locator(".readout")).toContainText(
    `Groups: ${(groups.reduce((a, b) => a + b) / 5).toFixed(1)}`,
  );
  const cells = await page.locator(".cells").boundingBox();
  await page.mouse.click(cells.x + cells.width / 2, cells.y + cells.height / 4);
  expect([await get(page, "noise"), await get(page, "cohesion")]).toEqual([2.5, 1.5]);
  await expect(lab(page)).toBeHidden();
});

test("ramps, snow and a crowd on a dropped map give the command line's numbers", async ({ page }) => {
  const ramp = "lab=ramp&lab_vary=noise:0:2:3&lab_seeds=2&lab_steps=40&scene=flock&count=20&seed=1";
  for (const link of ["lab=sweep&lab_seeds=1&lab_steps=20&scene=snow&count=20&seed=1", ramp]) {
    await open(page, link);
    await finish(page);
    expect(await csv(page)).toBe(nativeCsv("sweep", link));
  }
  // The replay of a ramp's point hurries to it.
  await page.locator(".picking").focus();
  for (const key of [...Array(4).fill("ArrowRight"), "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => page.evaluate(() => flurry.steps() >= 200 && flurry.get("noise"))).toBe(1);

  const model = join(root, "tests/fixtures/steps.obj");
  await open(page, "scene=crowd&preset=bottleneck&count=5&seed=1&paused=1");
  await drop(page, { name: "steps.obj", bytes: readFileSync(model) });
  await expect(page.getByText("Walking on steps.obj")).toBeVisible();
  await button(page, "Lab").click();
  await enter(page.getByLabel("Levels"), "2");
  await enter(page.getByLabel("Steps", { exact: true }), "30");
  await finish(page);
  expect(await csv(page)).toBe(nativeCsv("sweep", await page.evaluate(() => flurry.link()), "--map", model));
});

test("Cancel and dying workers lose no finished run", async ({ page }) => {
  const link = `lab=sweep&lab_vary=noise:0:1:30&lab_seeds=4&lab_steps=5000&${FLOCK}`;
  const expected = nativeCsv("sweep", link);
  // Workers that never get their trials stand for slow ones, and those that get a broken one for crashes.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Object.assign(window, { allowed: 6, broken: 0 });
    Worker.prototype.postMessage = function (order) {
      if ("id" in order && window.broken-- > 0) postMessage.call(this, { ...order, order: "?" });
      else if (!("id" in order) || window.allowed-- > 0) postMessage.call(this, order);
    };
  });
  await open(page, link);
  await button(page, "Start").click();
  await expect(lab(page)).toContainText(/6 of 120 runs\. About .+ left/);
  await button(page, "Cancel").click();
  await expect(lab(page).getByRole("status")).toContainText("Stopped after 6 of 120");
  await expect.poll(() => page.workers().length).toBe(0);
  const kept = await csv(page);
  expect(kept).toBe(`${expected.split("\n").slice(0, 7).join("\n")}\n`);

  await page.evaluate(() => Object.assign(window, { allowed: 1e9, broken: 1e9 }));
  await button(page, "Go on").click();
  await expect(lab(page).getByRole("alert")).toContainText("The workers stopped");
  expect(await csv(page)).toBe(kept);

  await page.evaluate(() => Object.assign(window, { broken: 2 }));
  await finish(page, "Go on");
  expect(await csv(page)).toBe(expected);
});

test("a comparison plays two runs from one seed, and they differ only by the setting", async ({ page }) => {
  await open(page, `lab=compare&lab_vary=alignment:1:1&lab_measure=polarity&${FLOCK}`);
  const readings = () => page.locator(".lanes dd").allTextContents();
  const play = async () => {
    await page.getByLabel("5× speed").check();
    await button(page, "Play side by side").click();
    await expect.poll(async () => Number((await readings())[1])).toBeGreaterThan(0.7);
    await lab(page).getByRole("button", { name: "Pause" }).click();
    return (await readings()).map(Number);
  };
  const [first, second] = await play();
  expect(first).toBe(second);
  await enter(page.getByLabel("First run"), "0");
  expect((await play())[0]).toBeLessThan(0.5);
});

test("a troop is tuned as on the command line, raced, and applied", async ({ page }) => {
  await open(page, "scene=flock&preset=troop-wood&seed=4&paused=1");
  expect(await hashAfter(page, 200)).toBe(native("scene=flock&preset=troop-wood&seed=4", 200).hash);
  await button(page, "Tune in the lab").click();
  await expect(lab(page)).toContainText("844 runs of 40 agents");

  await open(page, TUNE);
  await finish(page);
  const expected = nativeCsv("tune", TUNE);
  expect(await csv(page)).toBe(expected);
  const places = () =>
    page.locator(".mover.present").evaluateAll((all) => all.map((own) => own.style.transform));
  const last = await places();
  await page.getByLabel("Generation", { exact: true }).fill("1");
  await expect.poll(places).not.toEqual(last);
  expect((await places()).length).toBe(2 * 4);
  await expectAccessible(page);

  const rows = expected
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","));
  const best = rows.reduce((a, b) => (Number(b[6]) < Number(a[6]) ? b : a));
  await page.getByLabel("5× speed").check();
  await button(page, "Play side by side").click();
  await expect(button(page, "Play side by side")).toBeVisible({ timeout: 60_000 });
  const { metrics } = native(
    `${best[8]}&seed=1000004`,
    1200,
    "--metrics",
    "stragglers,collisions,arrival_time",
  );
  expect((await page.locator(".lanes dd").allTextContents()).slice(3)).toEqual([
    `${metrics.stragglers}`,
    `${metrics.collisions}`,
    metrics.arrival_time.toFixed(2),
  ]);
  await button(page, "Apply these values").click();
  expect([await get(page, "separation"), await get(page, "avoidance")]).toEqual([
    Number(best[2]),
    Number(best[5]),
  ]);
});

test("prey learn from the single file as on the command line, and their policy is saved and loaded", async ({
  page,
}, info) => {
  await page.goto(`${pathToFileURL(join(root, "dist/flurry.html"))}#${LEARN}`);
  await finish(page);
  const path = info.outputPath("native.policy");
  expect(await csv(page)).toBe(nativeCsv("learn", LEARN, "-o", path));
  const policy = await saved(page, () => button(page, "Save the policy").click());
  expect(`${policy.bytes}`).toBe(readFileSync(path, "utf8"));
  await expect(page.locator(".lanes figcaption")).toHaveText(["Untrained", "Scripted fleeing", "Trained"]);
  await expectAccessible(page);

  await open(page, "lab=learn&scene=flock&preset=prey&seed=4");
  await page.getByLabel("Load a policy…").setInputFiles(path);
  await expect(page.locator(".lanes figure")).toHaveCount(3);

  await open(page, "scene=snow&count=5&paused=1");
  await drop(page, { name: "cut.policy", bytes: policy.bytes.subarray(0, 100) });
  await expect(page.getByRole("alert")).toContainText("cut.policy, line 6");
  await drop(page, { name: "PREY.POLICY", bytes: policy.bytes });
  await expect(page).toHaveURL(/behaviour=learned.*policy=/);
  await open(page, `${page.url()}&seed=9&paused=1`);
  expect(await hashAfter(page, 100)).toBe(native("preset=prey&seed=9", 100, "--policy", path).hash);
});

test("prey are trained for the senses and the reward that are chosen, and their dial shows it", async ({
  page,
}) => {
  await open(page, "scene=flock&preset=learn-to-survive&seed=4&predators=0&paused=1");
  await expect(page.locator(".tally .dial svg")).toHaveCount(4);
  await page.locator("[name=senses]").selectOption("heading");
  await expect(page.locator(".tally")).toContainText("Not yet trained");
  await button(page, "Train in the lab").click();
  await expect(lab(page)).toContainText("survival has nothing to teach");
  await lab(page).getByLabel("Reward").selectOption("company");
  await expect(lab(page).getByLabel("Rounds")).toHaveValue("20");
  await finish(page);
  // Prey that keep company turn toward their neighbours' heading.
  const turns = /Ahead: straight on\. 30° left: 30° left\..* 30° right: 30° right\./;
  await expect(lab(page).locator(".dial svg")).toHaveAccessibleName(turns);
  await expect(page.locator(".lanes figcaption")).toHaveText(["Untrained", "Trained"]);
  await expectAccessible(page);
  await page.locator("[name=reward]").selectOption("survival");
  await expect(lab(page).getByLabel("Rounds")).toHaveValue("30");
  await button(page, "Go back to those settings").click();
  await button(page, "Open the trained prey").click();
  await expect(page.locator(".tally .dial svg")).toHaveAccessibleName(turns);
});

test("sizes at one density have a curve each, and a point opens its own world", async ({ page }) => {
  const run = "scene=flock&preset=vicsek&seed=1&count=16&width=4&height=4";
  await open(
    page,
    `lab=sweep&lab_vary=count:16:64:2;eta:0:6:3&lab_measure=polarity&lab_seeds=2&lab_steps=60&${run}`,
  );
  await lab(page).getByLabel("Same density").check();
  await expect(lab(page)).toContainText("12 runs of 16–64 agents");
  await lab(page).getByLabel("Add a metric…").selectOption({ label: "Polarity: Binder cumulant" });
  await finish(page);
  await expect(lab(page).locator(".results polyline")).toHaveCount(2);
  await expect(lab(page).locator(".results .chart")).toContainText("= 64");
  await page.waitForURL(/density.*binder/);
  expect(await csv(page)).toBe(nativeCsv("sweep", page.url()));
  for (const key of ["ArrowRight", "ArrowUp", "Enter"]) await lab(page).locator(".picking").press(key);
  expect(await Promise.all(["eta", "count", "width"].map((name) => get(page, name)))).toEqual([3, 64, 8]);
});

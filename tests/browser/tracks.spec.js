// Tracks of animals in the page: dropped, asked about, set beside a model, and saved.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import {
  button,
  data,
  differences,
  drop,
  expect,
  native,
  open,
  picture,
  saved,
  test,
  withoutWebGl,
} from "./page.js";

/** Twelve animals that circle a pond 40 cm across, for 2 s. Their polarity is 0 and their milling 1. */
function wheel(header = "id,time (s),x (cm),y (cm)") {
  const rows = Array.from({ length: 12 * 41 }, (_, row) => {
    const [id, time] = [row % 12, Math.floor(row / 12) / 20];
    const angle = (id * Math.PI) / 6 + time / 10;
    return [id, time, 20 * Math.cos(angle), 20 * Math.sin(angle)].join();
  });
  return { name: "pond.csv", bytes: [header, ...rows].join("\n") };
}

const legend = (page) => page.locator(".measures figcaption");
const metrics = (page, ...names) => page.evaluate((names) => flurry.metrics(names), names);

async function playing(page, name) {
  await expect(page.locator(".card.tracks h2")).toHaveText(name);
  await page.evaluate(() => flurry.seek(0));
}

test("dropped tracks play beside the model that was on show, and outlast a reload", async ({ page }) => {
  await open(page, "scene=flock&preset=classic&seed=1&model=vicsek&eta=0&vision_radius=30&paused=1");
  await drop(page, wheel());
  await playing(page, "pond.csv");
  const before = await picture(page);
  await page.evaluate(() => flurry.step(40));
  expect((await differences(page, before, await picture(page))).length).toBeGreaterThan(200);
  const { polarity, milling, span } = await metrics(page, "polarity", "milling", "span");
  expect([polarity, milling - 1, span - 0.4].map((miss) => Math.abs(miss) < 1e-4)).toEqual([
    true,
    true,
    true,
  ]);
  await expect(legend(page)).toContainText(/Model, mean 1(\.00)?Tracks, mean 0/);

  await button(page, "Show the model").click();
  await expect(legend(page)).toContainText(/Tracks, mean 0.*Model/);
  expect(await page.evaluate(() => [flurry.get("model"), flurry.get("count")])).toEqual(["vicsek", 12]);
  await page.goBack();
  await expect(button(page, "Show the model")).toBeVisible();
  await page.reload();
  await playing(page, "pond.csv");
  await button(page, "Close the tracks").click();
  await expect(page.locator(".card.tracks")).toBeHidden();
  await expect(legend(page)).not.toContainText("Tracks");
});

test("the page asks about unclear columns, and a broken file leaves the run as it was", async ({ page }) => {
  await withoutWebGl(page);
  await open(page, "scene=snow&count=10&paused=1");
  await drop(page, { name: "bad.csv", bytes: "t,x,y\n0,1,2\n1,<b>,3\n" });
  await expect(page.locator(".notices")).toContainText("bad.csv, line 3: “<b>” under “x” is no number");
  await drop(page, wheel("who,when,east,north"));
  const dialog = page.getByRole("dialog", { name: "Which column is which?" });
  const choose = (name, label) => dialog.getByRole("combobox", { name, exact: true }).selectOption({ label });
  await expect(button(dialog, "Play the tracks")).toBeDisabled();
  await choose("Time", "when");
  await choose("x", "east");
  await choose("y", "north");
  await button(dialog, "Play the tracks").click();
  await expect(dialog).toContainText("line 3: animal “1” already has a place at this time");
  expect(await page.evaluate(() => flurry.link())).toContain("scene=snow");
  await choose("Animal", "who");
  await button(dialog, "Play the tracks").click();
  await playing(page, "pond.csv");
  await expect(dialog).toBeHidden();
  expect((await metrics(page, "span")).span).toBeCloseTo(40);

  await page.reload();
  await button(page, "Columns…").click();
  await expect(dialog.getByRole("combobox", { name: "y", exact: true })).toHaveValue("4");
});

test("the flock's tracks and charts are saved as by the command line, and read back", async ({
  page,
}, info) => {
  await withoutWebGl(page);
  const link = "scene=flock&preset=hunt&seed=1&count=60";
  await open(page, `${link}&paused=1`);
  await page.evaluate(() => flurry.step(90));
  const paths = ["trajectories", "correlation", "neighbour-map"].map((name) => [
    `--${name}`,
    info.outputPath(name),
  ]);
  native(link, 90, ...paths.flat());
  const [tracks, ...charts] = paths.map(([, path]) => readFileSync(path, "utf8"));
  for (const [index, label] of ["Correlation function", "Map of neighbours"].entries()) {
    await page.locator(".chooser select").selectOption({ label });
    await expect(page.locator(".readouts [aria-pressed=true]")).toHaveText(label);
    const { bytes } = await saved(page, () => button(page, "Save the chart as CSV").click());
    expect(bytes.toString()).toBe(charts[index]);
  }
  await page.getByText("Real animals").click();
  const file = await saved(page, () => button(page, "Save this flock's tracks").click());
  expect(file.bytes.toString()).toBe(tracks);

  const names = ["polarity", "area", "groups", "nearest_neighbour", "correlation_length"];
  const before = await metrics(page, ...names);
  await drop(page, file);
  await playing(page, "tracks.csv");
  await page.evaluate(() => flurry.step(90));
  const after = await metrics(page, ...names);
  for (const name of names) expect(after[name], name).toBeCloseTo(before[name], 3);
  await expect(page.locator(".maps .map")).toHaveText([/^Tracks.*sides \d+%/, /^Model.*sides \d+%/]);
});

test("the fish have the polarity and the correlation that the command line gives", async ({ page }, info) => {
  await withoutWebGl(page);
  const [fish, path] = [data("tracks/fish.npy"), info.outputPath("correlation.csv")];
  await open(page, "scene=flock&model=tracks&seed=1&paused=1");
  await expect(page.getByText("Drop a file of animals' tracks here.")).toBeVisible();
  await page.locator(".view input[type=file]").setInputFiles(fish);
  await expect(legend(page)).toContainText("Tracks, mean 0.68");
  await page.locator(".chooser select").selectOption("correlation");
  const { bytes } = await saved(page, () => button(page, "Save the chart as CSV").click());
  execFileSync(process.env.FLURRY_BINARY, ["measure", fish, "--json", "--correlation", path]);
  expect(bytes.toString()).toBe(readFileSync(path, "utf8"));
});

test("a file that is dropped in the lesson plays there, and stays beside the next step's model", async ({
  page,
}) => {
  await withoutWebGl(page);
  await open(page, "lesson=is-the-model-right&step=5");
  await expect(page.getByText("Drop a file of animals' tracks here.")).toBeVisible();
  await drop(page, wheel());
  await expect(legend(page)).toContainText(/Model, mean.*Tracks, mean 0/);
  await page.locator(".pinned .primary").click();
  await expect(page.locator(".bench [name=noise]")).toBeVisible();
  await expect(legend(page)).toContainText(/Tracks, mean 0.*Model/);
});

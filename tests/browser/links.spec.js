// Links say what they do: locks, the teacher's values, replays, the lab's link, and a host's query.

import { deflateSync } from "node:zlib";
import { button, choosePreset, drop, expect, hashAfter, open, test } from "./page.js";

const CLASSIC = "scene=flock&preset=classic&seed=7&count=30&paused=1";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const get = (page, name) => page.evaluate((name) => flurry.get(name), name);

async function copied(page, within = page.locator(".topbar")) {
  await button(within, "Copy link").click();
  return page.evaluate(() => navigator.clipboard.readText());
}

function packed(text, level) {
  const bits = [...deflateSync(text, { level })].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const letter = (five) => "abcdefghijklmnopqrstuvwxyz234567"[Number.parseInt(five.padEnd(5, "0"), 2)];
  return bits
    .match(/.{1,5}/g)
    .map(letter)
    .join("");
}

test("a lock holds on every route, and Reset gives the teacher's value, also after a reload", async ({
  page,
}) => {
  await open(
    page,
    `${CLASSIC}&selected=1&cohesion=3&locked=alignment,formula_weight,tools&controls=cohesion,alignment`,
  );
  const before = await page.evaluate(() => flurry.link());
  await expect(page.getByRole("checkbox", { name: /Alignment/ })).toBeDisabled();
  await expect(page.getByRole("checkbox", { name: /Cohesion/ })).toBeEnabled();
  const said = await page.evaluate(() => [
    ...flurry.set("Alignment", 0),
    ...flurry.set("alignment-on", "off"),
    ...flurry.set("formula", "heading"),
    ...flurry.act("place 0 target 1 1 0"),
  ]);
  expect(said).toEqual(Array(4).fill("Locked by the link."));
  await button(page, "Dismiss").click();
  await drop(page, { name: "a.map", bytes: "type octile\nheight 1\nwidth 2\nmap\n..\n" });
  await expect(page.getByRole("alert")).toContainText("Locked");
  expect(await page.evaluate(() => flurry.link())).toBe(before);

  await page.getByRole("slider", { name: "Cohesion", exact: true }).fill("5");
  await expect(page).toHaveURL(/cohesion=5/);
  await page.reload();
  await page.getByRole("button", { name: /Reset Cohesion/ }).click();
  expect(await get(page, "cohesion")).toBe(3);
});

test("Copy link keeps the task and the locks, and each lock of an earlier link has a box", async ({
  page,
}) => {
  const box = (name) => page.getByRole("checkbox", { name, exact: true });
  await open(page, CLASSIC);
  await button(page, "Share…").click();
  await page.getByText("For a class").click();
  await page.getByRole("textbox", { name: "Task" }).fill("Why?");
  await box("Lock Cohesion").check();
  const shown = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  expect(await copied(page)).toBe(shown);
  await expect(button(page, "Copied, for a class")).toBeVisible();

  // Vicsek's model has no cohesion.
  await choosePreset(page, "vicsek");
  await button(page, "Share…").click();
  await box("Lock Cohesion").uncheck();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/^(?!.*locked=).*task=/);
  await button(page, "Clear all of these").click();
  await page.keyboard.press("Escape");
  expect(await copied(page)).not.toMatch(/locked=|task=/);
});

test("a replay says that it is one, pauses at its end, and says if it went another way", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 12);
  await page.evaluate(() => flurry.set("noise", 2));
  const hash = await hashAfter(page, 18);
  const link = (await page.evaluate(() => flurry.link("replay"))).replace("&paused=1", "");
  const reopen = (link) => page.evaluate((link) => flurry.open(link), link);
  const remarks = page.locator(".remarks");
  expect(page.url()).not.toContain("check=");

  await reopen(`${link}&paused=1`);
  await expect(remarks).toContainText("This is a replay. It ends at 0.5 s (step 30).");
  await button(page, "Play").click();
  await expect(remarks).toContainText("exactly as it was recorded");
  await expect(button(page, "Play")).toBeVisible();
  expect(await page.evaluate(() => [flurry.hash(), flurry.replay().agrees])).toEqual([hash, true]);

  await reopen(link.replace("seed=7", "seed=8"));
  await expect(page.getByRole("alert")).toContainText("went another way: at step 30");
  await reopen(`${link.replace(/&check=[^&]*/, "")}&paused=1`);
  await expect(remarks).toContainText("Its last change is at 0.2 s (step 12).");
  await page.evaluate(() => flurry.set("noise", 1));
  await expect(remarks).toHaveCount(0);
});

test("the lab has its link and QR code on a phone, and shows only the last fault, by its label", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 750 });
  await open(page, "lab=sweep&lab_vary=eta:0:1:3&scene=flock&preset=vicsek&count=9&seed=1&paused=1");
  const lab = page.locator(".experiment");
  for (const [label, typed, said] of [
    ["To", "99", "“99” does not suit Angle noise"],
    ["Levels", "0", "“0” does not suit Vary"],
    ["Steps", "x", "“x” does not suit Steps"],
  ]) {
    await lab.getByLabel(label, { exact: true }).fill(typed);
    await page.keyboard.press("Tab");
    await expect(page.getByRole("alert")).toHaveText(new RegExp(`^${said}`));
  }
  expect(await copied(page, lab)).toMatch(/preset=vicsek.*lab=sweep.*lab_vary=eta:0:6.3:1&/);
  await button(lab, "QR code").click();
  await expect(page.getByRole("img", { name: "QR code" })).toBeInViewport({ ratio: 1 });
});

test("a host's query is left alone, any zlib level is read, and a mark too many is named", async ({
  page,
}) => {
  await open(page, `${process.env.FLURRY_SITE}?embed=1#paused=1&count=5&formula=${packed("heading", 1)}`);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await get(page, "formula")).toBe("heading");
  const marks = Array.from({ length: 1001 }, (_, id) => `9 place ${id} lure 5 5 0 1 1`).join("\n");
  await page.evaluate((link) => flurry.open(link), `${CLASSIC}&lang=fr&actions=${packed(marks, 6)}`);
  await expect(page.getByRole("alert")).toContainText("une scène contient au plus 1000 marques");
});

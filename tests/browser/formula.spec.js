// Writing a rule in the page.

import { differences, expect, hashAfter, native, open, picture, test } from "./page.js";

test("a rule is typed, corrected, drawn as an arrow, and replayed natively", async ({ page }) => {
  await open(page, "scene=flock&preset=one-mind&seed=3&predators=1&paused=1");
  await hashAfter(page, 30);
  const before = await picture(page);
  await page.getByText("Write your own rule").click();
  const field = page.getByRole("textbox", { name: "Formula" });
  await field.fill("unit(centre) + <b>nerest");
  await field.press("Enter");
  await expect(page.locator(".formula mark")).toHaveText("<");
  await field.fill("unit(centre) + nerest");
  await expect(page.locator(".formula mark")).toHaveText("nerest");
  await expect(page.locator("#help-formula")).toContainText(/character 16.*you meant “nearest”/);
  expect(await page.evaluate(() => flurry.get("formula"))).toBe("");

  await field.fill("");
  await page.getByText("Words that it knows").click();
  await page.getByRole("button", { name: "left(v)" }).click();
  await page.getByRole("button", { name: "forward", exact: true }).click();
  await field.press("Enter");
  expect(await page.evaluate(() => flurry.get("formula"))).toBe("left(forward)");
  await expect(page.getByRole("row", { name: /Your rule/ })).toContainText("1.000");
  expect((await differences(page, before, await picture(page))).length).toBeGreaterThan(200);

  await hashAfter(page, 100);
  const everyWord =
    "limit(centre + heading + nearest, speed) * sin(time)^2 / sqrt(neighbours) + random * cos(dot(velocity, middle))" +
    " + (length(predator) < 9) * -unit(predator) + vector(abs(-0.1), min(max(0, time), 0.2)) + target";
  expect(await page.evaluate((text) => flurry.set("formula", text), everyWord)).toEqual([]);
  await expect(field).toHaveValue(everyWord);
  const hash = await hashAfter(page, 300);
  expect(native(await page.evaluate(() => flurry.link("replay")), 430).hash).toBe(hash);
  await open(page, await page.evaluate(() => flurry.link()));
  expect(await page.evaluate(() => flurry.get("formula"))).toBe(everyWord);
});

// A picture of a plan: the view that shows its walls, and the crowd in it.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { button, drop, expect, hashAfter, native, open, test, withoutWebGl } from "./page.js";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
const flat = { name: "flat.png", bytes: readFileSync(fixture("flat.png")) };
const link = (page) => page.evaluate(() => flurry.link());

/** Drags between two pixels of the flat, which has 1000 x 600. */
async function mark(page, from, to) {
  const box = await page.locator(".plan-sheet canvas").boundingBox();
  const at = ([x, y]) => [box.x + (box.width * (x + 0.5)) / 1000, box.y + (box.height * (y + 0.5)) / 600];
  await page.mouse.move(...at(from));
  await page.mouse.down();
  await page.mouse.move(...at(to), { steps: 2 });
  await page.mouse.up();
}

function expectShown(page, pixel, kind) {
  const read = async () => {
    const [red, , blue] = await page
      .locator(".plan-sheet canvas")
      .evaluate((canvas, pixel) => [...canvas.getContext("2d").getImageData(...pixel, 1, 1).data], pixel);
    return red < 100 ? "wall" : blue < 150 ? "left out" : "floor";
  };
  return expect.poll(read).toBe(kind);
}

async function accept(page) {
  await button(page, "Use this plan").click();
  await expect(page.locator(".plan-view")).toBeHidden();
  await expect(page.getByText("Walking on")).toBeVisible();
  await hashAfter(page, 0);
}

test.beforeEach(({ page }) => withoutWebGl(page));

test("a pasted JPEG is shown first, takes its scale from a known length, and walks as it does natively", async ({
  page,
}) => {
  const paste = () =>
    page.evaluate(
      (bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([Uint8Array.from(bytes)], "image.png", { type: "image/png" }));
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      },
      [...readFileSync(fixture("flat.jpg"))],
    );
  await open(page, "scene=crowd&count=30&seed=1&paused=1");
  const before = await link(page);
  await paste();
  await expectShown(page, [255, 300], "wall");
  await page.keyboard.press("Escape");
  await expect(page.locator(".plan-view")).toBeHidden();
  expect(await link(page)).toBe(before);

  await paste();
  await mark(page, [250, 100], [750, 100]);
  await page.getByLabel("The marked length").fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("2 to 1000 m wide");
  await page.getByLabel("The marked length").fill("7,5 m");
  await accept(page);
  expect(await page.evaluate(() => flurry.get("picture_width"))).toBeCloseTo(15, 0);
  const hash = await hashAfter(page, 100);
  expect(native(await link(page), 100, "--map", fixture("flat.jpg")).hash).toBe(hash);
  await hashAfter(page, 1500);
  expect((await page.evaluate(() => flurry.metrics())).arrived).toBe(30);
});

test("a sealed plan says what to do, and rubbing out opens it, also after a reload", async ({ page }) => {
  await open(page, "scene=crowd&count=10&seed=1&paused=1");
  await drop(page, flat);
  await button(page, "Add a wall").click();
  await mark(page, [745, 270], [745, 340]);
  await expectShown(page, [745, 300], "wall");
  await accept(page);
  const advice = page.locator(".advice");
  await expect(advice).toContainText("No door leads outside");

  await button(advice, "Edit the walls and scale…").click();
  await page.getByLabel("Walls are light on dark").check();
  await expectShown(page, [100, 100], "wall");
  await page.getByLabel("Walls are light on dark").uncheck();
  await button(page, "Rub out").click();
  await mark(page, [240, 270], [270, 330]);
  await expectShown(page, [255, 300], "left out");
  await accept(page);
  await expect(advice).toBeHidden();

  const hash = await hashAfter(page, 40);
  const tracing = (await link(page)).match(/tracing=\w+/)[0];
  await expect(page).toHaveURL(new RegExp(tracing));
  await page.reload();
  await expect(page.getByText("Walking on flat.png")).toBeVisible();
  expect(await hashAfter(page, 40)).toBe(hash);
});

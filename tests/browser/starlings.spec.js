// The opening scene: its picture, its camera, and controls that fade.

import { button, differences, expect, hashAfter, open, picture, test, withoutWebGl } from "./page.js";

const FEW = "preset=starlings&seed=1&count=300";

test.use({ viewport: { width: 900, height: 560 } });

/** The pixels that the birds darken, as shares of the picture's width and height. */
async function ink(page) {
  const { width, height } = await page.locator(".picture").boundingBox();
  const places = await differences(page, await picture(page), await picture(page, ".agents"));
  return places.map(([x, y]) => [x / width, y / height]);
}

/** How much the birds darken the sky, and the water, in all. */
async function darkening(page) {
  const light = async (hide) =>
    page.evaluate(
      async (shot) => {
        const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
        context.drawImage(bitmap, 0, 0);
        const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
        const sums = [0, 0];
        for (let i = 0; i < data.length; i += 4) sums[Number(i > 0.75 * data.length)] += data[i];
        return sums;
      },
      (await picture(page, hide)).toString("base64"),
    );
  const [bare, shown] = [await light(".agents"), await light()];
  return { sky: bare[0] - shown[0], water: bare[1] - shown[1] };
}

for (const renderer of ["webgl2", "canvas2d"]) {
  test(`with ${renderer}, starlings stay framed above their reflection, and darken as they roll`, async ({
    page,
  }) => {
    if (renderer === "canvas2d") await withoutWebGl(page);
    await open(page, `${FEW}&my_falcons=0&paused=1&ui=figure`);
    for (const steps of [150, 450]) {
      await hashAfter(page, steps);
      const birds = (await ink(page)).filter(([, y]) => y < 0.72);
      const [xs, ys] = [0, 1].map((axis) => birds.map((place) => place[axis]));
      const [left, right, top, bottom] = [xs, ys].flatMap((all) => [Math.min(...all), Math.max(...all)]);
      expect(Math.min(left, 1 - right, top, 0.72 - bottom)).toBeGreaterThan(0.01);
      expect(Math.max(right - left, (bottom - top) / 0.72)).toBeGreaterThan(0.6);
    }

    const rolled = async (roll) => {
      const rules = `@species(look="starling")\ndef bird(me):\n    me.roll = ${roll}\n`;
      await page.evaluate((rules) => {
        flurry.open("preset=starlings&seed=1&count=1500&paused=1&ui=figure");
        flurry.set("program", rules);
      }, rules);
      await hashAfter(page, 1);
      return darkening(page);
    };
    const [level, onEdge] = [await rolled(0), await rolled(1.5)];
    expect(onEdge.sky).toBeGreaterThan(1.5 * level.sky);
    expect(onEdge.water).toBeGreaterThan(0.02 * onEdge.sky);
  });
}

test("the controls fade while one only watches, and any key brings them back", async ({ page }) => {
  await withoutWebGl(page);
  await page.clock.install();
  await open(page, "preset=starlings&seed=1&count=20");
  const [bar, width] = [
    page.locator(".topbar"),
    async () => (await page.locator(".picture").boundingBox()).width,
  ];
  await page.mouse.move(300, 250);
  await page.clock.fastForward(8000);
  await expect(bar).toHaveCSS("opacity", "0");
  await expect.poll(width).toBe(900);
  await expect(page.getByRole("slider", { name: "Copying", exact: true })).toBeEnabled();

  // The focus is then on a control, which keeps them all.
  await page.getByRole("slider", { name: "Copying", exact: true }).press("ArrowRight");
  await page.clock.fastForward(8000);
  await expect.poll(width).toBeLessThan(700);
  await expect(bar).toHaveCSS("opacity", "1");
});

test("with no link the count suits the device, and the rules are a click away", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page);
  await expect(page).toHaveURL(/preset=starlings&seed=\d+&count=[12]000$/);
  await expect(page.locator(".about .outdated")).toHaveCount(0);
  await button(page.locator(".welcome"), "See its rules").click();
  await expect(page.locator(".code-comment").first()).toContainText("A murmuration");

  await open(page, "preset=starlings&seed=1");
  expect(await page.evaluate(() => flurry.view("x").length)).toBe(5001);
});

// The canvas really shows the agents, with WebGL and without.

import { differences, expect, framing, hashAfter, open, picture, test, withoutWebGl } from "./page.js";

for (const renderer of ["webgl2", "canvas2d"]) {
  test.describe(renderer, () => {
    test.beforeEach(async ({ page }) => {
      if (renderer === "canvas2d") await withoutWebGl(page);
    });

    for (const link of [
      "flock&preset=classic",
      "crowd&preset=bottleneck",
      "crowd&preset=storeys",
      "snow&preset=still-air&count=5000",
    ]) {
      test(`${link} is drawn, and moves`, async ({ page }) => {
        await open(page, `scene=${link}&seed=1&paused=1`);
        await expect(page.locator(".picture")).toHaveAttribute("data-renderer", renderer);
        const before = await picture(page);
        expect((await differences(page, before, await picture(page, ".agents"))).length).toBeGreaterThan(500);
        await hashAfter(page, 30);
        expect((await differences(page, before, await picture(page))).length).toBeGreaterThan(500);
      });
    }

    test("a bird is drawn where the core says that it is", async ({ page }) => {
      await open(page, "scene=flock&preset=classic&count=1&seed=1&paused=1");
      const sightings = [];
      for (const steps of [0, 40]) {
        await hashAfter(page, steps);
        const places = await differences(page, await picture(page), await picture(page, ".agents"));
        const pixel = [0, 1].map(
          (axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length,
        );
        sightings.push([
          ...pixel,
          ...(await page.evaluate(() => [flurry.view("x")[0], flurry.view("y")[0]])),
        ]);
      }
      const { scale } = await framing(page, 40);
      const [right, down, x, y] = sightings[1].map((value, i) => value - sightings[0][i]);
      expect(Math.hypot(x, y)).toBeGreaterThan(3);
      expect(Math.hypot(right - x * scale, down + y * scale)).toBeLessThan(4);
    });
  });
}

// Heavy scenes are made in slices.

import { drawn, expect, hashAfter, open, test, withoutWebGl } from "./page.js";

const HEAVY = {
  flock: "preset=classic&count=900000&width=2000&height=2000",
  snow: "preset=still-air&count=700000",
  crowd: "preset=counterflow&count=100000",
};

/** Runs in the page. Restarts twice by key, and gives the hash that a script then reads in the same turn. */
function restartTwice(reads) {
  for (const key of "rr") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return reads ? flurry.hash() : undefined;
}

for (const [scene, pairs] of Object.entries(HEAVY))
  test(`a heavy ${scene} that is restarted while it is made keeps its bits`, async ({ page }) => {
    const link = `scene=${scene}&${pairs}&seed=2&paused=1`;
    await withoutWebGl(page);
    await open(page, link);
    // The page's first scene is made in one go.
    const [start, afterOne] = [await hashAfter(page, 0), await hashAfter(page, 1)];
    expect(await page.evaluate(restartTwice, true)).toBe(start);
    await page.evaluate(restartTwice, false);
    await drawn(page);
    expect(await hashAfter(page, 1)).toBe(afterOne);
    expect(await page.evaluate(() => flurry.seek(0).then(flurry.hash))).toBe(start);
  });

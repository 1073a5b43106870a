// What the package gives beside the page: the element, and the API in Node. scripts/check-install.js installs it.

import { readFileSync } from "node:fs";
import { Run } from "../../api/index.js";
import init from "../../www/pkg/flurry.js";
import { expect, native, test, visit } from "./page.js";

const FLOCK = "scene=flock&seed=7&count=60&paused=1";
const SNOW = "scene=snow&seed=2&count=40&paused=1";

async function hashIn(element, steps) {
  const inside = element.locator("iframe").contentFrame().locator(".picture");
  return inside.evaluate((_, steps) => flurry.step(steps).then(flurry.hash), steps);
}

test("<flurry-scene> puts scenes on another site's page, and follows its link", async ({ page }) => {
  await page.setViewportSize({ width: 700, height: 1200 });
  await visit(
    page,
    `<flurry-scene link="${FLOCK}" label="Birds"></flurry-scene>
     <script src="${process.env.FLURRY_SITE}flurry-scene.js"></script>
     <flurry-scene link="https://example.org/flurry/#${SNOW}"></flurry-scene>`,
  );
  const [first, second] = await page.locator("flurry-scene").all();
  await expect(first.locator("iframe")).toHaveAttribute("title", "Birds");
  expect(await first.locator("iframe").boundingBox()).toMatchObject({ width: 684, height: 576 });
  expect(await hashIn(first, 10)).toBe(native(FLOCK, 10).hash);
  expect(await hashIn(second, 10)).toBe(native(SNOW, 10).hash);

  const visits = await page.evaluate(() => history.length);
  await first.evaluate((element, link) => Object.assign(element, { link }), SNOW);
  expect(await hashIn(first, 3)).toBe(native(SNOW, 3).hash);
  expect(await page.evaluate(() => history.length)).toBe(visits);
});

test("the API steps a scene in Node as the command line does", async () => {
  const run = await Run.open(`${FLOCK}&nonsense=1`);
  expect(run.notices).toEqual([expect.stringContaining("nonsense")]);
  run.step(10);
  expect(run.set("cohesion", 99)).toEqual([expect.stringContaining("Using 10")]);
  expect(run.act("place 0 target 12 4 0")).toEqual([]);
  run.step(10);
  const { hash, metrics } = native(run.link("replay"), 20);
  expect([run.hash(), run.steps(), run.get("cohesion"), run.view("x").length]).toEqual([hash, 20, 10, 60]);
  expect(metrics).toMatchObject(run.metrics());
  expect(run.params().find(({ name }) => name === "cohesion").max).toBe(10);
  expect(() => run.step(-1)).toThrow(RangeError);

  const file = "tests/fixtures/steps.obj";
  const crowd = await Run.open("scene=crowd&seed=1&count=5");
  expect(() => crowd.openFiles([{ name: "a.obj", bytes: Buffer.from("v 1") }])).toThrow("a.obj, line 1");
  expect(crowd.openFiles([{ name: "steps.obj", bytes: readFileSync(file) }])).toEqual([]);
  crowd.step(20);
  expect(crowd.hash()).toBe(native(crowd.link(), 20, "--map", file).hash);
});

test("the core's memory is level after 200 changes of scene and 100,000 steps", async () => {
  const light = ["scene=flock&count=3000", "scene=snow&preset=vortices&count=20000", "scene=crowd&plan=gate"];
  const links = [...light, ...light, ...light, "scene=crowd&plan=storeys&spacing=0.25"];
  const tour = async (changes, steps) => {
    for (let change = 0; change < changes; change++) {
      const run = await Run.open(`${links[change % links.length]}&seed=${change}`);
      run.step(1);
      run.metrics();
      run.free();
    }
    for (const scene of ["flock", "crowd", "snow"]) {
      const run = await Run.open(`scene=${scene}&seed=1&count=8`);
      run.step(Math.ceil(steps / 3));
      run.free();
    }
    // A wasm memory never shrinks, so this shows scattered free space as well as leaks.
    return (await init()).memory.buffer.byteLength;
  };
  const warm = await tour(20, 100);
  expect(await tour(200, 100_000)).toBeLessThanOrEqual(warm + 2 ** 20);
});

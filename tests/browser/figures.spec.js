// A scene in someone else's page, and on an unattended screen.

import { button, drawn, expect, open, picture, spot, test, visit, withoutWebGl } from "./page.js";

const FLOCK = "scene=flock&preset=classic&seed=7&count=20";

test.beforeEach(({ page }) => withoutWebGl(page));

async function blog(page, link) {
  await visit(
    page,
    `<flurry-scene link="${link}"></flurry-scene>${"<p>Text</p>".repeat(100)}
     <script src="${process.env.FLURRY_SITE}flurry-scene.js"></script>`,
  );
  const inside = page.locator("flurry-scene iframe").contentFrame();
  await inside.locator(".picture").waitFor();
  return { inside, steps: () => inside.locator("body").evaluate(() => flurry.steps()) };
}

test("a figure is the picture, the chosen sliders, play, and a plot if asked for", async ({ page }) => {
  await page.setViewportSize({ width: 680, height: 480 });
  await open(page, `${FLOCK}&paused=1&ui=figure`);
  expect(await page.locator(".picture").boundingBox()).toEqual({ x: 0, y: 0, width: 680, height: 480 });
  await expect(page.getByRole("button")).toHaveAccessibleName("Play");
  await open(page, `${FLOCK}&paused=1&ui=figure&controls=noise&plot=groups`);
  await expect(page.getByRole("slider")).toHaveAccessibleName("Noise");
  await expect(page.getByRole("img", { name: /^Groups/ })).toBeInViewport({ ratio: 1 });
  await open(page, `${FLOCK}&paused=1&controls=none`);
  expect((await page.locator(".picture").boundingBox()).width).toBe(680);
});

test("the element is set, played and paused, and reports its metrics", async ({ page }) => {
  const { inside, steps } = await blog(page, `${FLOCK}&paused=1&ui=figure&plot=groups`);
  const element = page.locator("flurry-scene");
  await element.evaluate((scene, link) => {
    scene.addEventListener("metrics", ({ detail }) => Object.assign(window, { heard: detail }));
    // These are asked of a frame that has not loaded yet.
    scene.link = link;
    scene.set("cohesion", 3);
    scene.play();
  }, `${FLOCK}&paused=1&ui=figure&plot=milling`);
  await page.waitForFunction(() => window.heard?.step > 20);
  await element.evaluate((scene) => scene.pause());
  await expect(button(inside, "Play")).toBeVisible();
  const own = await inside
    .locator("body")
    .evaluate(() => [flurry.get("cohesion"), flurry.metrics(["polarity", "milling"])]);
  expect(own[0]).toBe(3);
  await expect.poll(() => page.evaluate(() => heard)).toMatchObject({ step: await steps(), metrics: own[1] });
});

test.describe("with a mouse and a finger", () => {
  test.use({ hasTouch: true });

  test("the wheel and a swipe scroll the host, and the scene runs only while in view", async ({ page }) => {
    const { steps } = await blog(page, `${FLOCK}&ui=figure`);
    const scrolled = () => page.evaluate(() => scrollY);
    const device = await page.context().newCDPSession(page);
    for (const [type, y] of [["touchStart", 400], ["touchMove", 350], ["touchMove", 300], ["touchEnd"]])
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 300, y }] : [] });
    await expect.poll(scrolled).toBeGreaterThan(30);
    await page.mouse.move(300, 20);
    await page.mouse.wheel(0, 2000);
    await expect.poll(scrolled).toBeGreaterThan(1500);
    const stepsInAWhile = async () => {
      const before = await steps();
      await page.waitForTimeout(300);
      return (await steps()) - before;
    };
    await expect.poll(stepsInAWhile).toBe(0);
    await page.evaluate(() => scrollTo(0, 0));
    await expect.poll(stepsInAWhile).toBeGreaterThan(0);
  });
});

test("a kiosk has large controls and no dialogs, keeps its address, and goes back when idle", async ({
  page,
}) => {
  await page.clock.install();
  await open(page, `${FLOCK}&paused=1&ui=kiosk&idle=60`);
  const [address, visits, first] = [
    page.url(),
    await page.evaluate(() => history.length),
    await picture(page),
  ];
  const cohesion = page.getByRole("slider", { name: "Cohesion", exact: true });
  expect((await cohesion.boundingBox()).height).toBeGreaterThanOrEqual(44);
  await expect(page.getByRole("button", { name: /Share|Save|Menu|Lessons|Options/ })).toHaveCount(0);
  await page.mouse.move(...(await spot(page, 0.5, 0.5)));
  await page.mouse.wheel(0, -400);
  await cohesion.fill("4");
  await page.clock.fastForward(40_000);
  await page.keyboard.press("?");
  await page.clock.fastForward(40_000);
  await expect(cohesion).toHaveValue("4");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.clock.fastForward(30_000);
  await expect(cohesion).toHaveValue("1");
  expect(await picture(page)).toEqual(first);

  await button(page, "Crowd").click();
  await drawn(page);
  await page.clock.fastForward(70_000);
  await expect(cohesion).toBeVisible();
  expect([page.url(), await page.evaluate(() => history.length)]).toEqual([address, visits]);
});

// The panel, the transport, the address and sharing, used as a person would.

import { button, expect, hashAfter, open, picture, spot, test } from "./page.js";

const CLASSIC = "scene=flock&preset=classic&seed=7&paused=1";
const steps = (page) => page.evaluate(() => flurry.steps());
const get = (page, name) => page.evaluate((name) => flurry.get(name), name);

test("the page opens on a moving flock, writes its seed and count down, and asks nothing of other hosts", async ({
  page,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await open(page);
  await expect.poll(() => steps(page)).toBeGreaterThan(3);
  await expect(page).toHaveURL(/#scene=flock&v=1&rev=\d+&preset=starlings&seed=\d+&count=[12]000$/);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(
    requests.filter((url) => !url.startsWith(process.env.FLURRY_SITE) && !/^(data|blob):/.test(url)),
  ).toEqual([]);
});

test("one click changes the scene, and Back returns to the last one", async ({ page }) => {
  await open(page, `${CLASSIC}&cohesion=3`);
  for (const [label, metric] of [
    ["Crowd", "remaining"],
    ["Snow", "fall_speed"],
  ]) {
    await button(page, label).click();
    await expect.poll(() => steps(page)).toBeGreaterThan(0);
    expect(await page.evaluate(() => flurry.metrics())).toHaveProperty(metric);
  }
  await page.evaluate(() => history.go(-2));
  await expect(page.getByRole("slider", { name: "Cohesion", exact: true })).toHaveValue("3");
});

test("a slider changes the run, and the copied link restores it", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, CLASSIC);
  const untouched = await hashAfter(page, 300);
  await button(page, "Restart").click();
  const box = await page.getByRole("slider", { name: "Alignment", exact: true }).boundingBox();
  await page.mouse.move(box.x + box.width * 0.6, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x - 20, box.y, { steps: 5 });
  await page.mouse.up();
  await expect(page).toHaveURL(/&alignment=0&/);
  const changed = await hashAfter(page, 300);
  expect(changed).not.toBe(untouched);
  expect(await page.evaluate(() => flurry.metrics().polarity)).toBeLessThan(0.4);

  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  await open(page, await page.evaluate(() => navigator.clipboard.readText()));
  expect(await hashAfter(page, 300)).toBe(changed);
});

test("Share offers the settings first, and a replay that moves the controls", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 50);
  await page.getByRole("slider", { name: "Cohesion", exact: true }).fill("4");
  const hash = await hashAfter(page, 50);
  await button(page, "Share…").click();
  await expect(page.getByRole("radio", { name: "These settings" })).toBeChecked();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/&cohesion=4&paused=1$/);
  await page.getByRole("radio", { name: "Replay what I did" }).check();
  await open(page, await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(page.getByRole("slider", { name: "Cohesion", exact: true })).toHaveValue("1");
  expect(await hashAfter(page, 100)).toBe(hash);
  await expect(page.getByRole("slider", { name: "Cohesion", exact: true })).toHaveValue("4");
  await expect(page).toHaveURL(/actions=/);
});

test("Back brings back a recording that Restart cleared", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 20);
  await page.evaluate(() => flurry.set("noise", 2));
  const hash = await hashAfter(page, 20);
  await button(page, "Restart").click();
  await page.goBack();
  await expect.poll(() => page.evaluate(() => flurry.hash())).toBe(hash);
  await page.evaluate(() => flurry.seek(0));
  expect([await get(page, "noise"), await hashAfter(page, 40)]).toEqual([0.2, hash]);
});

test("with no clipboard, Copy link shows the link to copy by hand", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await open(page, CLASSIC);
  await button(page, "Copy link").click();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/seed=7/);
});

test("a number field takes a decimal comma, refuses nonsense, and resets", async ({ page }) => {
  await open(page, CLASSIC);
  const field = page.getByRole("textbox", { name: "Noise, as a number" });
  for (const [typed, kept] of [
    ["1,5", "1.5"],
    ["loud", "1.5"],
    ["80", "5"],
  ]) {
    await field.fill(typed);
    await field.press("Enter");
    await expect(field).toHaveValue(kept);
  }
  await expect(page.getByRole("alert")).toHaveText([/“loud” does not suit Noise/, /“80”.*Using 5/]);
  await button(page, "Reset Noise to 0.2").click();
  expect(await get(page, "noise")).toBe(0.2);
});

test("arrow keys get a logarithmic slider off its lowest value", async ({ page }) => {
  await open(page, `${CLASSIC}&count=1`);
  await page.getByRole("slider", { name: "Birds" }).press("ArrowRight");
  expect(await get(page, "count")).toBe(2);
});

test("controls that do not apply are hidden", async ({ page }) => {
  await open(page, CLASSIC);
  await page.getByText("Motion", { exact: true }).click();
  await expect(page.getByRole("slider", { name: "Lowest speed" })).toHaveCount(0);
  await page.getByRole("combobox", { name: "Speed", exact: true }).selectOption("Variable");
  await expect(page.getByRole("slider", { name: "Lowest speed" })).toBeVisible();
});

test("the transport steps, plays, pauses, restarts, reseeds and sets the speed", async ({ page }) => {
  await open(page, CLASSIC);
  const start = await hashAfter(page, 0);
  await button(page, "Single step").click();
  await expect(page.getByText("step 1 ·")).toBeVisible();
  const emptyPlot = await page.locator(".plot").first().screenshot();
  await page.getByRole("combobox", { name: "Playback speed" }).selectOption("4");
  await button(page, "Play").click();
  await expect.poll(() => steps(page)).toBeGreaterThan(100);
  await button(page, "Pause").click();
  const paused = await steps(page);
  expect(await page.locator(".plot").first().screenshot()).not.toEqual(emptyPlot);
  expect(await steps(page)).toBe(paused);
  await expect(page).toHaveURL(/seed=7&tempo=4$/);
  await button(page, "Restart").click();
  expect(await hashAfter(page, 0)).toBe(start);
  await button(page, "New seed").click();
  expect(await hashAfter(page, 0)).not.toBe(start);
});

test("another link loads in the open tab, from the address bar or the clipboard", async ({ page }) => {
  await open(page, CLASSIC);
  await page.evaluate(() => {
    window.sameTab = true;
    flurry.set("noise", 1);
    flurry.set("noise", 2);
  });
  await page.goto(`${process.env.FLURRY_SITE}#scene=snow&count=77&seed=2&paused=1`);
  await expect(page.getByRole("textbox", { name: "Flakes, as a number" })).toHaveValue("77");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "(https://example.org/%23SCENE=crowd&amp;count=12&amp;paused=1).");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page).toHaveURL(/scene=crowd.*count=12/);
  expect(await page.evaluate(() => window.sameTab)).toBe(true);
});

test("a query string is read, and moves to the fragment", async ({ page }) => {
  await open(page, `${process.env.FLURRY_SITE}?scene=snow&count=9&seed=4&utm_source=mail`);
  await expect(page).toHaveURL(/path\/#scene=snow.*seed=4&count=9$/);
});

test("a bad link loads what it can, says what it could not as plain text, and stays in the address", async ({
  page,
}) => {
  await open(page, "scene=flock&count=33&cohesion=<img src=x onerror=alert(1)>&actions=pdnd");
  await expect(page.getByRole("alert")).toHaveText([
    /actions value is cut off/,
    /“<imgsrc=x.*Cohesion.*Using 1/,
  ]);
  await expect(page.locator(".notice img")).toHaveCount(0);
  expect(await get(page, "count")).toBe(33);
  await expect(page).toHaveURL(/actions=pdnd/);
});

test("the heaviest link runs in slow motion, says so, and its controls answer", async ({ page }) => {
  await open(page, "scene=flock&count=2000000&vision_radius=100&cohesion_radius=100&seed=1");
  await expect(page.getByText(/Slow motion.*Drawing 1 in/)).toBeVisible();
  await page.getByRole("textbox", { name: "Birds, as a number" }).fill("50");
  await page.keyboard.press("Enter");
  await expect.poll(() => steps(page)).toBeGreaterThan(10);
});

test("the mouse pans and zooms, and the view can be reset", async ({ page }) => {
  await open(page, CLASSIC);
  const first = await picture(page);
  await page.mouse.move(...(await spot(page, 0.5, 0.5)));
  await page.mouse.wheel(0, -400);
  const zoomed = await picture(page);
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, 0.3, 0.4)), { steps: 3 });
  await page.mouse.up();
  expect(new Set([first, zoomed, await picture(page)].map((shot) => shot.toString("base64"))).size).toBe(3);
  await button(page, "Reset the view").click();
  expect(await picture(page)).toEqual(first);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("one finger pans and two zoom", async ({ page }) => {
    await open(page, CLASSIC);
    const device = await page.context().newCDPSession(page);
    const shots = [await picture(page)];
    for (const [from, to] of [
      [[150], [220]],
      [
        [150, 220],
        [90, 280],
      ],
    ]) {
      for (const [type, xs] of [
        ["touchStart", from],
        ["touchMove", to],
        ["touchEnd", []],
      ]) {
        await device.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: xs.map((x, id) => ({ x, y: 200, id })),
        });
      }
      shots.push(await picture(page));
    }
    expect(new Set(shots.map((shot) => shot.toString("base64"))).size).toBe(3);
    await expect(button(page, "Menu")).toBeInViewport();
  });

  test("the tools fold into one row, and a tap takes one and uses it", async ({ page }) => {
    await open(page, CLASSIC);
    expect((await page.getByRole("toolbar").boundingBox()).height).toBeLessThan(60);
    await button(page, "More tools").tap();
    await button(page, "Set a target").tap();
    await page.touchscreen.tap(...(await spot(page, 0.5, 0.5)));
    await expect(page).toHaveURL(/layout=/);
    await button(page, "More buttons").tap();
    await button(page, "Hide the panel").tap();
    expect((await page.locator(".stage").boundingBox()).height).toBe(844);
  });
});

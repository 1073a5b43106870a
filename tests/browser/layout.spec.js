// The page fits: at each size and in each language, cause and effect share the screen, and nothing is cut.

import {
  button,
  choosePreset,
  drawn,
  expect,
  framing,
  hashAfter,
  open,
  spot,
  test,
  withoutWebGl,
} from "./page.js";

const LAPTOP = { viewport: { width: 1366, height: 650 } };
const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
const SCREENS = [
  ["a laptop", LAPTOP, ""],
  ["a frame", { viewport: { width: 640, height: 480 } }, ""],
  ["a phone", PHONE, ""],
  ["a projector", LAPTOP, "&theme=projector"],
];
const VIEWS = [
  "scene=flock&preset=hunt&count=20",
  "scene=flock&preset=one-mind",
  "scene=crowd&preset=corridor&count=9",
  "scene=crowd&preset=editor&count=9",
  "scene=snow&preset=one-flake",
  "scene=flock&preset=classic&count=9&ui=figure&controls=noise,cohesion&plot=polarity",
  "scene=flock&preset=classic&count=9&ui=kiosk",
  "lesson=three-rules&step=3",
];
/** Wider than any face that a system would choose, so that the checks hold whichever is installed. */
const WIDE_TYPE = "body { font-family: monospace !important }";

/** In the page: each text that is cut or sticks out sideways, and each target that is under `least` pixels. */
function faults(least) {
  const found = [];
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.getElementById("app");
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest("[inert], .unseen, option, svg, math") &&
    element.getBoundingClientRect().width > 1;
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, range] = [texts.currentNode, new Range()];
    if (!text.data.trim() || !isShown(text.parentElement)) continue;
    range.selectNode(text);
    const { left, right } = range.getBoundingClientRect();
    for (let holder = text.parentElement; holder; holder = holder.parentElement) {
      const holds =
        holder.matches("button, .button, #app") || getComputedStyle(holder).overflowX !== "visible";
      const box = holder.getBoundingClientRect();
      if (holds && box.width > 0 && (left < box.left - 1 || right > box.right + 1))
        found.push(`cut: ${text.data}`);
      if (holder === top) break;
    }
  }
  for (const control of top.querySelectorAll("button, select, summary, input, textarea, label.button")) {
    if (!isShown(control)) continue;
    const target = (control.matches("[type=checkbox], [type=radio]") && control.closest("label")) || control;
    const { left, right, width, height } = target.getBoundingClientRect();
    const name = control.ariaLabel ?? (target.textContent || control.id);
    if (left < -1 || right > innerWidth + 1) found.push(`off the screen: ${name}`);
    if (Math.min(width, height) < least - 0.5)
      found.push(`${Math.round(width)} x ${Math.round(height)}: ${name}`);
  }
  return [...new Set(found)].slice(0, 8);
}

/** In the page: whether all of an element is on the screen, with nothing over its middle or its ends. */
function isClear(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isOwn = (x, y) => element.contains(document.elementFromPoint(x, y));
  return [top + 3, (top + bottom) / 2, bottom - 3].every((y) => isOwn((left + right) / 2, y));
}

async function show(page, link) {
  await page.evaluate((link) => flurry.open(link), `${link}&seed=1&paused=1`);
  await expect(page.locator("html")).toHaveAttribute("lang", /lang=(\w+)/.exec(link)[1]);
}

test.beforeEach(({ page }) => withoutWebGl(page));

for (const [screen, device, theme] of SCREENS) {
  test.describe(`on ${screen}`, () => {
    test.use(device);
    const least = device.hasTouch ? 44 : 24;
    test.beforeEach(async ({ page }) => {
      await open(page, "count=1&paused=1");
    });

    test("the control in use, the picture and the plot are in view together", async ({ page }) => {
      for (const language of ["en", "fr"]) {
        if (language === "fr") await page.addStyleTag({ content: WIDE_TYPE });
        for (const view of VIEWS) {
          const where = `${view}&lang=${language}${theme}`;
          await show(page, where);
          const isLesson = view.includes("lesson");
          if (isLesson) await page.locator(".lesson-step .control").first().waitFor();
          const slider = page.locator(".control [type=range]").last();
          await slider.evaluate((own) => own.scrollIntoView({ block: "nearest" }));
          await drawn(page);
          const parts = [slider, page.locator(".picture"), page.locator(".measures .plot")];
          if (isLesson) parts.push(page.locator(".instruction"), page.locator(".pinned .primary"));
          for (const part of parts) expect.soft(await part.evaluate(isClear), `${where}: ${part}`).toBe(true);
          expect.soft((await parts[1].boundingBox()).height, where).toBeGreaterThan(150);
          expect.soft(await page.evaluate(faults, least), where).toEqual([]);
        }
      }
    });

    test("no label is cut and no target is small, in any group, dialog or section", async ({ page }) => {
      await page.addStyleTag({ content: WIDE_TYPE });
      const check = async (where) => {
        await page.evaluate(() => {
          for (const group of document.querySelectorAll("details")) group.open = true;
        });
        await drawn(page);
        expect.soft(await page.evaluate(faults, least), where).toEqual([]);
      };
      for (const scene of ["crowd&preset=search", "snow&preset=gusts&count=9", "flock&preset=drones"]) {
        await show(page, `scene=${scene}&lang=fr${theme}`);
        if (!scene.includes("search")) await page.locator(".picker").click();
        await check(scene);
      }
      const menu = page.locator("#menu");
      const entries = page.locator(".menu button:not(.copy)");
      for (let entry = 0; entry < (await entries.count()); entry++) {
        const name = await entries.nth(entry).textContent();
        if (await menu.isVisible()) await menu.click().then(() => check("the menu"));
        await entries.nth(entry).click();
        await page.locator("dialog .sheet, .section .content button").first().waitFor();
        await check(name);
        if (await page.locator("dialog[open]").count()) await page.keyboard.press("Escape");
        else await page.locator(".section > header button").click();
      }
    });
  });
}

test("every preset brings its own few controls, tools and measure", async ({ page }) => {
  await open(page, "scene=flock&preset=hunt&paused=1");
  await expect(page.locator(".featured")).toContainText("Predators");
  await expect(page.locator(".readouts")).toContainText("Catches");
  await expect(button(page, "Steer a predator")).toHaveText("Steer");
  for (const scene of ["flock", "crowd", "snow"]) {
    await show(page, `scene=${scene}&count=1&lang=en`);
    await page.locator(".picker").click();
    const names = await page
      .locator("[data-preset]")
      .evaluateAll((all) => all.map((own) => own.dataset.preset));
    await page.locator(".picker").click();
    for (const name of names) {
      await show(page, `scene=${scene}&preset=${name}&count=2&lang=en`);
      const [controls, tools, measures] = await page.evaluate(() =>
        [".featured .control", ".tools [aria-pressed]", ".readouts strong"].map(
          (part) => document.querySelectorAll(part).length,
        ),
      );
      // A control would void a game's score, which shows on the picture.
      if (["be-the-falcon", "pen-the-sheep"].includes(name)) {
        expect.soft([controls, tools, measures], name).toEqual([0, 1, 0]);
        continue;
      }
      expect
        .soft([controls >= 2, controls <= 8, tools >= 1, tools <= 6, measures >= 1], name)
        .not.toContain(false);
    }
  }
});

test("what differs from the preset shows in a folded group, and the description goes", async ({ page }) => {
  await open(page, "scene=flock&preset=classic&seed=1&paused=1");
  const [about, cohesion] = [
    page.getByText("three equal rules"),
    page.getByRole("slider", { name: "Cohesion", exact: true }),
  ];
  await expect(about).toBeVisible();
  const place = await cohesion.boundingBox();
  await cohesion.fill("3");
  await expect(about).toBeHidden();
  expect(await cohesion.boundingBox()).toEqual(place);

  await open(page, "scene=flock&preset=classic&seed=1&paused=1&vision_radius=2&formula=centre/5");
  await expect(page.locator("details[open]")).toHaveCount(0);
  await expect(page.getByText("Changed: Your rule, Vision radius.")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Formula" })).toHaveValue("centre/5");
  await expect(page.getByRole("textbox", { name: "Vision radius, as" })).toHaveValue("2");
});

test("Space after a click on a preset pauses, and after Tab presses the button", async ({ page }) => {
  await open(page, "scene=flock&preset=classic&count=5&paused=1");
  await choosePreset(page, "emergent-leaders");
  await expect.poll(() => page.evaluate(() => flurry.steps())).toBeGreaterThan(5);
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
  expect(await page.evaluate(() => flurry.steps())).toBeGreaterThan(5);
  await expect(page.locator(".tiles")).toHaveCount(0);
  for (const key of ["Tab", "Shift+Tab", "Space"]) await page.keyboard.press(key);
  await expect(page.locator(".tiles")).toBeVisible();
});

test("a bird's card and the snow's plot leave the picture whole and in place", async ({ page }) => {
  await open(page, "scene=flock&preset=classic&count=9&seed=1&paused=1");
  const before = await framing(page, 40);
  await page.evaluate(() => flurry.set("selected", 1));
  for (const part of [".mind", ".measures"]) {
    const [card, view] = [
      await page.locator(part).boundingBox(),
      await page.locator(".picture").boundingBox(),
    ];
    expect(card.x).toBeGreaterThanOrEqual(view.x + view.width - 1);
    if (part === ".mind") expect(await framing(page, 40)).toEqual(before);
    await page.evaluate(() => flurry.open("scene=snow&preset=one-flake&paused=1"));
  }
});

test("a plain background is one colour, and is in the link", async ({ page }) => {
  await open(page, "scene=flock&preset=classic&edges=wrap&dimensions=3d&count=5&seed=1&paused=1");
  const colours = () =>
    page.locator(".backdrop").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(2, 0, 1, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  expect(await colours()).toBeGreaterThan(20);
  await button(page, "Options").click();
  await page.getByRole("checkbox", { name: "Plain background" }).check();
  await expect.poll(colours).toBe(1);
  await expect(page).toHaveURL(/background=plain/);
  await open(page, "scene=snow&count=5&paused=1&background=plain");
  expect(await colours()).toBe(1);
});

test.describe("the first screen", () => {
  test.use({ reducedMotion: "reduce" });

  test("says what Flurry is, has no jargon, and starts a lesson", async ({ page }) => {
    await open(page);
    await expect(page.getByText("Flurry shows how a few simple rules")).toBeInViewport();
    await expect(page.getByText(/^Area|ms a step|seed/).filter({ visible: true })).toHaveCount(0);
    await button(page, "Start here").click();
    await expect(page.locator(".lesson-step")).toContainText("Birds with no rules");
  });

  test.describe("on a phone", () => {
    test.use(PHONE);

    test("is the sky, which answers a touch", async ({ page }) => {
      await open(page);
      expect((await page.locator(".picture").boundingBox()).height).toBeGreaterThan(0.6 * 750);
      expect(await page.evaluate(faults, 44)).toEqual([]);
      await expect(page.getByText("Touch the sky")).toBeVisible();
      await page.mouse.move(...(await spot(page, 0.5, 0.5)));
      await page.mouse.down();
      await hashAfter(page, 1);
      await page.mouse.up();
      await expect(page.getByText("Touch the sky")).toBeHidden();
      expect(await page.evaluate(() => flurry.link("replay"))).toContain("actions=");
      await button(page, "Controls").tap();
      await expect(page.locator(".measures")).toBeVisible();
    });
  });
});

// The page by keyboard, by screen reader, on a projector and at rest, and axe's verdict on every view.

import AxeBuilder from "@axe-core/playwright";
import {
  button,
  choosePreset,
  differences,
  drawn,
  expect,
  framing,
  fromMenu,
  hashAfter,
  open,
  picture,
  test,
} from "./page.js";

const CLASSIC = "scene=flock&preset=classic&seed=7&paused=1";
const steps = (page) => page.evaluate(() => flurry.steps());

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("the keyboard selects a bird, places a disc and a wall, and moves the view", async ({ page }) => {
  await open(page, `${CLASSIC}&count=1`);
  const [x, y] = await page.evaluate(() => [flurry.view("x")[0], flurry.view("y")[0]]);
  await press(page, "Tab");
  await expect(page.getByRole("application")).toBeFocused();
  const { scale } = await framing(page, 40);
  const [right, down] = [x - 20, 20 - y].map((units) => Math.round((units * scale) / 10));
  await press(page, ...Array(Math.abs(right)).fill(right > 0 ? "ArrowRight" : "ArrowLeft"));
  await press(page, ...Array(Math.abs(down)).fill(down > 0 ? "ArrowDown" : "ArrowUp"), "Enter");
  expect(await page.evaluate(() => flurry.get("selected"))).toBe(1);

  await open(page, `${CLASSIC}&count=1`);
  const empty = await picture(page);
  await press(page, "5", "Enter");
  const drawnOn = async () => {
    const places = await differences(page, empty, await picture(page, ".cursor"));
    return [0, 1].map(
      (axis) => Math.max(...places.map((at) => at[axis])) - Math.min(...places.map((at) => at[axis])),
    );
  };
  for (const side of await drawnOn()) expect(Math.abs(side - 52)).toBeLessThan(4);
  await press(page, "Control+z", "Shift+Enter", ...Array(10).fill("ArrowRight"), "Enter");
  const [length, thickness] = await drawnOn();
  expect(Math.abs(length - 108) + Math.abs(thickness - 8)).toBeLessThan(5);

  const shots = [await picture(page, ".cursor")];
  for (const key of ["Shift+ArrowLeft", "+", "0"]) {
    await press(page, key);
    shots.push(await picture(page, ".cursor"));
  }
  expect(new Set(shots.map((shot) => shot.toString("base64"))).size).toBe(3);
  expect(shots[3]).toEqual(shots[0]);
});

test("shortcuts work, but not while typing or once they are switched off", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 100);
  for (const [key, step] of [
    [".", 101],
    ["j", 41],
    ["l", 101],
    ["r", 0],
  ]) {
    await press(page, key);
    await expect(page.getByText(`step ${step} ·`)).toBeVisible();
  }
  await press(page, "Space");
  await expect(button(page, "Pause")).toBeVisible();
  await press(page, "k", "h");
  await expect(page.locator(".panel")).toBeHidden();
  await press(page, "h", "f");
  await page.waitForFunction(() => document.fullscreenElement);
  await press(page, "f");
  await page.getByRole("textbox", { name: "Noise, as a number" }).press("p");
  await page.keyboard.press("Backspace");
  await button(page, "Keys and help").press("?");
  await page.getByRole("checkbox", { name: "Use these single keys" }).uncheck();
  await press(page, "Escape", "p");
  await expect(button(page, "Keys and help")).toBeFocused();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

test("a screen reader is told the scene's state", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 300);
  const polarity = (await page.evaluate(() => flurry.metrics().polarity)).toFixed(2);
  const words = `Flock, Classic. Birds 100. Paused at 5 s. Polarity ${polarity}`;
  await expect(page.getByRole("application")).toHaveAccessibleDescription(new RegExp(`^${words}`));
  await press(page, "d");
  await expect(page.locator(".stage [aria-live]").first()).toContainText(words);
});

test("the projector theme thickens marks and type, and a click still lands where it is aimed", async ({
  page,
}) => {
  const widths = [];
  for (const theme of ["light", "projector"]) {
    await open(page, `${CLASSIC}&count=1&theme=${theme}`);
    await press(page, "4");
    const empty = await picture(page, ".cursor");
    const { x, y } = await page.locator(".picture").boundingBox();
    await page.mouse.click(x + 300, y + 300);
    const across = (await differences(page, empty, await picture(page))).map(([x]) => x);
    expect(Math.abs(Math.max(...across) + Math.min(...across) - 600)).toBeLessThan(3);
    const type = await page.locator("h1").evaluate((title) => getComputedStyle(title).fontSize);
    widths.push([Math.max(...across) - Math.min(...across), Number.parseFloat(type)]);
  }
  expect(widths[1][0] / widths[0][0]).toBeGreaterThan(1.4);
  expect(widths[1][1] / widths[0][1]).toBe(1.25);
});

test("with reduced motion the page starts paused, and plays when asked", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "scene=flock&preset=classic");
  await choosePreset(page, "dusk");
  await drawn(page);
  expect(await steps(page)).toBe(0);
  await button(page, "Play").click();
  await expect.poll(() => steps(page)).toBeGreaterThan(0);
});

test("a paused or hidden page runs no frame and no timer", async ({ page }) => {
  await page.addInitScript(() => {
    window.calls = 0;
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
      const original = window[name];
      window[name] = (job, ...rest) => original((...given) => job(...given, window.calls++), ...rest);
    }
  });
  const callsInAWhile = async () => {
    const before = await page.evaluate(() => calls);
    await page.waitForTimeout(500);
    return (await page.evaluate(() => calls)) - before;
  };
  const hide = (hidden) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  for (const link of ["crowd&preset=search", "snow&count=50", "flock&preset=classic&music=on"]) {
    await open(page, `scene=${link}&paused=1`);
    await button(page, "Play").click();
    if (link.includes("music")) await page.locator(".cards button").click();
    await button(page.locator(".transport"), "Pause").click();
    await expect.poll(callsInAWhile, { message: link, timeout: 40_000 }).toBe(0);
  }
  await button(page, "Play").click();
  await expect.poll(callsInAWhile).toBeGreaterThan(0);
  await hide(true);
  await expect.poll(callsInAWhile).toBe(0);
  const held = await steps(page);
  await hide(false);
  await expect.poll(() => steps(page)).toBeGreaterThan(held);
});

/** Checks what is on show in each theme. Only colours and sizes differ from one to the next. */
async function audit(page, view, part = "html") {
  for (const theme of ["light", "dark", "projector"]) {
    await page.evaluate((theme) => {
      document.documentElement.dataset.theme = theme;
      for (const group of document.querySelectorAll("details")) group.open = true;
    }, theme);
    const axe = new AxeBuilder({ page })
      .include(part)
      .setLegacyMode()
      .options({ resultTypes: ["violations"] });
    if (theme === "light") axe.withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]);
    else
      axe.withRules(["color-contrast", "link-in-text-block", "target-size", "scrollable-region-focusable"]);
    const found = (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
    expect.soft(found, `${view}, ${theme}`).toEqual([]);
  }
}

test.describe("axe finds no violation of WCAG 2.2 AA", () => {
  for (const link of [
    "scene=flock&preset=classic&count=30&selected=1&hierarchy=on&colour=heading&cohesion=2&bad=1",
    "scene=crowd&preset=search",
    "scene=flock&preset=classic&count=9&ui=figure&controls=noise&plot=polarity",
    "scene=snow&count=20&view=flake&title=Title&task=Task&locked=count",
  ]) {
    test(`in ${link}`, async ({ page }) => {
      await open(page, `${link}&paused=1`);
      await hashAfter(page, 5);
      await audit(page, link);
    });
  }

  test("in a lesson, its papers and the list of lessons", async ({ page }) => {
    await open(page, "lesson=write-your-own-rule&step=4");
    await page.getByRole("textbox", { name: "Formula", exact: true }).fill("centre + 1");
    await press(page, "Enter");
    await hashAfter(page, 30);
    await button(page, "Capture this plot").click();
    await audit(page, "a step");
    for (const name of ["Hand in", "Teacher's guide", "‹ All lessons"]) {
      await button(page, name).click();
      await audit(page, name);
      await press(page, "Escape");
    }
  });

  test("in the lesson editor, its sharing and the presenter", async ({ page }) => {
    await open(page, "lesson=three-rules&step=3&lesson_view=present");
    await button(page, "Reveal").click();
    await hashAfter(page, 1);
    await audit(page, "the presenter");
    await button(page, "‹ Stop presenting").click();
    await button(page, "Make my own copy").click();
    // So tall that nothing has scrolled halfway under the editor's buttons.
    await page.setViewportSize({ width: 1300, height: 2800 });
    await page.getByText("Facts to check").click();
    await audit(page, "the editor");
    await button(page, "Share").click();
    await audit(page, "sharing a lesson");
  });

  test("in the dialogs and the gallery, on a phone", async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await open(page, `${CLASSIC}&controls=cohesion,presets`);
    await audit(page, "phone");
    for (const [name, sign] of [
      ["Share…", "QR code"],
      ["QR code", "Scan to open"],
      ["Save…", "Import presets"],
      ["Keys and help", "Play or pause"],
      ["Options", "Plain background, for diagrams"],
      ["How many can this device run?", "Use this count"],
      ["Gallery", "Bottleneck"],
    ]) {
      if (/QR code|How many/.test(name)) await button(page, name).click();
      else {
        while ((await page.getByRole("dialog").count()) > 0) await press(page, "Escape");
        await fromMenu(page, name);
      }
      await expect(page.getByText(sign, { exact: true })).toBeVisible({ timeout: 60_000 });
      await audit(page, name);
    }
  });

  test("in the lab", async ({ page }) => {
    const small = "lab_seeds=1&lab_steps=20&scene=flock&seed=1&count=9";
    for (const link of [
      `lab=sweep&lab_vary=alignment:0:1:2;noise:0:1:2&${small}`,
      `lab=compare&${small}`,
      `lab=tune&lab_evaluations=8&lab_population=4&lab_unseen_seeds=2&preset=troop-wood&${small}`,
      `lab=learn&lab_rounds=2&lab_unseen_seeds=2&preset=prey&${small}`,
    ]) {
      await open(page, `${link}&paused=1`);
      await page.getByRole("navigation", { name: "Kind of experiment" }).waitFor();
      if (!link.includes("compare")) {
        await button(page, "Start").click();
        await expect(page.locator(".lab [role=status]").first()).not.toBeEmpty({ timeout: 60_000 });
        await button(page, "Set-up").click();
      }
      await audit(page, link, ".lab");
    }
  });
});

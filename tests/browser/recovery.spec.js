// Whatever breaks, the user's settings and drawing stay.

import { deflateSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "../../scripts/browsers.js";
import {
  button,
  choosePreset,
  differences,
  drop,
  expect,
  fromMenu,
  hashAfter,
  native,
  open,
  picture,
  test,
} from "./page.js";

const CLASSIC = "scene=flock&preset=classic&seed=7&paused=1";
const STOREYS = "scene=crowd&preset=storeys&count=20&seed=1&paused=1";

// Debian's headless shell has no handler for a wasm trap by guard page, and would lose the whole tab.
const args = [...CHROMIUM_FLAGS, "--js-flags=--wasm-enforce-bounds-checks"];
test.use({ launchOptions: { executablePath: findChromium(), args } });

/** Changes a setting, draws an obstacle, and gives the link that holds both. */
function work(page) {
  return page.evaluate(() => {
    flurry.set("cohesion", 3);
    flurry.act("place 1 obstacle 10 25 0 30 25 0 1");
    return flurry.link();
  });
}

test("a trap in the middle of a step starts a new core", async ({ page }) => {
  await page.addInitScript(() => {
    const { Instance } = WebAssembly;
    const { get } = Object.getOwnPropertyDescriptor(Instance.prototype, "exports");
    // Once, the step is sent to an address that does not exist, where the core really traps.
    Object.defineProperty(Instance.prototype, "exports", {
      get() {
        const own = get.call(this);
        const advance = (at, ...rest) =>
          own.playground_advance(window.faults-- > 0 ? 0xfffffff0 : at, ...rest);
        return { ...own, playground_advance: advance };
      },
    });
  });
  await open(page, CLASSIC);
  const link = await work(page);
  await page.evaluate(() => (window.faults = 1));
  await button(page, "Single step").click();
  await expect(page.getByRole("alert")).toContainText("restarted with your settings");
  expect(await hashAfter(page, 30)).toBe(native(link, 30).hash);

  // A link that crashes each time gives way to the opening scene, and Back returns to it.
  await page.evaluate(() => {
    window.faults = 3;
    return flurry
      .step(1)
      .then(() => flurry.step(1))
      .then(() => flurry.step(1));
  });
  await expect(page.getByRole("alert")).toContainText("gone back to the opening scene");
  await expect(page).not.toHaveURL(/classic/);
  await page.evaluate(() => {
    window.faults = 0;
    history.back();
  });
  await expect.poll(() => page.evaluate(() => flurry.link())).toBe(link);
  expect(page.errors.splice(0).join()).toContain("out of bounds");
});

test("with 48 MB of memory, a count that is too large is taken back or cut down", async () => {
  const args = [...CHROMIUM_FLAGS, "--js-flags=--wasm-max-mem-pages=768"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const page = await browser.newPage({ viewport: { width: 800, height: 500 }, serviceWorkers: "block" });
  await open(page, CLASSIC);
  const link = await work(page);
  await page.getByRole("textbox", { name: "Birds, as a number" }).fill("2000000");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("too little memory for that");
  await expect(page.getByRole("textbox", { name: "Birds, as a number" })).toHaveValue("100");
  expect(await hashAfter(page, 30)).toBe(native(link, 30).hash);

  await open(page, link.replace("&cohesion", "&count=2000000&cohesion"));
  await expect(page.getByRole("alert")).toContainText("with a count of 1000");
  expect(await hashAfter(page, 30)).toBe(native(`${link}&count=1000`, 30).hash);

  // Rewind's snapshots would fill this memory five times over, and must not end the run.
  await open(page, "scene=snow&count=50000&seed=1&paused=1&view=flake");
  await hashAfter(page, 1500);
  expect(await page.evaluate(() => flurry.steps())).toBe(1500);
  await browser.close();
});

for (const [fate, renderer] of [
  ["restored", "webgl2"],
  ["never restored", "webgl2"],
  ["gone for good", "canvas2d"],
]) {
  test(`the birds come back when a lost WebGL context is ${fate}`, async ({ page }) => {
    await open(page, CLASSIC);
    await work(page);
    const [hash, before] = [await hashAfter(page, 30), await picture(page)];
    await page.evaluate(async (fate) => {
      const canvas = document.querySelector(".agents");
      const switchboard = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      const original = HTMLCanvasElement.prototype.getContext;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return fate === "gone for good" && kind === "webgl2" ? null : original.call(this, kind, ...rest);
      };
      switchboard.loseContext();
      await new Promise((done) => canvas.addEventListener("webglcontextlost", () => setTimeout(done)));
      if (fate === "restored") switchboard.restoreContext();
    }, fate);
    const birds = async () =>
      (await differences(page, await picture(page), await picture(page, ".agents"))).length;
    await expect.poll(birds, { timeout: 40_000 }).toBeGreaterThan(5000);
    await expect(page.locator(".picture")).toHaveAttribute("data-renderer", renderer);
    if (renderer === "webgl2") expect(await differences(page, before, await picture(page))).toEqual([]);
    expect(await hashAfter(page, 0)).toBe(hash);
  });
}

test("when a worker dies without a word, the page bakes by itself, and a file can be tried again", async ({
  page,
}) => {
  await page.clock.install();
  await page.addInitScript(() => {
    window.deaths = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...given) {
      if (window.isMended) return postMessage.apply(this, given);
      this.terminate();
      window.deaths++;
    };
  });
  const outlast = async (deaths) => {
    await expect.poll(() => page.evaluate(() => window.deaths)).toBe(deaths);
    await page.clock.fastForward(61_000);
  };
  await page.goto(`${process.env.FLURRY_SITE}#${STOREYS}`);
  await outlast(1);
  const hash = await hashAfter(page, 20);
  expect(hash).toBe(native(STOREYS, 20).hash);

  const file = { name: "floor.obj", bytes: "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3" };
  await drop(page, file);
  await outlast(2);
  await expect(page.getByRole("alert")).toContainText("background task stopped");
  expect(await hashAfter(page, 0)).toBe(hash);
  await page.evaluate(() => (window.isMended = true));
  await drop(page, file);
  await expect(page.getByText("Walking on floor.obj")).toBeVisible();
});

test("damaged storage is set aside, and full storage loses nothing while the page is open", async ({
  page,
}) => {
  await open(page, CLASSIC);
  await page.evaluate(() => {
    localStorage.setItem("flurry.v1.presets", '[{"name":"Homework","li');
    localStorage.setItem("flurry.v1.theme", "{}");
  });
  await open(page, CLASSIC);
  await expect(page.getByRole("alert")).toContainText("damaged");
  expect(await page.evaluate(() => localStorage.getItem("flurry.v1.presets.damaged"))).toContain("Homework");

  const link = await work(page);
  await page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await button(page, "Save…").click();
  await page.getByLabel("A name for").fill("Mine");
  await page.keyboard.press("Enter");
  await expect(page.getByText("would not store this")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByText("storage is full")).toBeVisible();
  await choosePreset(page, "dusk");
  await page.locator(".picker").click();
  await button(page, "Mine").click();
  expect(await page.evaluate(() => flurry.link())).toBe(link.replace("&paused=1", ""));
});

/** Text as a link's packed value: zlib, then base 32. */
function packed(text) {
  const bits = [...deflateSync(text, { level: 9 })].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const letter = (five) => "abcdefghijklmnopqrstuvwxyz234567"[Number.parseInt(five.padEnd(5, "0"), 2)];
  return bits
    .match(/.{1,5}/g)
    .map(letter)
    .join("");
}

test("the plot, the recording and a clip say when they reach their bounds", async ({ page }) => {
  const line = "1 set noise 0.5\n";
  await page.setViewportSize({ width: 500, height: 400 });
  await open(page, `${CLASSIC}&count=1&controls=none&actions=${packed(line.repeat(2 ** 20 / line.length))}`);
  await page.evaluate(async () => {
    document.querySelector(".picture").hidden = true;
    for (let sample = 0; sample < 1210; sample++) await flurry.step(1);
    document.querySelector(".picture").hidden = false;
  });
  await expect(page.getByText("The plot is at its limit of 1,200 points")).toBeVisible();
  expect(await page.evaluate(() => flurry.set("noise", 1))).toEqual([expect.stringContaining("step 1210")]);
  await expect(page.getByRole("alert")).toContainText("recording has reached its limit");

  await page.clock.install();
  await button(page, "Save…").click();
  await page.getByRole("button", { name: "Video clip" }).click();
  await expect(page.getByRole("button", { name: "Stop and save" })).toBeVisible();
  await page.clock.fastForward(61_000);
  await expect(page.getByText("clip has reached its limit of 60 s")).toBeVisible();
});

test("the page shows its step time, and finds a count that this device can run", async ({ page }) => {
  await open(page, CLASSIC);
  await hashAfter(page, 60);
  await fromMenu(page, "Options");
  await expect(page.getByText(/takes [\d.]+ ms a step/)).toBeVisible();
  await button(page, "How many can this device run?").click();
  await expect(page.locator(".figure")).toHaveText(/^Birds: [\d,]+$/, { timeout: 60_000 });
  const count = Number((await page.locator(".figure").textContent()).replace(/\D/g, ""));
  await button(page, "Use this count").click();
  expect(await page.evaluate(() => flurry.get("count"))).toBe(count);
});

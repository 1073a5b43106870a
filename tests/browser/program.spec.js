// Programs in the page: the editor, one animal's trace, the looks, the games, and the same bits everywhere.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { findFirefox } from "../../scripts/browsers.js";
import { root } from "../../scripts/shell.js";
import { inFirefox } from "./firefox.js";
import {
  button,
  differences,
  drawn,
  expect,
  framing,
  fromMenu,
  hashAfter,
  native,
  open,
  picture,
  setOption,
  spot,
  takeTool,
  test,
} from "./page.js";

const START = "scene=flock&preset=program-start&seed=1&count=12&width=40&height=40&paused=1";

/** Bird 0 stands 2 to the left of bird 1, and out of sight of bird 2. It moves right at 1 u/s. */
const THREE = `pull = slider(0.5, 0, 2)
@species(count=3, sight=5)
def bird(me):
    if me.age == 0:
        me.position = vector(18 + 2 * me.id * me.id * me.id, 20)
    me.velocity = vector(1 if me.id == 0 else 0, 0)
    for other in neighbours():
        steer(pull * other.offset, "closer")
    if me.id == 1:
        steer(vector(0, 1), "up")
    measure("inside", in_zone())
    measure("pulled", 2 * pull)
`;

const code = (page) => page.locator(".cm-content");
const textOf = (page) =>
  page
    .locator(".cm-line")
    .allTextContents()
    .then((lines) => lines.join("\n"));
const running = (page) => page.evaluate(() => flurry.get("program"));

async function write(page, text) {
  await code(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function openProgram(page, text, link = START) {
  await open(page, link);
  expect(await page.evaluate((text) => flurry.set("program", text), text)).toEqual([]);
}

test("a newcomer finds the editor, is helped to type a rule, and applies it to the same birds", async ({
  page,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  // The bare address, whose flock then waits.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page);
  expect(asked.filter((url) => /editor/i.test(url))).toEqual([]);
  await button(page, "Write the rules").click();
  await expect(page).toHaveURL(/preset=program-start/);
  await expect(page.locator(".code-comment").first()).toBeVisible();
  await page.evaluate(() =>
    flurry.open("scene=flock&preset=program-start&seed=1&count=12&paused=1&editor=open"),
  );
  const [hash, before] = [await hashAfter(page, 30), await running(page)];
  const places = () => page.evaluate(() => [...flurry.view("x"), ...flurry.view("y")]);
  const where = await places();

  await write(page, "@species()\ndef bird(me):");
  await page.keyboard.type("\nfor other in neig");
  const offered = page.getByRole("listbox", { name: "Completions" }).getByRole("option");
  await expect(offered).toHaveText([/^neighbours/]);
  await offered.click();
  await expect(page.locator(".advice")).toContainText("All the animals in view");
  await page.keyboard.type("():\nsteer(other.ofset)");
  await expect(page.locator(".advice .fault")).toContainText(/Line 4.*offset/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("ofset");
  await button(page, "Apply").click();
  expect([await running(page), await hashAfter(page, 0)]).toEqual([before, hash]);

  // Apply has put the cursor at the fault.
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("f");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator(".state")).toHaveText("Running");
  expect((await running(page)).trim()).toBe(
    "@species()\ndef bird(me):\n    for other in neighbours():\n        steer(other.offset)",
  );
  expect([await places(), await page.evaluate(() => flurry.steps())]).toEqual([where, 30]);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await page.locator(".code-call", { hasText: "steer" }).hover();
  await expect(page.locator(".cm-tooltip-hover")).toContainText("Pushes the animal");
});

test("a draft with a fault survives a reload and another preset, and its fault is told in French", async ({
  page,
}) => {
  await open(page, `${START}&editor=open`);
  const [before, draft] = [await running(page), "@species()\ndef bird(me)\n    pass # scene=snow"];
  await write(page, draft);
  await page.reload();
  await expect.poll(() => textOf(page)).toBe(draft);
  await expect(page.locator(".state")).toHaveText("Not applied yet");
  expect(await running(page)).toBe(before);
  await page.evaluate(() => flurry.open("scene=flock&preset=classic&count=5&paused=1&editor=open"));
  await button(page, "Go on with my last program").click();
  await page.evaluate(() => flurry.pause());
  await expect.poll(() => textOf(page)).toBe(draft);

  await expect(page.locator(".advice .fault")).toContainText("Line 2");
  const english = await page.locator(".advice .fault").evaluate((own) => own.lastChild.textContent);
  await setOption(page, "Language", "fr");
  await expect(page.locator(".advice .fault")).toContainText("Ligne 2");
  await expect(page.locator(".advice .fault")).not.toContainText(english);
  await page.getByText("Tous les mots").click();
  await expect(page.locator(".reference")).toContainText("steer(force");
  await expect(page.locator(".reference")).not.toContainText("Pushes the animal");
  await button(page, "Revenir au programme en cours").click();
  await expect(page.locator(".state")).toHaveText("En cours");
});

test("the keyboard passes through the editor, indents in it and leaves it, and axe finds no fault", async ({
  page,
}) => {
  await openProgram(page, THREE, `${START}&editor=open&selected=1`);
  await expect(code(page)).toContainText("closer");
  const before = await textOf(page);
  await page.locator(".section.editor header button").focus();
  await page.keyboard.press("Tab");
  await expect(code(page)).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(button(page, "Apply")).toBeFocused();
  for (const theme of ["dark", "light"]) {
    await setOption(page, "Theme", theme);
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"]);
    expect((await axe.analyze()).violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`)).toEqual(
      [],
    );
  }

  await button(page, "Apply").focus();
  for (const key of ["Shift+Tab", "ControlOrMeta+Home", "Tab"]) await page.keyboard.press(key);
  expect(await textOf(page)).toBe(`    ${before}`);
  // The page's own keys, such as R and Space, only type here.
  await hashAfter(page, 3);
  await page.keyboard.type("# r");
  expect(await page.evaluate(() => flurry.steps())).toBe(3);
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  await expect(code(page)).not.toBeFocused();
});

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 768, height: 1024 }, hasTouch: true });

  test("buttons indent and undo, and a locked program cannot be changed", async ({ page }) => {
    await open(page, `${START}&editor=open`);
    await write(page, "@species()\ndef bird(me):\npass");
    for (const name of ["Indent more", "Apply"]) await button(page, name).tap();
    expect(await running(page)).toContain("\n    pass");
    await button(page, "Undo typing").tap();
    await expect(page.locator(".state")).toHaveText("Not applied yet");
    await expect(page.locator(".picture")).toBeInViewport({ ratio: 1 });

    await open(page, `${START}&preset=illness&editor=open&locked=program`);
    await write(page, "oops");
    await expect(button(page, "Apply")).toBeDisabled();
    await expect(code(page)).not.toContainText("oops");
  });
});

test("the editor works in the single file, with no network", async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(`${pathToFileURL(join(root, "dist", "flurry.html"))}#${START}&editor=open`);
  await write(page, THREE);
  await button(page, "Apply").click();
  expect(await page.evaluate(() => flurry.view("x").length)).toBe(3);
  await expect(page.locator(".code-keyword").first()).not.toHaveCSS("font-weight", "400");
});

test("a selected animal shows its arrows, values and skipped lines, through steps and a rewind", async ({
  page,
}) => {
  // Here the animal's card has a place beside the picture, which so keeps its size.
  await page.setViewportSize({ width: 1366, height: 650 });
  await openProgram(page, THREE, `${START}&editor=open`);
  await hashAfter(page, 1);
  const { scale, middle } = await framing(page, 40);
  const plain = await picture(page);
  await page.mouse.click(middle[0] - 2 * scale, middle[1]);
  await expect(page.locator(".animal")).toContainText(/id 0.*neighbours: 1.*closer 0\.99/);
  await expect(page.locator(".cm-skipped")).toHaveText([/me.position/, /"up"/]);
  const values = page.locator(".cm-values");
  // It has moved 1/60 of the 2 units.
  await expect(values).toContainText("(0.99, 0)");
  // The longest arrow is 85 pixels long, and its label lies beyond.
  const box = await page.locator(".picture").boundingBox();
  const marked = (await differences(page, plain, await picture(page))).map(
    ([x]) => x + box.x - middle[0] + 2 * scale,
  );
  expect(Math.min(...marked)).toBeGreaterThan(-25);
  expect(Math.max(...marked)).toBeGreaterThan(110);

  await hashAfter(page, 58);
  await page.keyboard.press(".");
  await expect(values).toContainText("(0.5, 0)");
  await page.evaluate(() => flurry.seek(30));
  await expect(values).toContainText("(0.75, 0)");
  await page.evaluate(() => flurry.set("selected", 2));
  await expect(page.locator(".cm-skipped")).toHaveText([/me.position/]);
  await write(page, `\n${THREE}`);
  await expect(values).toHaveCount(0);
});

test("a slider is a control and a measure is a metric: in the link, under a lock and in the lab", async ({
  page,
}) => {
  await openProgram(page, THREE);
  await page.getByRole("textbox", { name: /pull/ }).fill("1.5");
  await page.keyboard.press("Enter");
  await hashAfter(page, 1);
  await expect(page.locator(".readouts")).toContainText(/pulled\s*3/);
  const link = await page.evaluate(() => flurry.link());
  expect(link).toContain("my_pull=1.5");
  await open(page, `${link}&locked=my_pull`);
  await expect(page.getByRole("slider", { name: "pull" })).toBeDisabled();
  await open(page, link);
  await fromMenu(page, "Lab");
  await expect(page.getByRole("combobox", { name: "Parameter", exact: true })).toHaveValue("my_pull");
  await expect(button(page, "Remove pulled")).toBeVisible();
});

test("a tool draws a zone that the program senses, and Undo takes it away", async ({ page }) => {
  await openProgram(page, THREE);
  await hashAfter(page, 1);
  const inside = () =>
    page.evaluate(() => flurry.step(1).then(() => flurry.metrics(["my_inside"]).my_inside));
  const [plain, { scale, middle }] = [await picture(page), await framing(page, 40)];
  await takeTool(page, "Draw a zone");
  await page.mouse.move(...middle);
  await page.mouse.down();
  await page.mouse.move(middle[0], middle[1] + 4 * scale, { steps: 3 });
  await page.mouse.up();
  expect(await inside()).toBeCloseTo(2 / 3);
  expect((await differences(page, plain, await picture(page))).length).toBeGreaterThan(3 * scale * scale);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await inside()).toBe(0);
});

test("each textbook model opens as a program with its settings, and Back returns to it", async ({ page }) => {
  for (const [preset, name] of [
    ["classic", "separation_radius"],
    ["vicsek", "eta"],
    ["couzin", "orientation_width"],
  ]) {
    await open(page, `scene=flock&preset=${preset}&seed=1&count=10&paused=1&${name}=1.75`);
    await button(page, "Open as a program").click();
    await expect(code(page)).toContainText("1.75");
    expect(await page.evaluate(() => flurry.get("model"))).toBe("program");
  }
  await page.goBack();
  await expect.poll(() => page.evaluate(() => flurry.get("model"))).toBe("couzin");
});

for (const renderer of ["webgl2", "canvas2d"]) {
  test(`every look shows its colour, size and roll in 2D and 3D, with ${renderer}`, async ({ page }) => {
    if (renderer === "canvas2d")
      await page.addInitScript(() => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
        };
      });
    await page.setViewportSize({ width: 320, height: 240 });
    await open(page, "paused=1&count=1");
    await expect(page.locator(".picture")).toHaveAttribute("data-renderer", renderer);
    /** The pixels that one animal covers, those of them that are red, and a pixel of the backdrop. */
    const seen = (look, dimensions, lines) =>
      page.evaluate(
        async ([look, dimensions, lines]) => {
          const program = `@species(count=1, look="${look}")\ndef one(me):\n  if me.age == 0:\n    me.position = world / 2\n  me.velocity = vector(1, 0)\n  ${lines}`;
          flurry.open(`preset=program-start&seed=1&paused=1&ui=figure&dimensions=${dimensions}`);
          flurry.set("program", program);
          await flurry.step(1);
          const pixels = (name) => {
            const canvas = document.querySelector(name);
            const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
            context.drawImage(canvas, 0, 0);
            return context.getImageData(0, 0, canvas.width, canvas.height).data;
          };
          // WebGL's picture can be read only in the frame that draws it.
          flurry.set("trails", "on");
          const data = await new Promise((done) => requestAnimationFrame(() => done(pixels(".agents"))));
          let [area, red] = [0, 0];
          for (let i = 0; i < data.length; i += 4) {
            area += data[i + 3] > 200;
            red += data[i + 3] > 200 && data[i] > 150 && data[i + 1] < 90;
          }
          return { area, red, backdrop: `${pixels(".backdrop").slice(0, 3)}` };
        },
        [look, dimensions, lines],
      );
    for (const dimensions of ["2d", "3d"]) {
      const backdrops = new Set();
      for (const look of ["bird", "fish", "shark", "sheep", "dog", "falcon", "arrow"]) {
        const plain = await seen(look, dimensions, 'me.size = 3\n  me.colour = "blue"');
        const large = await seen(look, dimensions, 'me.size = 6\n  me.colour = "red"');
        const rolled = await seen(look, dimensions, "me.size = 6\n  me.roll = 1.2");
        const name = `${look} in ${dimensions}`;
        expect([plain.red, plain.area > 10, large.red > large.area / 5], name).toEqual([0, true, true]);
        expect(large.area / plain.area, name).toBeGreaterThan(3);
        expect(Math.abs(Math.log(rolled.area / large.area)), name).toBeGreaterThan(0.2);
        backdrops.add(plain.backdrop);
      }
      expect(backdrops.size).toBe(4);
    }
  });
}

test("evolution's histogram has bars, which move", async ({ page }) => {
  await open(page, "scene=flock&preset=evolution&seed=1&paused=1");
  const bars = () => page.locator(".histograms .plot").screenshot();
  await hashAfter(page, 2);
  await drawn(page);
  const first = await bars();
  await hashAfter(page, 600);
  await expect.poll(async () => (await differences(page, first, await bars())).length).toBeGreaterThan(500);
});

for (const [preset, hasTouch] of [
  ["be-the-falcon", false],
  ["pen-the-sheep", true],
]) {
  test.describe(preset, () => {
    test.use({
      hasTouch,
      viewport: { width: 700, height: 500 },
      permissions: ["clipboard-read", "clipboard-write"],
    });

    test("is played to its end, and its link's score is confirmed only if it is true", async ({ page }) => {
      const card = page.locator(".game");
      const touch = await page.context().newCDPSession(page);
      const playThrough = async () => {
        await button(page, "Start the game").click();
        await expect.poll(() => page.evaluate(() => flurry.steps())).toBeGreaterThan(0);
        for (let move = 0; move < 6; move++) {
          await hashAfter(page, 200);
          const [x, y] = await spot(page, 0.2 + 0.6 * (move % 2), 0.3 + 0.08 * move);
          const type = move === 0 ? "touchStart" : "touchMove";
          await (hasTouch
            ? touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] })
            : page.mouse.move(x, y, { steps: 2 }));
          await page.waitForTimeout(150);
        }
        if (hasTouch) await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await expect(page.getByRole("timer")).toHaveText(/^\d+ s$/);
        await page.evaluate(() => flurry.step(1800 - flurry.steps()));
      };
      const link = `scene=flock&preset=${preset}&seed=5`;
      await open(page, link);
      await expect(card).toBeVisible();
      expect(await page.evaluate(() => flurry.steps())).toBe(0);
      await playThrough();
      await card.getByRole("button", { name: "Copy link" }).click();
      const [score] = /[\d.]+/.exec(await card.getByRole("heading").textContent());
      const challenge = await page.evaluate(() => navigator.clipboard.readText());
      const hash = await hashAfter(page, 0);
      expect(native(challenge, 1800).hash).toBe(hash);
      expect(native(link, 1800).hash).not.toBe(hash);

      for (const [forged, verdict] of [
        [
          challenge.replace(/beat=[\d.]+/, "beat=9999"),
          `Not confirmed. Replayed here, their game scores ${score}.`,
        ],
        [challenge.replace("seed=5", "seed=6"), "Not confirmed. Replayed here, the game ends differently."],
        [`${link}&beat=${score}`, "Not confirmed. The link does not hold the whole game."],
        [challenge, `To beat: ${score} Confirmed`],
      ]) {
        await open(page, forged);
        await expect(card).toContainText(verdict, { timeout: 60_000 });
      }
      await button(page, "Start the game").click();
      await expect(page.locator(".scoreboard")).toContainText(`To beat: ${score}`);
      await page.evaluate(() => flurry.step(1800 - flurry.steps()));
      await expect(card).toContainText(new RegExp(`Your score.*their ${score}\\b`, "i"));
      expect(await page.evaluate(() => flurry.link())).toMatch(/^(?!.*beat=).*seed=5/);

      await page.evaluate(async () => {
        await flurry.seek(1790);
        flurry.act("place 77 obstacle 5 5 0 5 5 0 1");
        await flurry.step(10);
      });
      await expect(card).toContainText("This score cannot be sent. The settings or the field", {
        timeout: 60_000,
      });
    });
  });
}

test.describe("programs with births and deaths", () => {
  const STEPS = 600;
  const LIVES = `@species(count=60, sight=6, most=300)
def cells(me):
    me.food += dt * random() * (4 - len(neighbours()) / 3)
    steer(rotate(mean(other.offset for other in nearest(3)), gauss()) / 9)
    if me.food > 2:
        me.food = 0
        hatch()
    if any(other.distance < 1.5 for other in neighbours(spores)):
        become(spores)
@species(count=3)
def spores(me):
    me.time += dt
    if me.time > exp(sin(me.id)):
        die()
`;
  async function outcomesIn({ flurry, document }, { links, steps }) {
    // So that nothing is drawn.
    document.getElementById("app").style.display = "none";
    const outcomes = [];
    for (const link of links) {
      flurry.open(link);
      let [births, deaths] = [false, false];
      while (flurry.steps() < steps) {
        const before = [...flurry.view("id")];
        await flurry.step(30);
        const after = [...flurry.view("id")];
        births ||= after.some((id) => !before.includes(id));
        deaths ||= before.some((id) => !after.includes(id));
      }
      outcomes.push({ hash: flurry.hash(), births, deaths });
    }
    return outcomes;
  }

  test("have the native hash in Chromium and in Firefox", async ({ page }) => {
    const links = ["predators-and-prey", "evolution"].map(
      (preset) => `scene=flock&preset=${preset}&seed=3&paused=1`,
    );
    for (const dimensions of ["2d", "3d"]) {
      await openProgram(page, LIVES, `${START}&width=20&height=20&depth=12&dimensions=${dimensions}`);
      await hashAfter(page, 300);
      // The replay also changes its program on the way.
      await page.evaluate((text) => flurry.set("program", text), LIVES.replace("/ 9", "/ 4"));
      links.push(await page.evaluate(() => flurry.link("replay")));
    }
    const job = { links, steps: STEPS };
    const expected = links.map((link) => ({ hash: native(link, STEPS).hash, births: true, deaths: true }));
    expect(await page.evaluate(`(${outcomesIn})(window, ${JSON.stringify(job)})`)).toEqual(expected);
    test.skip(!findFirefox(), "Firefox is not installed; FLURRY_FIREFOX can name it");
    expect(await inFirefox(findFirefox(), outcomesIn, job)).toEqual(expected);
  });
});

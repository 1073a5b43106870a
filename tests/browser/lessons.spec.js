// The lessons in the page. tests/lessons.rs checks what they claim.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { builtInLessons, copied, fixture, withoutWebGl } from "./lessons.js";
import { button, drawn, expect, fromMenu, open, saved, scanned, test } from "./page.js";

const GUIDE = ["Level", "Goals", "Timing", "Expected results", "Common misconceptions"];
const KEY = "flurry.v1.answers";
const FIXTURE = fixture("answers-v1.json");

test.use({ viewport: { width: 620, height: 420 } });
test.beforeEach(({ page }) => withoutWebGl(page));

const paper = (page) => page.locator("dialog .paper");

/** Makes a solution's changes with the step's own controls, and plays until the page calls it met. */
async function solve(page, { changes, seconds }, programs = []) {
  for (const change of changes) {
    const [, name, value] = /^(\w+)=(.*)/.exec(change) ?? [];
    const field = page.locator(`.bench [name=${name}]`);
    if (change === "train")
      for (const label of ["Train in the lab", "Start", "Open the trained prey"])
        await button(page, label).click();
    else if (!name) await page.evaluate((action) => flurry.act(action), change);
    else if (name === "program") {
      await page.locator(".bench .cm-content").waitFor();
      await page.evaluate(
        (text) => flurry.set("program", text),
        programs.find((own) => own.name === value).source,
      );
    } else if ((await field.getAttribute("type")) === "checkbox") await field.setChecked(value === "on");
    else if ((await field.getAttribute("type")) !== "text") await field.selectOption(value);
    else await field.fill(value).then(() => field.press("Enter"));
  }
  if (await button(page, "Run the checks").isVisible()) {
    await button(page, "Run the checks").click();
    return page.locator(".goal .verdicts li").first().waitFor({ timeout: 70_000 });
  }
  await page.evaluate(async (seconds) => {
    const rate = Number(flurry.get("step_rate") ?? (flurry.link().includes("scene=crowd") ? 20 : 60));
    while (flurry.steps() < seconds * rate && !document.querySelector(".goal .solved"))
      await flurry.step(rate);
  }, seconds + 2);
}

test("every lesson is walked to its hand-in, and every challenge met", async ({ page }) => {
  test.setTimeout(900_000);
  await open(page, "scene=flock&count=5&paused=1");
  await fromMenu(page, "Lessons");
  for (const lesson of builtInLessons()) {
    await page.locator(".lesson-card .title", { hasText: lesson.title }).click();
    for (const step of lesson.steps) {
      await test.step(`${lesson.title}: ${step.title}`, async () => {
        await expect(page.locator(".lesson-step > h3")).toHaveText(lesson.title + step.title);
        await page.locator(".bench").waitFor();
        // The Point tool comes once the program reads the pointer.
        const isDue = (name) => name !== "tool:point" || step.program?.includes("pointer");
        const tools = step.controls.filter((name) => name.startsWith("tool:") && isDue(name)).length;
        const found = await page.evaluate(() => ({
          steps: flurry.steps(),
          link: flurry.link(),
          controls: [...document.querySelectorAll("[id^=control-]")].map(({ id }) => id.slice(8)),
          tools: document.querySelectorAll(".tools [aria-pressed], .tally button:not([hidden])").length,
          faults: document.querySelectorAll(".notice, .goal .solved, .borrowed, .bad-equation").length,
        }));
        expect(found).toMatchObject({ steps: 0, faults: 0, tools });
        expect(found.link.split(/[#&]/)).toEqual(expect.arrayContaining(step.link.split("&")));
        expect([...step.controls, "formula"]).toEqual(
          expect.arrayContaining(found.controls.filter((name) => !(step.program && name.startsWith("my_")))),
        );
        if (step.checks.solutions.length > 0) {
          await solve(page, step.checks.solutions[0], step.programs);
          await expect(page.locator(".goal .solved")).toHaveCount(1);
        }
        await page.locator(".pinned .primary").dispatchEvent("click");
      });
    }
    await expect(paper(page).getByText("Challenge met")).toHaveCount(
      lesson.steps.filter(({ checks }) => checks.solutions.length > 0).length,
    );
    await page.keyboard.press("Escape");
    await page.locator(".steps .back").dispatchEvent("click");
  }
});

test("prey that a pupil trained outlast a reload, and their hand-in is confirmed", async ({ page }) => {
  await open(page, "lesson=can-flocking-be-learnt");
  await solve(page, { changes: ["train"], seconds: 40 });
  await page.waitForURL(({ hash }) => hash.includes("policy=") && !hash.includes("lab="));
  await page.reload();
  await expect(page.locator(".dial")).toHaveCount(1);
  await button(page, "Hand in").click();
  await page.getByLabel("Your name").fill("Zoé");
  const { bytes } = await saved(page, () => button(page, "Save as a file").click());
  const lesson = join(root, "www/lessons/en/17-can-flocking-be-learnt.md");
  const marks = execFileSync(process.env.FLURRY_BINARY, ["mark", lesson, "-"], {
    input: bytes,
  });
  expect(`${marks}`).toContain(',"confirmed",');
});

test("answers and plots survive a reload, stay text, and are printed and saved", async ({ page }) => {
  const [answer, requests] = ['<img src=x onerror="throw 1"> & so\non', []];
  await open(page, "lesson=three-rules&step=3");
  await page.getByRole("radio", { name: "Yes" }).check();
  await page.getByRole("textbox", { name: /How does one direction spread/ }).fill(answer);
  await solve(page, { changes: ["alignment=3"], seconds: 40 });
  page.on("request", (request) => request.method() !== "GET" && requests.push(request.url()));
  await button(page, "Capture this plot").click();
  await button(page, "Remove this plot").click();
  await button(page, "Undo").last().click();
  await page.getByText("The equations").click();
  await expect(page.locator("math").first()).toBeVisible();
  await page.waitForURL(/alignment=3/);

  await page.reload();
  await expect(page.locator(".predicted .prose")).toHaveText("Yes");
  await expect(page.locator(".ask textarea")).toHaveValue(answer);
  await expect(page.locator(".bench [name=alignment]")).toHaveValue("3");
  await button(page, "Hand in").click();
  await page.getByLabel("Your name").fill("<b>Zoé</b>");
  const file = await saved(page, () => button(page, "Save as a file").click());

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".printed .sketch")).toBeVisible();
  await expect(page.locator(".stage")).toBeHidden();
  expect(requests).toEqual([]);

  await page.goto("about:blank");
  await page.setContent(file.bytes.toString());
  for (const text of [
    "<b>Zoé</b>",
    "<img src=x",
    "Challenge met. Separation = 1 · Alignment = 3",
    "Polarity → ",
  ])
    await expect(page.locator("body")).toContainText(text);
  await expect(page.locator(".chosen")).toHaveText("☒ Yes");
  await expect(page.locator("img, script")).toHaveCount(0);
});

test("answers stored in version 1 open, can be erased in every lesson and brought back; damaged ones are set aside", async ({
  page,
}) => {
  const store = async (text) => {
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
    await open(page, "lesson=three-rules");
    await button(page, "Hand in").click();
  };
  await open(page, "count=5&paused=1");
  await store(
    FIXTURE.replace(
      '"lessons": {',
      '"lessons": { "leaders": { "answers": { "a": "b" }, "solved": {}, "captures": [] },',
    ),
  );
  await button(page, "Erase my answers").click();
  expect(await page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY)).toEqual({
    name: "",
    lessons: {},
  });
  await expect(paper(page)).not.toContainText(/Group 4|where the others are/);
  await button(page, "Undo").last().click();
  for (const text of [
    "Group 4",
    "☒ Stay scattered",
    "where the others are",
    "Alignment = 2.5",
    "Polarity → 0.97",
  ])
    await expect(paper(page)).toContainText(text);

  const damaged = FIXTURE.replace("[5, 0.61]", '"x"');
  await store(damaged);
  await expect(page.locator(".notice")).toContainText("set aside");
  expect(await page.evaluate((key) => localStorage.getItem(`${key}.damaged`), KEY)).toBe(damaged);
});

test("the troop's lesson goes to the lab, and comes back to its step with the tuned weights", async ({
  page,
}) => {
  await open(page, "lesson=tuning-a-troop&step=5");
  await button(page, "Tune in the lab").click();
  await page.getByLabel("Evaluations").first().fill("20");
  await page.keyboard.press("Tab");
  await button(page, "Start").click();
  await button(page, "Apply these values").click({ timeout: 100_000 });
  await expect(page.locator(".lesson-step > h3")).toContainText("Let a swarm search");
  await expect(page.locator(".bench [name=cohesion]")).not.toHaveValue("0.5");
});

test("a wrong link leads to the list, the guide opens from it, and closing gives the controls back", async ({
  page,
}) => {
  await open(page, "count=5&paused=1&lesson=no-such");
  await expect(page.getByRole("alert")).toContainText("no lesson “no-such”");
  await button(page, "Teacher's guide: Predators").click();
  await expect(paper(page).locator("h2")).toHaveText(GUIDE);
  await open(page, `${await paper(page).locator("code").textContent()}&step=99`);
  await expect(page.locator(".lesson-step > h3")).toContainText("The predator's turn");
  await expect(button(page, "Teacher's guide")).toHaveCount(0);
  await button(page, "‹ All lessons").click();
  await expect(page.locator(".lesson-card").first()).toContainText("Ages 11+ · Biology · 45 min · 5 steps");
  await expect(page.locator(".lesson-list")).not.toContainText("guide");
  await fromMenu(page, "Lessons");
  await expect(page.locator("#control-count")).toBeVisible();
});

const SIZES = [
  ["a laptop", 1366, 650, ""],
  ["a frame", 640, 480, ""],
  ["a phone", 390, 750, ""],
  ["a projector", 1366, 650, "&theme=projector"],
];

/** Whether nothing hides an element's top, middle or bottom. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const isOnTop = (down) => element.contains(document.elementFromPoint(x + width / 2, y + down));
    return height > 10 && [2, height / 2, height - 2].every(isOnTop);
  });

test("the instruction, Next, the control in use, the picture and the plot are in sight together", async ({
  page,
}) => {
  for (const step of ["three-rules&step=5", "tuning-a-troop&step=4&lang=fr", "write-your-own-rule&step=2"]) {
    await open(page, `lesson=${step}`);
    for (const [size, width, height, theme] of SIZES) {
      await page.setViewportSize({ width, height });
      if (theme) await page.evaluate((link) => flurry.open(link), `lesson=${step}${theme}`);
      await drawn(page);
      await page.locator(".plot canvas").waitFor();
      // The formula's field is fetched last. A control that has the focus already is not scrolled to.
      if (step.startsWith("write")) await page.locator(".bench [name=formula]").waitFor();
      await page.locator(".lesson-step > h3").focus();
      for (const control of await page.locator(".bench :is([type=range], [name=formula])").all()) {
        await control.focus();
        await drawn(page);
        const others = [".instruction", ".pinned .primary", ".picture", ".plot"].map((name) =>
          page.locator(name),
        );
        for (const part of [control, ...others])
          expect.soft(await isInSight(part), `${part}, ${step}, on ${size}`).toBe(true);
      }
    }
  }
});

test("a step keeps its formula and sliders, and its link opens it as written, on a phone too", async ({
  page,
  browser,
}) => {
  await page.setViewportSize({ width: 390, height: 750 });
  const state = (page) =>
    page.evaluate(() => [flurry.get("formula"), flurry.get("formula_weight"), flurry.steps()]);
  await open(page, "lesson=write-your-own-rule&step=2");
  await page.locator(".bench").waitFor();
  const written = await state(page);
  await solve(page, { changes: ["formula=centre / 20", "formula_weight=2"], seconds: 45 });
  await expect(page.locator(".goal .solved")).toHaveCount(1);
  await button(page, "Next step").click();
  await expect.poll(() => state(page)).toEqual(written);
  await open(page, "lesson=write-your-own-rule&step=1");
  await button(page, "Next step").click();
  await expect.poll(() => state(page)).toEqual(["centre / 20", 2, 0]);
  await expect(page.locator(".borrowed")).toHaveCount(0);

  const link = await copied(page.locator(".lesson-step"));
  await button(page, "Menu").click();
  expect(await copied(page.locator(".topbar"))).toBe(link);
  await page.keyboard.press("Escape");
  await button(page.locator(".lesson-step"), "QR code").click();
  expect(await scanned(page, page.locator("dialog.qr svg"))).toBe(link);
  const solved = await page.evaluate(() => flurry.link());

  // On the teacher's own device, the link sets their settings aside and does not lose them.
  await open(page, link);
  await button(page, "Bring back my settings").waitFor();
  expect(await state(page)).toEqual(written);
  await button(page, "Bring back my settings").click();
  await expect.poll(() => state(page)).toEqual(["centre / 20", 2, 0]);

  const pupil = await browser.newPage({ viewport: { width: 390, height: 750 } });
  await withoutWebGl(pupil);
  await open(pupil, link);
  await expect(pupil.locator(".lesson-step > h3")).toContainText("Rebuild cohesion");
  await expect(button(pupil, "Play")).toBeVisible();
  expect(await state(pupil)).toEqual(written);
  await expect(pupil.getByText(/Challenge met|Teacher's guide|Make my own copy/)).toHaveCount(0);
  // The teacher's address does bring their solution, but it earns nothing.
  await open(pupil, solved);
  await expect(pupil.locator(".borrowed")).toContainText("do not count");
  await pupil.evaluate(async () => {
    for (let second = 0; second < 45; second++) await flurry.step(60);
  });
  await expect(pupil.locator(".goal .met")).toHaveCount(2);
  await expect(pupil.locator(".goal .solved")).toHaveCount(0);
  await pupil.close();
});

test("with storage full, another tab's write is merged with what is unsaved", async ({ page, context }) => {
  const other = await context.newPage();
  await withoutWebGl(other);
  for (const tab of [page, other]) await open(tab, "lesson=three-rules");
  await page.evaluate(() => {
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  const savePreset = async (tab, name) => {
    await fromMenu(tab, "Save…");
    await tab.locator(".naming input").fill(name);
    await tab.keyboard.press("Enter");
  };
  await page.locator(".ask textarea").fill("Unsaved");
  await expect(page.locator(".lesson-step .kept")).toHaveText(/^\s*This browser is not keeping your work/);
  await savePreset(page, "Mine");
  await other.getByRole("radio").nth(1).check();
  await savePreset(other, "Theirs");
  await expect(page.locator(".own .button")).toHaveText(["Theirs", "Mine"]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("radio").nth(1)).toBeChecked();
  await expect(page.locator(".ask textarea")).toHaveValue("Unsaved");

  await page.evaluate(() => Object.assign(Storage.prototype, { setItem }));
  await page.locator(".ask textarea").fill("Saved");
  await expect(other.locator(".ask textarea")).toHaveValue("Saved");
});

test("where the browser may not keep answers, the page says so beside “kept”", async ({ page }) => {
  await open(page, "lesson=three-rules");
  await expect(page.locator(".kept")).toHaveText("Your answers are kept on this device, and sent nowhere.");
  await page.route("**/host.html", (route) =>
    route.fulfill({ contentType: "text/html", body: '<iframe src="./#lesson=three-rules"></iframe>' }),
  );
  await page.goto(`${process.env.FLURRY_SITE}host.html`);
  await expect(page.frameLocator("iframe").locator(".kept")).toContainText(/kept.*another site/);
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }),
  );
  await open(page, "lesson=three-rules");
  await expect(page.locator(".kept")).toContainText(/kept.*after a week/);
});

// The lessons in the page. tests/lessons.rs checks what they claim.

import { readFileSync } from "node:fs";
import { readLesson, readLessons } from "../../scripts/lessons/read.js";
import { button, expect, fromMenu, open, saved, test } from "./page.js";

const GUIDE = ["Level", "Goals", "Timing", "Expected results", "Common misconceptions"];
const KEY = "flurry.v1.answers";
const FIXTURE = readFileSync(new URL("../fixtures/answers-v1.json", import.meta.url), "utf8");

test.use({ viewport: { width: 620, height: 420 } });

const paper = (page) => page.locator("dialog .paper");

/** Makes a solution's changes with the step's own controls, and plays until the page calls it met. */
async function solve(page, solution) {
  const [changes, limit] = solution.split(" | ");
  for (const change of changes.split("&").map((change) => change.trim())) {
    const [, name, value] = /^(\w+)=(.*)/.exec(change) ?? [];
    const field = page.locator(`.bench [name=${name}]`);
    if (!name) await page.evaluate((action) => flurry.act(action), change);
    else if ((await field.getAttribute("type")) === "checkbox") await field.setChecked(value === "on");
    else if ((await field.getAttribute("type")) !== "text") await field.selectOption(value);
    else await field.fill(value).then(() => field.press("Enter"));
  }
  await page.evaluate(async (seconds) => {
    const rate = Number(flurry.get("step_rate") ?? (flurry.link().includes("scene=crowd") ? 20 : 60));
    while (flurry.steps() < seconds * rate && !document.querySelector(".goal .solved"))
      await flurry.step(rate);
  }, Number.parseFloat(limit) + 2);
}

test("every lesson is walked to its hand-in, and every challenge met", async ({ page }) => {
  test.setTimeout(600_000);
  // Software WebGL would take most of the time, and the pictures have tests of their own.
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  await open(page, "scene=flock&count=5&paused=1");
  await fromMenu(page, "Lessons");
  for (const lesson of readLessons("en")) {
    await page.locator(".lesson-card .title", { hasText: lesson.title }).click();
    for (const step of lesson.steps) {
      await test.step(`${lesson.title}: ${step.title}`, async () => {
        await expect(page.locator(".lesson-step > h3")).toHaveText(lesson.title + step.title);
        await page.locator(".bench").waitFor();
        const tools = step.controls.filter((name) => name.startsWith("tool:")).length;
        const found = await page.evaluate(() => ({
          steps: flurry.steps(),
          link: flurry.link(),
          controls: [...document.querySelectorAll("[id^=control-]")].map(({ id }) => id.slice(8)),
          tools: document.querySelectorAll(".tools [aria-pressed], .tally button:not([hidden])").length,
          faults: document.querySelectorAll(".notice, .goal .solved").length,
        }));
        expect(found).toMatchObject({ steps: 0, faults: 0, tools });
        expect(found.link.split(/[#&]/)).toEqual(expect.arrayContaining(step.link.split("&")));
        expect([...step.controls, "formula"]).toEqual(expect.arrayContaining(found.controls));
        if (step.solution) {
          await solve(page, step.solution);
          await expect(page.locator(".goal .solved")).toHaveCount(1);
        }
        await page.locator(".pinned .primary").dispatchEvent("click");
      });
    }
    await expect(paper(page).getByText("Challenge met")).toHaveCount(
      lesson.steps.filter(({ goal }) => goal).length,
    );
    await page.keyboard.press("Escape");
    await page.locator(".steps .back").dispatchEvent("click");
  }
});

test("answers and plots survive a reload, stay text, and are printed and saved", async ({ page }) => {
  const [answer, requests] = ['<img src=x onerror="throw 1"> & so\non', []];
  await open(page, "lesson=three-rules&step=3");
  await page.getByRole("radio", { name: "Yes" }).check();
  await page.getByRole("textbox", { name: /How does one direction spread/ }).fill(answer);
  await solve(page, "alignment=3 | 40 s");
  page.on("request", (request) => request.method() !== "GET" && requests.push(request.url()));
  await button(page, "Capture this plot").click();
  await button(page, "Remove this plot").click();
  await button(page, "Undo").last().click();
  await page.getByText("The equations").click();
  await expect(page.locator("math").first()).toBeVisible();
  await page.waitForURL(/alignment=3/);

  await page.reload();
  await expect(page.getByRole("radio", { name: "Yes" })).toBeChecked();
  await expect(page.locator(".ask textarea")).toHaveValue(answer);
  await expect(page.locator(".bench [name=alignment]")).toHaveValue("3");
  await button(page, "My answers").click();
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

test("answers stored in version 1 open, can be erased and brought back; damaged ones are set aside", async ({
  page,
}) => {
  const store = async (text) => {
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
    await open(page, "lesson=three-rules");
    await button(page, "My answers").click();
  };
  await open(page, "count=5&paused=1");
  await store(FIXTURE);
  await button(page, "Erase my answers").click();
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
  await fromMenu(page, "Lessons");
  await expect(page.locator("#control-count")).toBeVisible();
});

test("every lesson asks for predictions, explanations and a challenge, and has a whole guide", () => {
  for (const { id, steps, guide } of readLessons("en")) {
    const kinds = steps.flatMap(({ blocks }) => blocks.map(({ kind }) => kind));
    expect(kinds, id).toEqual(expect.arrayContaining(["predict", "explain", "challenge"]));
    expect(guide.match(/(?<=<h2>)[^<]+/g), id).toEqual(GUIDE);
  }
});

test("a lesson file may come from any editor, and a faulty one names its step", () => {
  const text =
    "# T\n\nS <b>x</b>\n\n## A\n\n[Go](https://example.org/#scene=snow&controls=mass)\n\n> [!predict] $v$?\n> - y\n> - n\n";
  const read = (text) => readLesson("20-New Lesson.MD", text, "en");
  expect(read(text)).toMatchObject({
    id: "new-lesson",
    summary: "<p>S &#60;b&#62;x&#60;/b&#62;</p>",
    steps: [{ link: "scene=snow", controls: ["mass"], blocks: [{ kind: "predict", choices: ["y", "n"] }] }],
  });
  expect(read(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`)).toEqual(read(text));
  for (const [from, to, cause] of [
    ["[Go]", "Go ", "no link"],
    ["!predict", "!guess", "none of predict"],
    ["!predict", "!challenge", "go together"],
    ["$v$", "$\\nosuch$", "nosuch"],
  ])
    expect(() => read(text.replace(from, to))).toThrow(new RegExp(`step “A”.*${cause}`));
});

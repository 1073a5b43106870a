// A teacher's own lessons: writing one, giving it to a class, and presenting it.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { packText } from "../../www/pkg/flurry.js";
import { copied, fixture, read, type, withoutWebGl } from "./lessons.js";
import { button, drop, expect, open, saved, scanned, test } from "./page.js";

const LESSON = fixture("lesson-v1.md");

test.use({ viewport: { width: 1200, height: 650 } });
test.beforeEach(({ page }) => withoutWebGl(page));

const heading = (page) => page.locator(".lesson-step > h3");
const dialog = (page) => page.locator("dialog[open]").last();

/** A page in a profile of its own. */
async function newDevice(browser, options = {}) {
  const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...options });
  await withoutWebGl(page);
  return page;
}

test("a teacher writes a lesson with no Markdown, checks it, previews it, and a pupil gets it without its answers", async ({
  page,
  browser,
}) => {
  await open(page, "lesson=all&count=5&paused=1");
  await button(page, "New lesson").click();
  await page.getByLabel("Title", { exact: true }).fill("Swarms");
  await page.getByLabel("Teacher's guide").fill("1. A secret.");
  await button(page, "Step 1 of 1: Step 1").click();
  await page.getByLabel("Title of the step").fill("");
  await expect(page.locator(".pinned .faults")).toHaveText("Step 1: this step needs a title.");
  await page.getByLabel("Title of the step").fill("One way");
  await type(page, "alignment", "0");
  await button(page, "Use the scene as it is now").click();
  for (const [group, name] of [
    ["Pupils’ controls", "Alignment"],
    ["Measures on show", "Polarity"],
  ]) {
    await page.locator("summary", { hasText: group }).click();
    await page.getByRole("group", { name: group }).getByLabel(name, { exact: true }).check();
  }
  const add = async (kind, words) => {
    await button(page, `+ ${kind}`).click();
    await page.locator(".block textarea").last().fill(words);
  };
  await add("Predict", "Will they agree?");
  await page.getByLabel("Choice 1", { exact: true }).fill("No");
  await page.getByLabel("Choice 2", { exact: true }).fill("Yes");
  await page.getByLabel("Right: Choice 2").check();
  await add("Text", "Costs $5 or $10.\n---\n## Not a step");
  await button(page, "Move earlier: Text").click();
  await add("Challenge", "Make them agree.");
  await add("Question", "What did you reach?");
  await page.locator(".block[data-kind=question]").getByLabel("A number").check();
  await page.getByLabel("Right answer").fill("0,97");
  const png = await page.screenshot({ clip: { x: 0, y: 0, width: 30, height: 20 } });
  await page
    .locator(".adding [type=file]")
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: png });
  await page.getByLabel("What it shows").fill("A corner");
  await button(page, "Remove: Predict").click();
  await button(page.locator(".lesson-editor"), "Undo").click();

  const check = async (expected) => {
    await button(page, "Check my lesson").click();
    await expect(dialog(page)).toContainText(expected, { timeout: 60_000 });
    await page.keyboard.press("Escape");
  };
  await check("The challenge has no solution");
  await type(page, "alignment", "3");
  await button(page, "The present settings are a solution").click();
  await check("Every check passes (2).");

  await page.reload();
  await button(page, "Preview").click();
  await expect(heading(page)).toHaveText("SwarmsOne way");
  await page.getByRole("radio", { name: "No" }).check();
  expect(await page.evaluate(() => localStorage.getItem("flurry.v1.answers"))).toBeNull();
  await button(page, "‹ Back to the editor").click();
  await button(page.locator(".lesson-editor"), "Share").click();
  const link = await copied(dialog(page));
  const file = async (name) =>
    (await saved(page, () => dialog(page).getByRole("button", { name }).click())).bytes.toString();
  const [whole, forPupils] = [await file("Whole lesson"), await file("Pupils’ file")];
  for (const secret of ["A secret", "solution alignment=3", "[x] Yes", "0.97"]) {
    expect(whole).toContain(secret);
    expect(forPupils).not.toContain(secret);
  }
  expect(read(whole).steps.map(({ blocks }) => blocks.map(({ kind }) => kind))).toEqual([
    ["text", "predict", "challenge", "question", "picture"],
  ]);
  expect(link).toMatch(new RegExp(`&lesson_text=${packText(forPupils)}$`));

  const pupil = await newDevice(browser);
  await open(pupil, link);
  await expect(pupil.locator(".lesson-step")).toContainText("Costs $5 or $10. --- ## Not a step");
  await expect(pupil.locator(".bench [name=alignment]")).toHaveValue("0");
  expect(await pupil.getByRole("img", { name: "A corner" }).evaluate((image) => image.naturalWidth)).toBe(30);
  await pupil.getByRole("textbox", { name: "What did you reach?" }).fill("0.9");
  await pupil.reload();
  await expect(pupil.getByRole("textbox", { name: "What did you reach?" })).toHaveValue("0.9");
  await pupil.close();
});

test("a small edit of a built-in lesson fits a QR code, and works as one file with no network", async ({
  page,
  browser,
}, info) => {
  await open(page, "lesson=three-rules&step=2");
  await button(page, "Make my own copy").click();
  await page.locator(".block[data-kind=predict] textarea").fill("Is keeping apart enough?");
  await button(page, "Move earlier: this step").click();
  await button(page, "Step 5 of 5: All three").click();
  await button(page, "Remove: this step").click();
  await button(page.locator(".lesson-editor"), "Share").click();
  const link = await copied(dialog(page));
  expect(link.length).toBeLessThan(660);
  const { name, bytes } = await saved(page, () => page.getByRole("button", { name: "Offline page" }).click());
  writeFileSync(info.outputPath(name), bytes);
  await button(dialog(page), "QR code").click();
  expect(await scanned(page, page.locator("dialog.qr svg"))).toBe(link);

  for (const address of [link, pathToFileURL(info.outputPath(name)).href]) {
    const pupil = await newDevice(browser, { offline: address !== link });
    await pupil.goto(address);
    await expect(heading(pupil)).toHaveText("The three rulesSeparation");
    await expect(pupil.locator(".lesson-step")).toContainText("Is keeping apart enough?");
    await expect(pupil.locator(".steps [title]")).toHaveCount(4);
    await expect(button(pupil, "Teacher's guide")).toHaveCount(0);
    await pupil.close();
  }
});

test("a dropped file opens, a faulty one names its lines, and an assignment shows which checks pass", async ({
  page,
}) => {
  await open(page, "count=5&paused=1");
  await drop(page, { name: "gnats.md", bytes: LESSON.replace("!predict", "!guess").replace("| 15 s", "") });
  await expect(page.locator(".notice")).toContainText([
    /gnats.md, line 21: “guess” is none of predict/i,
    /line 39/i,
  ]);
  expect(await page.evaluate(() => flurry.get("count"))).toBe(5);

  await drop(page, { name: "Gnats.MD", bytes: `\ufeff${LESSON.replaceAll("\n", "\r\n")}` });
  await button(page, "Teacher's guide").click();
  await expect(dialog(page)).toContainText("Alignment 5 is one solution");
  await page.keyboard.press("Escape");
  const stored = await page.evaluate(() => JSON.parse(localStorage.getItem("flurry.v1.lessons")));
  expect(Object.values(stored)).toEqual([LESSON]);

  await button(page, "Next step").click();
  for (const [formula, marks, solved] of [
    ["vector(2, 0)", "✗✓✓✓", 0],
    ["heading * 2", "✓✓✓✓", 1],
  ]) {
    await type(page, "formula", formula);
    await button(page, "Run the checks").click();
    await expect(page.locator(".verdicts b")).toHaveText([...marks]);
    await expect(page.locator(".goal .solved")).toHaveCount(solved);
  }
});

test("a teacher sets an assignment for a program, and a pupil sees which checks pass", async ({ page }) => {
  const program = (line) => `@species()\ndef bird(me):\n    ${line}`;
  const write = (line) => page.evaluate((text) => flurry.set("program", text), program(line));
  const right = 'steer(mean(other.forward for other in neighbours()), "alignment")';
  await open(page, "lesson=all&count=5&paused=1");
  await button(page, "New lesson").click();
  await button(page, "Step 1 of 1: Step 1").click();
  await write("pass");
  await button(page, "Use the scene as it is now").click();
  await button(page, "+ Challenge").click();
  await page.getByLabel("Words that pupils may not use").pressSequentially("pointer, nearest");
  await button(page, "+ Layout").click();
  await page.getByLabel("A run must reach a goal").uncheck();
  await page.locator(".lesson-editor .cm-content").fill(program(right));
  await button(page, "Apply").click();
  await button(page, "The present settings are a solution").click();
  await button(page, "Check my lesson").click();
  await expect(dialog(page)).toContainText("Every check passes (2).");
  await page.keyboard.press("Escape");

  await button(page, "Preview").click();
  await expect(page.locator(".goal")).toContainText("Not allowed: pointer, nearest");
  expect(await page.evaluate(() => flurry.get("program"))).toContain("pass");
  for (const [line, marks, found] of [
    ['steer(vector(0, 1), "up")', "✓✗", "once the layout is turned"],
    [right.replace("neighbours()", "nearest(1)"), "✗✓", "it uses “nearest”"],
    [right, "✓✓", "Challenge met"],
  ]) {
    await expect(page.locator(".goal .solved")).toHaveCount(0);
    await write(line);
    await button(page, "Run the checks").click();
    await expect(page.locator(".goal")).toContainText(found);
    await expect(page.locator(".verdicts b")).toHaveText([...marks]);
  }

  await page.locator(".bench .cm-content").fill("half typed");
  await button(page, "Hand in").click();
  await button(page, "Erase my answers").click();
  await expect(page.locator(".bench .cm-content")).toContainText("pass");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("half typed");
});

test("lessons stored in version 1 are listed, and a deleted one can be brought back", async ({ page }) => {
  await page.addInitScript(
    (text) => location.hash && localStorage.setItem("flurry.v1.lessons", text),
    fixture("own-lessons-v1.json"),
  );
  await open(page, "lesson=all&count=5&paused=1");
  await button(page, "Delete: Flakes").click();
  await expect(button(page, "Flakes")).toHaveCount(0);
  await button(page, "Bring it back").click();
  await button(page, "Flakes").click();
  await expect(heading(page)).toHaveText("FlakesCalm air");
});

test("a stranger's lesson runs no script and fetches nothing", async ({ page }) => {
  const far = `${process.env.FLURRY_SITE}far`;
  const prose = [
    `<script>window.ran = 1</script> <img src="${far}" onerror="window.ran = 1"> <link rel=stylesheet href="${far}">`,
    `<code><img/src="${far}"/onerror="window.ran=1" [a](javascript:window.ran=1) [b](JAVASCRIPT&colon;x) ![c](${far}) d`,
    `$\\href{javascript:x}{e}$ $\\includegraphics{${far}}$ $\\style{background:url(${far})}{f}$ $\\def\\x{\\x}\\x$ &lt;b&gt;`,
    ">".repeat(5000),
  ];
  const text = `# <i>T</i>\n## <i>S</i>\n[Scene](#scene=flock&count=5)\n${prose.map((own) => `> [!try] ${own}`).join("\n\n")}`;
  const fetched = [];
  page.on("request", (request) => request.url().includes("/far") && fetched.push(request.url()));
  const pack = (text) =>
    [...deflateSync(text)]
      .map((byte) => byte.toString(2).padStart(8, "0"))
      .join("")
      .replace(
        /.{1,5}/g,
        (bits) => "abcdefghijklmnopqrstuvwxyz234567"[Number.parseInt(bits.padEnd(5, "0"), 2)],
      );
  await open(page, `lesson_text=${pack(text)}`);
  await expect(heading(page)).toHaveText("<i>T</i><i>S</i>");
  await expect(page.locator(".ask").first()).toContainText("<script>window.ran = 1</script>");
  await expect(
    page.locator(
      ".lesson-step .prose :is(script, img, link, [href]:not(a[href^=http]), [src], [style*=url], b)",
    ),
  ).toHaveCount(0);
  expect([fetched, await page.evaluate(() => window.ran)]).toEqual([[], undefined]);

  await open(page, `lesson_text=${pack(`${text}\n\n![g](${far})`)}`);
  await expect(page.locator(".faults")).toContainText("Line 12: a lesson fetches nothing");
  expect(fetched).toEqual([]);
});

test("the presenter shows one question at a time, reveals its answer, and gives the class its link", async ({
  page,
}) => {
  await open(page, "lesson=three-rules");
  await button(page, "Present").click();
  const slide = page.locator(".posed");
  await expect(slide).toContainText("What will they do?");
  await expect(slide.locator(".right")).toHaveCount(0);
  expect(await scanned(page, page.locator(".presenter header svg"))).toBe(
    `${process.env.FLURRY_SITE}#lesson=three-rules&pupil=1&lang=en`,
  );
  await button(page, "Reveal").click();
  await expect(slide.locator(".right")).toContainText("Stay scattered");
  await expect.poll(() => page.evaluate(() => flurry.steps())).toBeGreaterThan(0);
  for (const _ of [1, 2]) await page.keyboard.press("PageDown");
  await button(page, "Reveal").click();
  await expect(slide).toContainText("usually under 0.2");
  await button(page, "Next").click();
  await expect(slide).toContainText("Will this rule alone make a flock?");
  expect(await page.evaluate(() => flurry.steps())).toBe(0);
});

// The whole loop: a teacher edits a lesson, thirty pupils answer, and the class view reads them.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { strToU8, zipSync } from "fflate";
import { packText } from "../../www/pkg/flurry.js";
import { copied, fixture, read, type } from "./lessons.js";
import { button, drop, expect, open, saved, test, withoutWebGl } from "./page.js";

const LESSON = fixture("class-lesson.md");
const [WRONG, RIGHT] = ["Nothing", "Make the swarm travel"];
const ODD_NAMES = { 3: "=SUM(A1)", 4: "Zoé <b>", 7: "Sam", 8: "Sam" };

/** What each pupil does. The test's expectations come from this alone. */
const PUPILS = Array.from({ length: 30 }, (_, n) => ({
  name: ODD_NAMES[n] ?? `Kid ${n + 10}`,
  predicts: n % 10 === 9 ? undefined : n % 3 === 0 ? WRONG : RIGHT,
  rethinks: n % 6 === 0 ? RIGHT : undefined,
  solves: n % 2 === 0,
  number: n % 4 === 0 ? "0.5" : "0,97",
  explains: n === 2 ? '=HYPERLINK("x")' : `Reason ${n}, "quoted"\n<img src=x>`,
  formula: { 1: "heading * 2", 11: "heading * 0", 21: "heading * 2 + vector(0, 0)" }[n],
  seat: n % 8 === 7 ? n : undefined,
  plots: n === 4,
  by: ["file", "moodle", "classroom", "paste", "form"][n % 5],
}));

test.use({ viewport: { width: 1200, height: 650 } });
test.beforeEach(({ page }) => withoutWebGl(page));

const dialog = (page) => page.locator("dialog[open]").last();
const view = (page) => page.locator(".class-view");
const press = (place, name) => button(place, name).dispatchEvent("click");
const goTo = (page, step) =>
  page
    .locator(".steps [title]")
    .nth(step - 1)
    .dispatchEvent("click");

function rowsOf(csv) {
  const rows = [[]];
  for (const [, quoted, plain, end] of csv
    .replace(/^\ufeff/, "")
    .matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))(,|\n)/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\n") rows.push([]);
  }
  return rows.slice(1, -1).map((row) => Object.fromEntries(rows[0].map((heading, at) => [heading, row[at]])));
}

async function audit(page) {
  const { violations } = await new AxeBuilder({ page })
    .include("dialog[open]")
    .withTags(["wcag2a", "wcag2aa"])
    .analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

/** Does the lesson, and gives the seat's code if there is one. */
async function answer(page, { predicts, rethinks, solves, number, explains, formula, seat, plots }) {
  if (predicts) await page.getByRole("radio", { name: predicts }).dispatchEvent("click");
  if (solves) await type(page, "alignment", "5");
  await page.evaluate(async (solves) => {
    do await flurry.step(solves ? 60 : 2);
    while (solves && !document.querySelector(".goal .solved") && flurry.steps() < 3000);
  }, solves);
  await expect(page.locator(".predicted")).toContainText(predicts ?? "You played before");
  if (rethinks) {
    await press(page, "I have changed my mind");
    await page.getByRole("radio", { name: rethinks }).dispatchEvent("click");
  }
  if (plots) await press(page, "Capture this plot");
  await page.getByRole("textbox", { name: "What polarity" }).fill(number);
  await page.getByRole("textbox", { name: "Why did that work?" }).fill(explains);
  if (formula) {
    await goTo(page, 2);
    await page.getByRole("textbox", { name: "Formula", exact: true }).fill(formula);
    await page.keyboard.press("Enter");
    await press(page, "Run the checks");
    await expect(page.getByText("of 3 checks pass")).toBeVisible();
  }
  if (!seat) return;
  await goTo(page, 3);
  await page.getByLabel("In class: my seat").fill(`${seat}`);
  await press(page, "Record my seat’s point");
  await press(page, "Skip the wait");
  return page.locator(".record .code").textContent();
}

async function handIn(page, { name, by }) {
  // The page hears of Escape a moment late, and until then it takes the last sheet to be open.
  await expect(page.locator("dialog.desk")).toHaveCount(0);
  await press(page, "Hand in");
  await page.getByLabel("Your name").fill(name);
  return ["file", "classroom"].includes(by)
    ? saved(page, () => press(page, "Save as a file"))
    : { link: await copied(dialog(page)) };
}

/** As the next pupil at a shared computer does. */
async function erase(page) {
  await press(page, "Erase my answers");
  await page.keyboard.press("Escape");
  await goTo(page, 1);
  expect(await page.evaluate(() => localStorage.getItem("flurry.v1.answers"))).not.toContain("Reason");
}

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a teacher edits a lesson, thirty pupils hand in, and the class view and its marks are right, offline too", async ({
    page,
    browser,
    context,
  }, info) => {
    test.slow();
    const write = (name, bytes) => writeFileSync(info.outputPath(name), bytes) ?? info.outputPath(name);
    const device = async (address, offline) => {
      const pupil = await browser.newPage({
        viewport: { width: 640, height: 480 },
        offline,
        serviceWorkers: "block",
      });
      pupil.on("pageerror", (error) => page.errors.push(error.message));
      await withoutWebGl(pupil);
      await pupil.goto(address);
      // Painting in software would take most of the time.
      await pupil.addStyleTag({ content: "canvas { visibility: hidden }" });
      return pupil;
    };

    await open(page, "count=5&paused=1");
    await drop(page, { name: "gnats.md", bytes: LESSON });
    await button(page, "Give it to a class").click();
    const early = await device(await copied(dialog(page)));
    const outdated = await handIn(early, { name: "Early bird" });
    await early.close();
    await page.keyboard.press("Escape");
    await button(page, "Edit").click();
    await page.getByRole("textbox", { name: "Predict", exact: true }).fill("What will copying do?");
    await button(page.locator(".lesson-editor"), "Share").click();
    const classLink = await copied(dialog(page));
    const file = (name) => saved(page, () => dialog(page).getByRole("button", { name }).click());
    const [offlinePage, whole] = [await file("Offline page"), await file("Whole lesson")];
    await page.keyboard.press("Escape");
    await page.evaluate(() => navigator.serviceWorker.ready);

    const given = [];
    const stick = pathToFileURL(write("gnats.html", offlinePage.bytes)).href;
    for (const [address, offline, pupils] of [
      [classLink, false, PUPILS.slice(0, 15)],
      [stick, true, PUPILS.slice(15)],
    ]) {
      const computer = await device(address, offline);
      await expect(computer.getByText("What will copying do?")).toBeVisible();
      await expect(button(computer, "Class view")).toHaveCount(0);
      for (const pupil of pupils) {
        const code = await answer(computer, pupil);
        if (pupil === PUPILS[13]) {
          given.push({ ...pupil, ...(await handIn(computer, pupil)) });
          await computer.keyboard.press("Escape");
        }
        given.push({ ...pupil, code, ...(await handIn(computer, pupil)) });
        await erase(computer);
      }
      await computer.close();
    }

    const by = (way) => given.filter((pupil) => pupil.by === way);
    const zip = (entries) =>
      zipSync(Object.fromEntries(entries.map(([name, own]) => [name, new Uint8Array(Buffer.from(own))])));
    const online = ({ link }, n) => [
      `Pupil_${n}_assignsubmission_onlinetext/onlinetext.html`,
      `<p><a href="${link}">${link}</a></p>`,
    ];
    const form = [...by("form"), outdated, { link: by("form")[0].link.slice(0, -40) }];
    const files = [
      ...by("file").map(({ bytes }, n) => ({ name: `work (${n}).html`, bytes })),
      { name: "moodle.zip", bytes: zip(by("moodle").map(online)) },
      {
        name: "classroom.zip",
        bytes: zip(by("classroom").map(({ bytes }, n) => [`Gnats/${n}.html`, bytes])),
      },
      {
        name: "form.csv",
        bytes: strToU8(`Who,Link\r\n${form.map(({ link }, n) => `row ${n},"${link}"\r\n`).join("")}`),
      },
    ];
    const pasted = by("paste")
      .map(({ link }) => link)
      .join("\n");

    await context.setOffline(true);
    await page.reload();
    await button(page, "Preview").waitFor();
    await drop(page, ...files);
    await expect(view(page)).toContainText("Pupils: 24");
    await button(page, "Hand-ins").click();
    await page.getByLabel("Pupils’ links").fill(pasted);
    await button(page, "Add these links").click();
    await expect(view(page)).toContainText("Pupils: 30");
    await expect(page.locator(".problems li")).toHaveText([
      /^Other version Early bird · form.csv, line 8/,
      /^Damaged row 7 · form.csv, line 9 · the link is cut off/,
      /^Duplicate Kid 23 · Pasted at .*, line 3 · this pupil's later one counts/,
    ]);
    await audit(page);

    const csv = (await saved(page, () => button(page, "Export marks (CSV)").click())).bytes.toString();
    const text = (own) => (own.startsWith("=") ? `'${own}` : own);
    const rows = rowsOf(csv);
    expect(rows.map(({ status }) => status).filter((own) => own === "marked")).toHaveLength(30);
    for (const { name, predicts, rethinks, solves, number, explains, formula, seat } of PUPILS)
      expect(rows.find((row) => row["1.3 answer"] === text(explains))).toMatchObject({
        name: text(name),
        "1.1 prediction": predicts ?? "",
        "1.1 later": rethinks ?? "",
        "1.1 right": predicts === RIGHT ? "1" : "0",
        "1.2 answer": number.replace(",", "."),
        "1.2 right": number === "0.5" ? "0" : "1",
        "1 challenge": solves ? "confirmed" : "not met",
        "2 challenge": formula === "heading * 2" ? "confirmed" : "not met",
        "2 check: Without vector": formula ? `${+!formula.includes("vector")}` : "",
        "2 check: Run 2": formula ? `${+formula.includes("* 2")}` : "",
        "3 seat's eta": seat ? `${(100 + 5 * ((62 * seat) % 101)) / 100}` : "",
      });
    const paths = [write("gnats.md", whole.bytes), ...files.map(({ name, bytes }) => write(name, bytes))];
    const native = execFileSync(process.env.FLURRY_BINARY, ["mark", ...paths, "-"], {
      input: pasted,
      stdio: "pipe",
    });
    const marksOnly = (rows) => rows.map(({ source, remark, ...marks }) => marks);
    expect(marksOnly(rowsOf(native.toString()))).toEqual(marksOnly(rows));

    await button(page, "Pupils").click();
    await expect(page.locator(".grid tbody tr")).toHaveCount(30);
    await expect(page.locator(".grid tr", { hasText: "Kid 10" }).locator("td")).toHaveText([
      "✗ A → B",
      "✗ 0.5",
      /^\s*Reason 0/,
      "✓ confirmed",
      "not met",
    ]);
    await expect(page.getByText("same name as another")).toHaveCount(2);
    await audit(page);
    await button(page, "Zoé <b>").click();
    await expect(dialog(page).locator(".sketch")).toHaveCount(1);
    await page.keyboard.press("Escape");
    await button(page, "1.1 Predict").click();
    const count = (holds) => `${PUPILS.filter(holds).length}`;
    await expect(page.locator(".vote b")).toHaveText(
      [WRONG, RIGHT].flatMap((choice) => [
        count(({ predicts }) => predicts === choice),
        count(({ predicts, rethinks }) => (rethinks ?? predicts) === choice),
      ]),
    );
    await audit(page);
    await page.getByLabel("Question", { exact: true }).selectOption({ label: "2 Challenge · Your own rule" });
    await expect(page.locator(".replies pre")).toHaveText(PUPILS.flatMap(({ formula }) => formula ?? []));
    await page.getByLabel("Hide names").check();
    for (const tab of ["Hand-ins", "Pupils", "Questions"]) {
      await button(page, tab).click();
      await expect(view(page)).not.toContainText(/Kid|Sam|Zoé|Early bird|work \(/);
    }
    await expect(view(page).locator("img")).toHaveCount(0);

    await page.reload();
    await expect(view(page)).toContainText("Pupils: 30");
    await button(page, "Points, step 3").click();
    await expect(page.locator(".point")).toHaveCount(3);
    await button(page, "Hand-ins").click();
    await button(page, "Forget all of them").click();
    await expect(view(page)).toContainText("Pupils: 0");
    await button(page, "Points, step 3").click();
    const codes = given.flatMap(({ code }) => code ?? []);
    const misheard = codes[0].replace(/^07/, "70");
    await page
      .getByLabel("Pupils’ codes")
      .fill([misheard, ...codes.map((code) => `Kid: ${code}`)].join("\n"));
    await expect(page.locator(".point")).toHaveText(["Seat 7", "Seat 15", "Seat 23"]);
    await expect(page.locator(".pool-board .fault")).toContainText("has a wrong digit");
    await button(view(page), "Reveal").click();
    const curve = page.locator(".scatter polyline");
    await expect.poll(async () => (await curve.getAttribute("points")).split(",").length / 2).toBe(21);
    await audit(page);
    await button(view(page), "Manual").click();
    await expect(dialog(page)).toContainText("Read the class");
    await dialog(page).getByRole("link", { name: "a CSV" }).click();
    await expect(dialog(page).getByRole("heading", { name: "The marks" })).toBeInViewport();
  });
});

test("a prediction stays locked through a restart and a reload, and a point is the lab's mean", async ({
  page,
}) => {
  await open(page, "count=5&paused=1");
  await drop(page, { name: "gnats.md", bytes: LESSON });
  await page.getByRole("radio", { name: RIGHT }).check();
  await type(page, "alignment", "2");
  await page.getByRole("radio", { name: WRONG }).check();
  await button(page, "Play").click();
  await expect(page.getByRole("radio")).toHaveCount(0);
  await button(page, "Start this step afresh").click();
  await page.waitForURL(/lesson_text/);
  await page.reload();
  await expect(page.locator(".predicted")).toContainText(WRONG);
  await button(page, "Hand in").click();
  await expect(dialog(page).getByRole("button", { name: /Copy link|Save/ })).toHaveCount(0);
  await page.keyboard.press("Escape");

  await goTo(page, 3);
  await button(page, "Record a point").click();
  await page.evaluate(() => flurry.set("eta", 3));
  await expect(page.locator(".record")).toContainText("no point was recorded");
  await button(page, "Record a point").click();
  const flags = [
    "--vary",
    "eta=3:4:2",
    "--seeds",
    "1",
    "--warmup",
    "60",
    "--steps",
    "180",
    "--metrics",
    "polarity",
  ];
  const sweep = execFileSync(process.env.FLURRY_BINARY, ["sweep", read(LESSON).steps[2].start, ...flags], {
    stdio: "pipe",
  });
  const mean = Number(rowsOf(sweep.toString())[0].polarity);
  await expect(page.locator(".record tbody td")).toHaveText(["3", mean.toFixed(2), ""]);
});

test("a hand-in's link opens its page, and a class of 300 loads while the page draws, in French", async ({
  page,
}) => {
  const { id, edition, title } = read(LESSON);
  const [, pairs] = /#(handin=\w+)/.exec(fixture("hand-in-v1.html"));
  await open(page, pairs);
  await expect(dialog(page)).toContainText("is not on this device");
  await page.keyboard.press("Escape");
  await drop(page, { name: "gnats.md", bytes: LESSON });
  await button(page, "Class view").waitFor();
  await open(page, `${pairs}&lang=fr`);
  await expect(dialog(page).locator(".chosen")).toHaveText(`☒ ${WRONG}`);
  await button(page, "Ajouter à la vue de la classe").click();
  await expect(page.locator(".grid .confirmed")).toHaveCount(2);

  const files = Array.from({ length: 299 }, (_, n) => {
    const answers = [{ key: "a-swarm question 0", given: "0.95" }];
    const solved = { settings: [["alignment", `${4 + (n % 8) / 8}`]], replay: "", seen: [] };
    const steps = [{ id: "a-swarm", answers, solved, plots: [], points: [] }];
    const own = {
      version: 1,
      lesson: id,
      edition,
      title,
      name: `Élève ${n}`,
      author: `${n}`,
      time: "",
      steps,
    };
    return [`${n}.txt`, strToU8(`${"Bonjour. ".repeat(5000)}#handin=${packText(JSON.stringify(own))}`)];
  });
  await page.evaluate(() => {
    window.seen = new Set();
    const look = () => {
      seen.add(
        document.querySelector(".class-view .progress-line label")?.textContent.replace(/\d+/g, "N").trim(),
      );
      requestAnimationFrame(look);
    };
    look();
  });
  const buffer = Buffer.from(zipSync(Object.fromEntries(files)));
  await button(page, "Copies").click();
  await view(page)
    .locator("[type=file]")
    .setInputFiles({ name: "classe.zip", mimeType: "application/zip", buffer });
  await button(page, "Élèves").click();
  await expect(page.locator(".grid .confirmed")).toHaveCount(301, { timeout: 60_000 });
  expect(await page.evaluate(() => [...seen])).toEqual(
    expect.arrayContaining(["Fichiers lus : N", "Défis rejoués : N sur N"]),
  );
  const csv = (await saved(page, () => button(page, "Exporter les notes (CSV)").click())).bytes.toString();
  expect(csv).toMatch(/^\ufeff"nom";"état";/);
  expect(csv.match(/;0,95;1;;"confirmé"/g).length).toBeGreaterThanOrEqual(299);
});

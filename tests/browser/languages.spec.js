// Every language is whole, and the page speaks the right one.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { coreMessages } from "../../scripts/messages.js";
import { root } from "../../scripts/shell.js";
import { drop, expect, open, setOption, test } from "./page.js";

const STRINGS = join(root, "www", "strings");
const others = readdirSync(STRINGS).filter((code) => code !== "en");

function read(code, file) {
  const path = join(STRINGS, code, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

const holes = (text) => [...new Set(text.match(/\{\w+\}/g))].sort().join("");

/** Each string's place, and its holes. */
function outline(tree, path) {
  return Object.entries(tree).flatMap(([key, own]) =>
    typeof own === "string" ? (own ? `${path}.${key} ${holes(own)}` : []) : outline(own, `${path}.${key}`),
  );
}

const lacking = (wanted, found) => wanted.filter((item) => !found.includes(item));

test("a code of the core stands for one sentence", () => {
  const last = new Map(coreMessages());
  expect(coreMessages().filter(([code, text]) => last.get(code) !== text)).toEqual([]);
});

for (const code of others) {
  test(`${code} has every string, with the same holes, and none left over`, () => {
    const [english, own] = ["en", code].map((code) =>
      readdirSync(join(STRINGS, "en")).flatMap((file) => outline(read(code, file), file)),
    );
    expect({ missing: lacking(english, own), extra: lacking(own, english) }).toEqual({
      missing: [],
      extra: [],
    });
  });

  test(`${code} has every message of the core`, () => {
    const files = readdirSync(join(STRINGS, code)).filter((file) => file.startsWith("messages-"));
    const own = files.flatMap((file) => outline(read(code, file), ""));
    const english = coreMessages().map(([name, text]) => `.${name} ${holes(text)}`);
    expect(english.length).toBeGreaterThan(100);
    expect({ missing: lacking(english, own), extra: lacking(own, english) }).toEqual({
      missing: [],
      extra: [],
    });
  });
}

test.describe("in a French browser", () => {
  test.use({ locale: "fr-CA" });

  test("the page, its numbers and the core's errors are French, and the user's text stays as it was", async ({
    page,
  }) => {
    await open(page, "scene=flock&seed=1&count=5&paused=1&noise=9&formula=centre/5");
    await expect(page.locator("html")).toHaveAttribute("lang", "fr");
    await expect(page.locator(".notice")).toHaveText(
      "« 9 » ne convient pas à « Bruit », qui attend un nombre de 0 à 5. Valeur retenue : 5.",
    );
    await expect(page.locator(".readouts strong").first()).toHaveText(/^0,\d+$/);
    await page.evaluate(() => flurry.set("cohesion", "it is empty"));
    await expect(page.locator(".notice").last()).toContainText("« it is empty » ne convient pas");
    await page.getByText("Écrire sa propre règle").click();
    await page.getByRole("textbox", { name: "Formule" }).fill("unit(centre");
    await page.keyboard.press("Enter");
    await expect(page.locator("#help-formula")).toContainText(
      "caractère 5 : cette parenthèse n’est jamais fermée.",
    );
    await drop(page, { name: "a.obj", bytes: "v 1 2" });
    await expect(page.locator(".notice").last()).toHaveText(
      "a.obj, ligne 1 : un sommet demande trois nombres.",
    );
  });

  test("a link wins over the browser, and an unknown language is named", async ({ page }) => {
    await open(page, "count=5&paused=1&lang=en");
    await expect(page.locator("label[for=control-count]")).toHaveText("Birds");
    await open(page, "count=5&paused=1&lang=xx");
    await expect(page.locator(".notice")).toContainText("« xx »");
  });
});

test("choosing French keeps the run and the answers, and is remembered", async ({ page }) => {
  await open(page, "lesson=three-rules");
  await page.getByRole("radio").nth(1).check();
  const hash = await page.evaluate(() => flurry.step(30).then(flurry.hash));
  await setOption(page, "Language", "fr");
  await expect(page.locator(".predicted")).toContainText("Rester dispersés");
  await expect(page.locator(".readouts")).toContainText("Polarité");
  expect(await page.evaluate(() => [flurry.hash(), flurry.link().includes("lang=fr")])).toEqual([hash, true]);
  await open(page, "count=5&paused=1");
  await expect(page.locator("label[for=control-count]")).toHaveText("Oiseaux");
});

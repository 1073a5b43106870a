// About this model: every model has its page, in every language, with references that can be copied.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { root } from "../../scripts/shell.js";
import { initSync, Playground } from "../../www/pkg/flurry.js";
import { button, expect, open, test, withoutWebGl } from "./page.js";

const FOLDER = join(root, "www/about");
const pages = readdirSync(join(FOLDER, "en"));
const source = (language, name) => readFileSync(join(FOLDER, language, name), "utf8");

test.use({ viewport: { width: 390, height: 750 } });
test.beforeEach(({ page }) => withoutWebGl(page));

/** A link for each model of each scene. */
function models() {
  initSync({ module: readFileSync(join(root, "www/pkg/flurry.wasm")) });
  const describe = (link) => new Playground(link, true).describe();
  return describe("preset=classic").scenes.flatMap(({ name }) => {
    const link = `scene=${name}${name === "flock" ? "&preset=classic" : ""}&count=5&paused=1`;
    const model = describe(link).controls.find(({ param }) => param.name === "model");
    return model?.param.options.map((option) => `${link}&model=${option}`) ?? [link];
  });
}

test("a translation has the same equations", () => {
  const equations = (text) => text.match(/\$\$[^$]+\$\$/g);
  for (const language of readdirSync(FOLDER))
    for (const name of pages)
      expect(equations(source(language, name)), name).toEqual(equations(source("en", name)));
});

test("each model shows a page of its own, whose equations fit a phone", async ({ page }) => {
  await open(page, "preset=classic&count=5&paused=1");
  const [titles, dialog] = [[], page.getByRole("dialog")];
  for (const link of [
    ...models(),
    "preset=starlings&count=5&paused=1",
    "scene=crowd&rev=1&count=5&paused=1",
  ]) {
    await page.evaluate((link) => flurry.open(link), link);
    await button(page, "About this model").click();
    await expect(dialog.locator("math[display=block]").first()).toBeVisible();
    await expect(dialog.locator(".bad-equation")).toHaveCount(0);
    expect(await dialog.evaluate((own) => own.scrollWidth - own.clientWidth), link).toBe(0);
    titles.push(`### ${await dialog.locator("h3").textContent()}`);
    await page.keyboard.press("Escape");
  }
  expect(titles.sort()).toEqual(pages.map((name) => source("en", name).split(/\r?\n/)[0]).sort());
});

test("references are copied as text or as BibTeX, and by hand where the clipboard is refused", async ({
  page,
}) => {
  await open(page, "preset=vicsek&count=5&eta=2&seed=7&paused=1&lang=fr");
  await button(page, "À propos de ce modèle").click();
  await expect(page.getByRole("dialog").locator("h3")).toHaveText("Le modèle de Vicsek");
  const [paper, run] = await page.locator(".references li").all();
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
  });
  const copied = async (work, label) => {
    await button(work, label).click();
    return page.evaluate(() => window.copied);
  };
  expect(await copied(paper, "Copier la référence")).toMatch(
    /^Vicsek, T\., .* Shochet, O\. \(1995\)\. Novel .*\. Physical Review Letters, 75\(6\), 1226–1229\. https:/,
  );
  const entry = await copied(paper, "Copier en BibTeX");
  expect(entry).toMatch(/^@article\{vicsek1995,\n( {2}\w+ = \{[^{}]+\},?\n)+\}$/);
  expect(entry).toContain("author = {Vicsek, T. and Czirók, A. and ");
  expect(await copied(run, "Copier la référence")).toMatch(/^Flurry\. .* http\S+seed=7\S*&eta=2/);

  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  });
  await button(run, "Copier en BibTeX").click();
  await expect(run.getByRole("textbox")).toHaveValue(/^@misc\{flurry,/);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include("dialog[open]").analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
});

// What the tests of lessons share.

import { readdirSync, readFileSync } from "node:fs";
import { initSync, readLesson } from "../../www/pkg/flurry.js";
import { button } from "./page.js";

const FOLDER = new URL("../../www/lessons/en/", import.meta.url);

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** A lesson's text, as the page's own core reads it. */
export function read(text) {
  initSync({ module: readFileSync(new URL("../../www/pkg/flurry.wasm", import.meta.url)) });
  return readLesson(text).lesson;
}

/** `LESSON=name` keeps to the files whose names match that. */
export function builtInLessons() {
  return readdirSync(FOLDER)
    .filter((name) => name.endsWith(".md") && name.match(process.env.LESSON ?? ""))
    .sort()
    .map((name) => read(readFileSync(new URL(name, FOLDER), "utf8")));
}

/** Software WebGL would take most of the time, and the pictures have tests of their own. */
export function withoutWebGl(pageOrContext) {
  return pageOrContext.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
}

/** The link that the Copy link button inside `place` gives. */
export async function copied(place) {
  await place.page().evaluate(() => {
    window.copiedText = undefined;
    navigator.clipboard.writeText = async (text) => Object.assign(window, { copiedText: text });
  });
  await button(place, "Copy link").click();
  return place.page().evaluate(() => window.copiedText);
}

/** Types a value into the field of one of the scene's controls. */
export async function type(page, name, value) {
  await page.locator(`[name=${name}]`).fill(value);
  await page.locator(`[name=${name}]`).press("Enter");
}

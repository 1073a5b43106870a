// Reads a lesson's Markdown file. docs/lessons.md describes the format.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";
import { markdown, unbroken } from "./markdown.js";

/** @import { Block, Goal, Lesson, Step } from "../../www/src/lessons/lesson.ts" */
/** @import { Token } from "marked" */

export const FOLDER = join(root, "www", "lessons");

/** @type {Block["kind"][]} */
const KINDS = ["predict", "try", "explain", "challenge", "hint", "equations"];

/** @param {Token[]} tokens */
const html = (tokens) => markdown.parser(tokens).trim();

/** @param {string} text */
const slug = (text) => (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join("-");

/**
 * @param {string} text such as `polarity > 0.9 and area < 100 for 2 s`
 * @returns {Goal}
 */
function readGoal(text) {
  const [, all, hold = "0"] = /** @type {string[]} */ (/^(.*?)(?: for ([\d.]+) s)?$/.exec(text));
  const terms = all.split(" and ").map((term) => {
    const [, metric, sign, value] = /^(\w+) ([<>=]) (-?[\d.]+)$/.exec(term) ?? [];
    if (!metric) throw new Error(`“${term}” is no condition such as “polarity > 0.9”`);
    return { metric, sign: /** @type {"<" | ">" | "="} */ (sign), value: Number(value) };
  });
  return { terms, hold: Number(hold) };
}

/**
 * @param {string} text a quotation that starts with a mark such as `[!predict]`
 * @returns {Block}
 */
function readBlock(text) {
  const [mark, name] = /** @type {string[]} */ (/^\[!(\w*)\]\s*/.exec(text));
  const kind = KINDS.find((kind) => kind === name.toLowerCase());
  if (!kind) throw new Error(`“${mark.trim()}” is none of ${KINDS.join(", ")}`);
  const tokens = markdown.lexer(text.slice(mark.length).trimEnd());
  const last = tokens.at(-1);
  if (kind !== "predict" || last?.type !== "list") return { kind, html: html(tokens) };
  const items = /** @type {import("marked").Tokens.List} */ (last).items;
  return {
    kind,
    html: html(tokens.slice(0, -1)),
    choices: items.map(({ text }) => `${markdown.parseInline(text)}`),
  };
}

/**
 * @param {string} title
 * @param {Token[]} tokens
 * @param {Step} [original] the English step, which gives a translation all but its words
 * @returns {Step}
 */
function readStep(title, tokens, original) {
  /** @type {Step} */
  const step = { id: slug(title), link: "", controls: [], plotted: [], ...original, title, blocks: [] };
  for (const token of tokens.filter(({ type }) => type !== "space")) {
    const link = /^\[[^\]]*\]\([^#\s]*#(\S+)\)$/.exec(token.raw.trim())?.[1];
    if (link) {
      const pairs = link.split("&");
      step.link = pairs.filter((pair) => !pair.startsWith("controls=")).join("&");
      step.controls = new URLSearchParams(link).get("controls")?.split(",") ?? [];
    } else if (token.type === "code" && token.lang === "checks") {
      for (const [, word, rest] of token.text.replaceAll("\u00a0", " ").matchAll(/^(\S+) *(.*?) *$/gm)) {
        if (word === "plot") step.plotted = rest.split(/, */);
        else if (word === "read") [step.plotted, step.still] = [rest.split(/, */), true];
        else if (word === "goal") step.goal = readGoal(rest);
        else if (word === "solution") step.solution = rest;
        else if (word !== "claim") throw new Error(`“${word}” is none of plot, read, goal, solution, claim`);
      }
    } else if (token.type === "blockquote" && /^\[!\w*\]/.test(token.text)) {
      step.blocks.push(readBlock(token.text));
    } else {
      step.blocks.push({ kind: "text", html: html([token]) });
    }
  }
  if (!step.link)
    throw new Error("it has no link, such as [Scene](#scene=flock&seed=1), on a line of its own");
  if (step.blocks.some(({ kind }) => kind === "challenge") !== (step.goal !== undefined))
    throw new Error("a [!challenge] and a goal among the checks go together");
  return step;
}

/**
 * @param {string} name the file's name
 * @param {string} text
 * @param {string} language
 * @param {Lesson} [original] the English lesson, if this is its translation
 * @returns {Lesson}
 */
export function readLesson(name, text, language, original) {
  const tokens = markdown.lexer(unbroken(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n")));
  const rule = tokens.findIndex(({ type }) => type === "hr");
  /** @type {{ title: string, tokens: Token[] }[]} */
  const parts = [];
  for (const token of rule < 0 ? tokens : tokens.slice(0, rule)) {
    if (token.type === "heading" && token.depth <= 2) parts.push({ title: token.text, tokens: [] });
    else parts.at(-1)?.tokens.push(token);
  }
  const [head, ...rest] = parts;
  if (rest.length === 0) throw new Error(`${language}/${name} needs a # title and at least one ## step`);
  if (original && original.steps.length !== rest.length)
    throw new Error(
      `${language}/${name} has ${rest.length} steps, and its original ${original.steps.length}`,
    );
  const steps = rest.map(({ title, tokens }, index) => {
    try {
      if (rest.findIndex((other) => slug(other.title) === slug(title)) < index)
        throw new Error("an earlier step has this title, and answers are kept by title");
      return readStep(title, tokens, original?.steps[index]);
    } catch (error) {
      throw new Error(`${language}/${name}, step “${title}”: ${/** @type {Error} */ (error).message}`);
    }
  });
  return {
    id: name
      .replace(/^\d+-|\.md$/gi, "")
      .toLowerCase()
      .replace(/[^a-z\d]+/g, "-"),
    language,
    scene: new URLSearchParams(steps[0].link).get("scene") ?? "flock",
    title: head.title,
    summary: html(head.tokens),
    steps,
    guide: rule < 0 ? "" : html(tokens.slice(rule + 1)),
  };
}

export function languages() {
  return readdirSync(FOLDER, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
}

/**
 * Every lesson in a language, in the order of the files' names. One that it lacks is given in English.
 * @param {string} language
 * @returns {Lesson[]}
 */
export function readLessons(language) {
  const names = new Set(["en", language].flatMap((own) => readdirSync(join(FOLDER, own))));
  return [...names]
    .filter((name) => /^[^.].*\.md$/i.test(name))
    .sort()
    .flatMap((name) => {
      /** @param {Lesson | undefined} original @param {string} own */
      const read = (original, own) => {
        const path = join(FOLDER, own, name);
        return existsSync(path) ? readLesson(name, readFileSync(path, "utf8"), own, original) : original;
      };
      return [...new Set(["en", language])].reduce(read, undefined) ?? [];
    });
}

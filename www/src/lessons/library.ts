// Where lessons come from: the built-in files, or the text in a link. The core reads both.

import {
  type Lesson,
  type LessonFault,
  type LessonReading,
  lessonForPupils,
  originalOfLesson,
  readAbridged,
  readLesson,
  readTranslation,
  type Step,
} from "../../pkg/flurry";
import { word } from "../core/messages";
import { fill } from "../core/strings";
import { text } from "./words";

const FOLDER = "../../lessons/";
const english = import.meta.glob<string>("../../lessons/en/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});
const others = import.meta.glob<string>(["../../lessons/*/*.md", "!../../lessons/en/*"], {
  query: "?raw",
  import: "default",
});

async function readBuiltIn(name: string, wanted: string): Promise<Lesson> {
  const original = readLesson(english[`${FOLDER}en/${name}`]).lesson;
  const translation = await others[`${FOLDER}${wanted}/${name}`]?.();
  const lesson = translation ? readTranslation(translation, original).lesson : original;
  const language = translation ? wanted : "en";
  return { ...lesson, id: name.replace(/^\d+-|\.md$/g, ""), about: { ...lesson.about, language } };
}

const read = new Map<string, Lesson[]>();

/** The built-in lessons, in the order of their files' names. One that a language lacks is in English. */
export async function builtIn(language: string): Promise<Lesson[]> {
  const names = Object.keys(english).map((path) => path.slice(`${FOLDER}en/`.length));
  const all =
    read.get(language) ?? (await Promise.all(names.sort().map((name) => readBuiltIn(name, language))));
  read.set(language, all);
  return all;
}

/** Reads a lesson's file, or a link's `lesson_text`, which may be told by reference to a built-in one. */
export async function readText(source: string): Promise<LessonReading> {
  const [id, language] = originalOfLesson(source);
  if (!id) return readLesson(source);
  const original = (await builtIn(language)).find((lesson) => lesson.id === id);
  return readAbridged(source, original ? lessonForPupils(original) : readLesson("").lesson);
}

export function faultInWords({ line, cause }: LessonFault): string {
  return fill(text.fault, { line, cause: word(cause) });
}

export function sceneOfStep(step?: Step): string {
  return new URLSearchParams(step?.link).get("scene") ?? "flock";
}

export function sceneOf(lesson: Lesson): string {
  return sceneOfStep(lesson.steps[0]);
}

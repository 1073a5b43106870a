// A hand-in that arrives outside the class view finds its lesson, and the way there.

import { ClassRegister, type HandIn, type Lesson, readLesson } from "../../pkg/flurry";
import { language } from "../core/language";
import { word } from "../core/messages";
import type { Session } from "../core/session";
import { fill } from "../core/strings";
import { drafts } from "../lessons/drafts";
import { builtIn } from "../lessons/library";
import { isBuiltIn, openRun } from "../lessons/navigation";
import { openOwn } from "../lessons/open";
import { arriving } from "./roll";
import { partOf, unpack } from "./unpack";
import { text } from "./words";

/** The lesson on this device that fits best. */
export async function lessonOf({ lesson: id, edition, title }: HandIn): Promise<Lesson | undefined> {
  const own = Object.values(drafts.current.peek()).map((source) => readLesson(source));
  const sound = own.filter(({ faults }) => faults.length === 0).map(({ lesson }) => lesson);
  const all = [...(await builtIn(language.peek())), ...sound.reverse()];
  const fit = (lesson: Lesson): number =>
    4 * +(lesson.edition === edition) + 2 * +(lesson.id === id) + +(lesson.title === title);
  return all.filter((lesson) => fit(lesson) > 0).sort((a, b) => fit(b) - fit(a))[0];
}

export async function openClassView(session: Session, lesson: Lesson, files: File[]): Promise<void> {
  arriving.push(...files);
  session.frame({ pupil: undefined });
  if (!isBuiltIn(lesson)) return openOwn(session, lesson, "class");
  openRun(session, lesson.steps[0].start, true, {
    lesson: lesson.id,
    lesson_text: "",
    lesson_view: "class",
    step: "1",
  });
}

/** Files that were dropped on the page. The first hand-in among them names the lesson. */
export async function openHandIns(session: Session, files: File[]): Promise<void> {
  const register = new ClassRegister(readLesson("").lesson);
  search: for (const file of files)
    for await (const { name, content } of unpack(await partOf(file))) {
      if (typeof content === "string") register.addUnreadable(name, content);
      else if (register.add(name, content) && register.entries().some((entry) => entry.handIn)) break search;
    }
  const entries = register.entries();
  register.free();
  const first = entries.find((entry) => entry.handIn)?.handIn;
  const lesson = first && (await lessonOf(first));
  if (lesson && session.framing("pupil") !== "1") return openClassView(session, lesson, files);
  if (first) return session.notify(lesson ? text.forTeacher : fill(text.noLesson, { title: first.title }));
  session.notify(
    ...entries.slice(0, 3).map(({ source, remark }) => `${word(source)}: ${word(remark ?? "")}.`),
  );
}

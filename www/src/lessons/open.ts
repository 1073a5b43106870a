// Opening the teacher's own lessons: from a file, to teach with, or to edit.

import { type Lesson, readLesson, writeLesson } from "../../pkg/flurry";
import { language } from "../core/language";
import type { Session } from "../core/session";
import { pupilsText } from "./classLink";
import { addDraft, drafts } from "./drafts";
import { faultInWords } from "./library";
import { OWN, openRun } from "./navigation";
import { text } from "./words";

/** Well over what a lesson may have, so that the core names its limit and the rest is never read. */
const MOST_BYTES = 2 ** 21;
const FIRST_SCENE = "scene=flock&preset=classic&seed=1";

/** The address holds only the pupils' copy, so a teacher who passes it on gives nothing away. */
export async function openOwn(session: Session, lesson: Lesson, view = "", index = 0): Promise<void> {
  const names = {
    lesson: OWN,
    lesson_text: await pupilsText(lesson),
    lesson_view: view,
    step: `${index + 1}`,
  };
  openRun(session, lesson.steps[index].start, true, names);
}

export function editDraft(session: Session, name: string, index?: number): void {
  const { steps } = readLesson(drafts.current.peek()[name]).lesson;
  const step = index === undefined ? "" : `${index + 1}`;
  const names = { lesson: name, lesson_view: "edit", lesson_text: "", pupil: "", step };
  openRun(session, steps[index ?? 0]?.start ?? FIRST_SCENE, true, names);
}

export function editCopy(session: Session, lesson: Lesson, index?: number): void {
  editDraft(session, addDraft(writeLesson(lesson)), index);
}

export function editNew(session: Session): void {
  const about = `\`\`\`about\nlanguage ${language.peek()}\n\`\`\``;
  const { lesson } = readLesson(
    `# ${text.newLesson}\n${about}\n## ${text.firstStep}\n[Scene](#${FIRST_SCENE})`,
  );
  editCopy(session, lesson);
}

/** A sound file joins the teacher's lessons and opens. Of any other, the faults are told and nothing changes. */
export async function openLessonFile(session: Session, file: File): Promise<void> {
  const { lesson, faults } = readLesson(await file.slice(0, MOST_BYTES).text());
  if (faults.length > 0)
    return session.notify(...faults.slice(0, 6).map((fault) => `${file.name}, ${faultInWords(fault)}`));
  addDraft(writeLesson(lesson));
  await openOwn(session, lesson);
}

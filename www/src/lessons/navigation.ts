// Links to lessons and their steps, and moving between them.

import { batch } from "@preact/signals";
import type { Lesson } from "../../pkg/flurry";
import type { Session } from "../core/session";
import { workOn } from "./work";

/** The value of `lesson` that shows the list. */
export const LIST = "all";
/** The value of `lesson` for the lesson in `lesson_text`. */
export const OWN = "own";

/** What the link says of the lesson, and goes on saying from step to step. */
const CARRIED = ["lesson", "lesson_text", "lesson_view", "pupil", "step"];

export function isBuiltIn(lesson: Lesson): boolean {
  return !lesson.id.startsWith(`${OWN}-`);
}

/** Whether the page was opened by a link for a class, which offers nothing that is for the teacher. */
export function isPupil(session: Session): boolean {
  return session.framing("pupil") === "1";
}

export function stepIndex(session: Session, lesson: Lesson): number {
  const asked = Number.parseInt(session.framing("step") ?? "", 10) || 1;
  return Math.min(Math.max(asked, 1), lesson.steps.length) - 1;
}

/** Opens a run, paused, and stays in the lesson. Unless it `leaves`, the Back button skips the run before. */
export function openRun(
  session: Session,
  pairs: string,
  leaves = true,
  names: Record<string, string> = {},
): void {
  const carried = Object.fromEntries(CARRIED.map((name) => [name, session.framing(name)]));
  batch(() => {
    session.open(`${pairs}&paused=1`, leaves);
    session.frame({ ...carried, ...names });
  });
}

/** Goes to a step, with the settings that the pupil left it in. */
export function goToStep(session: Session, lesson: Lesson, index: number): void {
  const { id, start } = lesson.steps[index];
  const names: Record<string, string> = isBuiltIn(lesson)
    ? { lesson: lesson.id, lesson_text: "" }
    : { lesson: OWN };
  openRun(session, workOn(lesson.id).runs?.[id] ?? start, true, { ...names, step: `${index + 1}` });
}

export function showList(session: Session): void {
  session.frame({ lesson: LIST, step: undefined, lesson_view: undefined });
}

// The teacher's own lessons, kept on the device as their files' text.

import { type Lesson, lessonForPupils, readLesson, writeLesson } from "../../pkg/flurry";
import { stored } from "../core/storage";

/** By a name such as `draft-k3x9a2`, which is also the link's `lesson` while it is edited. */
export const drafts = stored<Record<string, string>>({
  name: "lessons",
  version: 1,
  fallback: {},
  read: (parsed) =>
    Object.entries(parsed as object).every(
      ([name, text]) => name.startsWith("draft-") && typeof text === "string",
    )
      ? (parsed as Record<string, string>)
      : undefined,
});

/** With no text, it is deleted. */
export function saveDraft(name: string, text?: string): void {
  const all = Object.entries({ ...drafts.current.peek(), [name]: text });
  drafts.save(Object.fromEntries(all.filter((entry): entry is [string, string] => entry[1] !== undefined)));
}

/** Gives its name. The same text is kept only once. */
export function addDraft(text: string): string {
  const same = Object.entries(drafts.current.peek()).find(([, own]) => own === text);
  const name = same?.[0] ?? `draft-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  saveDraft(name, text);
  return name;
}

/** The draft of which a lesson is the pupils' copy. Its guide and solutions thus never need to be in a link. */
export function draftOf(copy: Lesson): { name: string; lesson: Lesson } | undefined {
  const wanted = writeLesson(copy);
  const alike = Object.entries(drafts.current.peek())
    .map(([name, text]) => ({ name, lesson: readLesson(text).lesson }))
    .filter(({ lesson }) => lesson.id === copy.id && lesson.edition === copy.edition);
  // A typo may have been mended since the link was given out.
  return alike.findLast(({ lesson }) => writeLesson(lessonForPupils(lesson)) === wanted) ?? alike.at(-1);
}

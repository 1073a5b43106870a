// What a class is given: a link with nothing in it that is for the teacher.

import { useEffect, useState } from "preact/hooks";
import { type Lesson, lessonForPupils, packText, writeLesson } from "../../pkg/flurry";
import { standIn } from "../core/classLink";
import { LANGUAGES } from "../core/language";
import { builtIn } from "./library";
import { isBuiltIn } from "./navigation";

/** The pupils' copy. It refers to a built-in lesson where that saves much, and stands alone otherwise. */
export async function pupilsText(lesson: Lesson): Promise<string> {
  const copy = lessonForPupils(lesson);
  const whole = writeLesson(copy);
  const originals = await builtIn(lesson.about.language).catch(() => []);
  const abridged = originals.map((original) => writeLesson(copy, lessonForPupils(original)));
  const [shortest] = abridged.sort((a, b) => a.length - b.length);
  return shortest?.length < 0.8 * whole.length ? shortest : whole;
}

/** The pairs that open a lesson for a pupil: at a step as it is written, or else where their own work starts. */
export async function classPairs(lesson: Lesson, index?: number): Promise<string> {
  const { language } = lesson.about;
  return [
    isBuiltIn(lesson) && `lesson=${lesson.id}`,
    index !== undefined && `step=${index + 1}`,
    "pupil=1",
    LANGUAGES.includes(language) && `lang=${language}`,
    // It comes last, so that a link that is cut short says so.
    !isBuiltIn(lesson) && `lesson_text=${packText(await pupilsText(lesson))}`,
  ]
    .filter(Boolean)
    .join("&");
}

export function useClassPairs(lesson: Lesson, index?: number): string | undefined {
  const [made, setMade] = useState<{ lesson: Lesson; index?: number; pairs: string }>();
  useEffect(() => {
    void classPairs(lesson, index).then((pairs) => setMade({ lesson, index, pairs }));
  }, [lesson, index]);
  return made?.lesson === lesson && made.index === index ? made.pairs : undefined;
}

/** The same, and the page's own Copy link gives it too, so that it passes on nobody's solution. */
export function useSharedPairs(lesson: Lesson, index?: number): string | undefined {
  const pairs = useClassPairs(lesson, index);
  useEffect(() => {
    standIn.value = pairs;
    return () => {
      standIn.value = undefined;
    };
  }, [pairs]);
  return pairs;
}

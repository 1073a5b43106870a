import type { VNode } from "preact";
import type { Lesson } from "../../pkg/flurry";
import { fullLink } from "../core/address";
import { useClassPairs } from "./classLink";
import { Prose } from "./Prose";
import { Sheet } from "./Sheet";
import { text } from "./words";

/** Nobody would type a longer link from paper. */
const LONGEST_PRINTED = 200;

/** The teacher's guide to a lesson, with the link to give to the class. */
export function Guide({ lesson, onClose }: { lesson: Lesson; onClose(): void }): VNode {
  const pairs = useClassPairs(lesson);
  return (
    <Sheet
      title={`${text.guide}: ${lesson.title}`}
      fileName={`${lesson.id}-guide`}
      language={lesson.about.language}
      onClose={onClose}
    >
      <h1>
        <small>{text.guide}</small>
        {lesson.title}
      </h1>
      <Prose text={lesson.summary} />
      {pairs && pairs.length < LONGEST_PRINTED && (
        <p>
          {text.classLink} <code>{fullLink(pairs)}</code>
        </p>
      )}
      <p>{text.howToRun}</p>
      <Prose text={lesson.guide} />
    </Sheet>
  );
}

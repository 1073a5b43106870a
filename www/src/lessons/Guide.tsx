import type { VNode } from "preact";
import { fullLink } from "../core/address";
import type { Lesson } from "./lesson";
import { Prose } from "./Prose";
import { Sheet } from "./Sheet";
import { text } from "./words";

/** The teacher's guide to a lesson, with the link to give to the class. */
export function Guide({ lesson, onClose }: { lesson: Lesson; onClose(): void }): VNode {
  const link = fullLink(`lesson=${lesson.id}&lang=${lesson.language}`);
  return (
    <Sheet
      title={`${text.guide}: ${lesson.title}`}
      fileName={`${lesson.id}-guide`}
      language={lesson.language}
      onClose={onClose}
    >
      <h1>
        <small>{text.guide}</small>
        {lesson.title}
      </h1>
      <Prose html={lesson.summary} />
      <p>
        {text.classLink} <code>{link}</code>
      </p>
      <p>{text.howToRun}</p>
      <Prose html={lesson.guide} />
    </Sheet>
  );
}

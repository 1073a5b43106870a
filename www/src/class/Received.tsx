// What a hand-in's link opens: the pupil's page, with no right answers on it.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type HandIn, type Lesson, readHandIn } from "../../pkg/flurry";
import { thrown, word } from "../core/messages";
import type { Session } from "../core/session";
import { fill } from "../core/strings";
import { Sheet } from "../lessons/Sheet";
import { work } from "../lessons/work";
import { handInLink } from "./handIn";
import { lessonOf, openClassView } from "./open";
import { Paper } from "./Paper";
import { text } from "./words";

/** Without the lesson there are no questions, but what was written can still be read. */
function Bare({ handIn: { title, name, steps } }: { handIn: HandIn }): VNode {
  return (
    <>
      <h1>{title}</h1>
      <p>{name}</p>
      {steps
        .flatMap(({ answers }) => answers)
        .map(({ key, given, later }, index) => (
          <p key={index}>
            <b>{key}</b> {given} {later && `→ ${later}`}
          </p>
        ))}
    </>
  );
}

export default function Received({ session, json }: { session: Session; json: string }): VNode | null {
  const [found, setFound] = useState<{ handIn: HandIn; lesson?: Lesson }>();
  const close = (): void => session.frame({ handin: undefined });
  useEffect(() => {
    const find = async (): Promise<void> => {
      const handIn = readHandIn(json);
      setFound({ handIn, lesson: await lessonOf(handIn) });
    };
    find().catch((error) => {
      session.notify(fill(text.badLink, { cause: word(thrown(error)) }));
      close();
    });
  }, [json]);
  if (!found) return null;
  const { handIn, lesson } = found;
  const isOwn = handIn.author === work.current.value.author;
  const isKnown = lesson?.edition === handIn.edition;
  const add = (): void => {
    const name = fill(text.linkOf, { name: handIn.name });
    if (lesson) void openClassView(session, lesson, [new File([handInLink(handIn)], name)]);
  };
  const remark = isOwn
    ? text.yourOwn
    : !isKnown && fill(lesson ? text.otherVersion : text.noLesson, { title: handIn.title });
  return (
    <Sheet
      title={`${handIn.name}: ${handIn.title}`}
      language={lesson?.about.language ?? ""}
      tools={remark && <p role="status">{remark}</p>}
      actions={
        lesson &&
        !isOwn && (
          <button type="button" class="button primary" onClick={add}>
            {text.addToClass}
          </button>
        )
      }
      onClose={close}
    >
      {lesson && isKnown ? <Paper lesson={lesson} handIn={handIn} /> : <Bare handIn={handIn} />}
    </Sheet>
  );
}

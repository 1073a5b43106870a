// Handing in: the pupil signs their work, and gets it as a link, a file or a printed page.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Lesson } from "../../pkg/flurry";
import { handInLink, handInOf } from "../class/handIn";
import { Paper } from "../class/Paper";
import { text as classText } from "../class/words";
import { fill, formatNumber, page } from "../core/strings";
import { LinkButtons } from "../ui/dialogs/LinkButtons";
import { Sheet } from "./Sheet";
import { text } from "./words";
import { keepWork, NOTHING_KEPT, type Work, work, workOn } from "./work";

const LONGEST_FOR_MAIL = 2000;

interface Props {
  lesson: Lesson;
  /** Called once every lesson's work is gone, for the step on show to start afresh. */
  onErased(): void;
  onClose(): void;
}

export function HandIn({ lesson, onErased, onClose }: Props): VNode {
  const all = work.current.value;
  const own = workOn(lesson.id);
  const handIn = useMemo(() => handInOf(lesson, all, own), [lesson, all, own]);
  const link = useMemo(() => (handIn.name ? handInLink(handIn) : undefined), [handIn]);
  const [erased, setErased] = useState<Work>();
  const eraseOrUndo = (): void => {
    setErased(erased ? undefined : work.current.peek());
    work.save(erased ?? NOTHING_KEPT);
    if (!erased) onErased();
  };
  const isLong = link !== undefined && link.length > LONGEST_FOR_MAIL;
  const tools = (
    <>
      <div class="name">
        <label>
          {text.name}
          <input
            type="text"
            maxLength={100}
            value={all.name}
            onInput={(event) => keepWork({ name: event.currentTarget.value })}
          />
        </label>
        <button type="button" class="button" onClick={eraseOrUndo}>
          {erased ? page("undo") : text.erase}
        </button>
      </div>
      <p class="help">
        {link ? classText.howToHandIn : classText.nameFirst}{" "}
        {isLong && fill(text.longLink, { count: formatNumber(link.length) })}
      </p>
    </>
  );
  return (
    <Sheet
      title={`${text.handIn}: ${lesson.title}`}
      fileName={link && [lesson.id, ...(all.name.match(/[\p{L}\p{M}\d]+/gu) ?? [])].join("-")}
      language={lesson.about.language}
      tools={tools}
      actions={link && <LinkButtons link={() => link} title={handIn.name} />}
      onClose={onClose}
    >
      <Paper lesson={lesson} handIn={handIn} link={link} />
    </Sheet>
  );
}

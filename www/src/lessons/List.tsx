// The list of lessons.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Lesson, readLesson } from "../../pkg/flurry";
import type { Session } from "../core/session";
import { fill, words } from "../core/strings";
import { drafts, saveDraft } from "./drafts";
import { Guide } from "./Guide";
import { Link } from "./Link";
import { sceneOf } from "./library";
import { goToStep, isPupil } from "./navigation";
import { editCopy, editDraft, editNew, openOwn } from "./open";
import { Prose } from "./Prose";
import { text } from "./words";
import { workOn } from "./work";

/** Such as "Ages 11+ · Biology · 45 min · 5 steps". */
function facts({ id, about: { age, subject, minutes }, steps }: Lesson): string {
  const { answers, solved } = workOn(id);
  const begun = steps.filter(
    (step) => step.id in solved || step.blocks.some(({ key }) => (answers[key] ?? "") !== ""),
  );
  const progress = fill(begun.length > 0 ? text.progress : text.length, {
    done: begun.length,
    count: steps.length,
  });
  return [age && fill(text.age, { age }), subject, minutes && fill(text.minutes, { minutes }), progress]
    .filter(Boolean)
    .join(" · ");
}

/** The teacher's own lessons, and the way to a new one. */
function OwnLessons({ session }: { session: Session }): VNode {
  const [deleted, setDeleted] = useState<[name: string, source: string]>();
  const card = ([name, source]: [string, string]): VNode => {
    const { lesson, faults } = readLesson(source);
    const title = lesson.title || text.newLesson;
    const remove = (): void => {
      setDeleted([name, source]);
      saveDraft(name);
    };
    return (
      <li class="lesson-card" key={name}>
        <button
          type="button"
          class="title"
          onClick={() => (faults.length > 0 ? editDraft(session, name) : openOwn(session, lesson))}
        >
          {title}
        </button>
        <p class="help">{facts(lesson)}</p>
        <p class="links">
          <Link label={text.edit} of={title} onClick={() => editDraft(session, name)} />
          <Link label={text.delete} of={title} onClick={remove} />
        </p>
      </li>
    );
  };
  const restore = (): void => {
    if (deleted) saveDraft(...deleted);
    setDeleted(undefined);
  };
  const own = Object.entries(drafts.current.value);
  return (
    <div>
      {own.length > 0 && <h3>{text.ownLessons}</h3>}
      {own.length > 0 && <ul class="lesson-cards">{own.map(card)}</ul>}
      <div class="buttons">
        <button type="button" class="button" onClick={() => editNew(session)}>
          {text.newLesson}
        </button>
        {deleted && (
          <button type="button" class="button" onClick={restore}>
            {text.undelete}
          </button>
        )}
      </div>
    </div>
  );
}

interface Props {
  session: Session;
  all: Lesson[];
  /** The lesson that the link holds. */
  linked?: Lesson;
}

export function List({ session, all, linked }: Props): VNode {
  const [guided, showGuide] = useState<Lesson>();
  const card = (lesson: Lesson): VNode => (
    <li class="lesson-card" key={lesson.id} lang={lesson.about.language}>
      <button type="button" class="title" onClick={() => goToStep(session, lesson, 0)}>
        {lesson !== linked && `${all.indexOf(lesson) + 1}. `}
        {lesson.title}
      </button>
      <p class="help">{facts(lesson)}</p>
      <Prose text={lesson.summary} />
      {!isPupil(session) && (
        <p class="links">
          {lesson.guide && <Link label={text.guide} of={lesson.title} onClick={() => showGuide(lesson)} />}
          <Link label={text.copy} of={lesson.title} onClick={() => editCopy(session, lesson)} />
        </p>
      )}
    </li>
  );
  return (
    <div class="lesson-list">
      {linked && <h3>{text.linked}</h3>}
      {linked && <ul class="lesson-cards">{card(linked)}</ul>}
      {!isPupil(session) && <OwnLessons session={session} />}
      {[...new Set(all.map(sceneOf))].map((scene) => (
        <div key={scene}>
          <h3>{words[scene].label}</h3>
          <ul class="lesson-cards">{all.filter((lesson) => sceneOf(lesson) === scene).map(card)}</ul>
        </div>
      ))}
      {guided && <Guide lesson={guided} onClose={() => showGuide(undefined)} />}
    </div>
  );
}

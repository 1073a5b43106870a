// The lessons' section: the list, or the lesson that the link names.

import byLanguage from "virtual:lessons";
import { useComputed } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { useState } from "preact/hooks";
import { language } from "../core/language";
import type { Player } from "../core/player";
import { fill, page, words } from "../core/strings";
import { lazy } from "../ui/Lazy";
import { Guide } from "./Guide";
import { LessonView, LIST, stepLink } from "./LessonView";
import { answerKey, type Lesson } from "./lesson";
import { Prose } from "./Prose";
import { text } from "./words";
import { workOn } from "./work";
import "./lessons.css";

function progress(lesson: Lesson): string {
  const { answers, solved } = workOn(lesson.id);
  const begun = lesson.steps.filter(
    (step) =>
      step.id in solved || step.blocks.some((block) => (answers[answerKey(step, block)] ?? "") !== ""),
  );
  return fill(begun.length > 0 ? text.progress : text.length, {
    done: begun.length,
    count: lesson.steps.length,
  });
}

function List({ player: { session }, all }: { player: Player; all: Lesson[] }): VNode {
  const [guided, showGuide] = useState<Lesson>();
  return (
    <div class="lesson-list">
      {[...new Set(all.map(({ scene }) => scene))].map((scene) => (
        <div key={scene}>
          <h3>{words[scene].label}</h3>
          <ul class="lesson-cards">
            {all
              .filter((lesson) => lesson.scene === scene)
              .map((lesson) => (
                <li class="lesson-card" key={lesson.id} lang={lesson.language}>
                  <button type="button" class="title" onClick={() => session.open(stepLink(lesson, 0))}>
                    {all.indexOf(lesson) + 1}. {lesson.title}
                  </button>
                  <Prose html={lesson.summary} />
                  <p class="links">
                    <span>{progress(lesson)}</span>
                    <button
                      type="button"
                      aria-label={`${text.guide}: ${lesson.title}`}
                      hidden={!lesson.guide}
                      onClick={() => showGuide(lesson)}
                    >
                      {text.guide}
                    </button>
                  </p>
                </li>
              ))}
          </ul>
        </div>
      ))}
      {guided && <Guide lesson={guided} onClose={() => showGuide(undefined)} />}
    </div>
  );
}

function sectionOf(all: Lesson[]): ComponentType<{ player: Player }> {
  return ({ player }) => {
    const name = useComputed(() => player.session.framing("lesson") ?? LIST).value;
    const lesson = all.find(({ id }) => id === name.replaceAll("_", "-"));
    if (lesson) return <LessonView player={player} lesson={lesson} />;
    return (
      <>
        {name !== LIST && <p role="alert">{fill(text.unknown, { name })}</p>}
        <List player={player} all={all} />
      </>
    );
  };
}

const sections = Object.fromEntries(
  Object.entries(byLanguage).map(([code, load]) => [
    code,
    lazy(
      async () => ({ default: sectionOf((await load()).default) }),
      () => <progress aria-label={page("loading")} />,
    ),
  ]),
);

export default function Lessons({ player }: { player: Player }): VNode {
  const Section = sections[language.value] ?? sections.en;
  return <Section player={player} />;
}

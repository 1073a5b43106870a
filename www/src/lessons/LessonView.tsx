// An open lesson: it keeps the scene on the step that the link names, and moves between steps.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Player } from "../core/player";
import type { Session } from "../core/session";
import { fill } from "../core/strings";
import { Guide } from "./Guide";
import { HandIn } from "./HandIn";
import type { Lesson, Step } from "./lesson";
import { Prose } from "./Prose";
import { StepView } from "./StepView";
import { text } from "./words";

export const LIST = "all";

export function stepLink(lesson: Lesson, index: number): string {
  return `${lesson.steps[index].link}&lesson=${lesson.id}&step=${index + 1}`;
}

/** Whether the run is the step's, apart from what the student may change. A reload then loses nothing. */
function isSetFor(session: Session, step: Step): boolean {
  const { scene, preset, controls } = session.description.peek();
  const asked = new URLSearchParams(step.link);
  const isAsSet = ({ param, value, base }: (typeof controls)[number]): boolean =>
    step.controls.includes(param.name) ||
    param.applies === "display" ||
    String(value) === (asked.get(param.name) ?? String(base));
  return (
    scene === asked.get("scene") && preset === (asked.get("preset") ?? preset) && controls.every(isAsSet)
  );
}

export function LessonView({ player, lesson }: { player: Player; lesson: Lesson }): VNode {
  const { session } = player;
  const count = lesson.steps.length;
  const index = Math.min(Math.max(Number.parseInt(session.framing("step") ?? "", 10) || 1, 1), count) - 1;
  const step = lesson.steps[index];
  const [sheet, show] = useState<"hand-in" | "guide">();
  const top = useRef<HTMLElement>(null);
  // A step shows only once its run is in place, or the run before could meet its challenge.
  const situation = (): string => `${lesson.id} ${index} ${session.opened.value}`;
  const [checked, setChecked] = useState<string>();
  const heading = useRef<HTMLHeadingElement>(null);

  useLayoutEffect(() => {
    session.access.narrowed.value = step.controls;
    if (checked !== situation() && !isSetFor(session, step)) {
      const notices = session.notices.peek();
      session.load(stepLink(lesson, index));
      session.notify(...notices);
    }
    setChecked(situation());
    return () => {
      session.access.narrowed.value = undefined;
    };
  }, [situation()]);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    for (const scroller of [".content", ".columns"]) top.current?.closest(scroller)?.scrollTo(0, 0);
  }, [lesson.id, index]);

  const go = (to: number): void => void session.open(stepLink(lesson, to));
  return (
    <article class="lesson-step" lang={lesson.language} ref={top}>
      <nav class="steps" aria-label={text.steps}>
        <button type="button" class="back" onClick={() => session.frame({ lesson: LIST, step: undefined })}>
          {text.all}
        </button>
        {lesson.steps.map(({ id, title }, other) => (
          <button
            type="button"
            key={id}
            title={title}
            aria-label={`${fill(text.step, { number: other + 1, count })}: ${title}`}
            aria-current={other === index && "step"}
            onClick={() => go(other)}
          >
            {other + 1}
          </button>
        ))}
      </nav>
      <h3 tabIndex={-1} ref={heading}>
        <small>{lesson.title}</small>
        {step.title}
      </h3>
      {index === 0 && <Prose html={lesson.summary} />}
      {checked === situation() && (
        <StepView key={`${lesson.id} ${step.id}`} player={player} lesson={lesson.id} step={step} />
      )}
      <div class="buttons pinned">
        {index > 0 && (
          <button type="button" class="button" onClick={() => go(index - 1)}>
            {text.previous}
          </button>
        )}
        <button
          type="button"
          class="button primary"
          onClick={() => (index + 1 < count ? go(index + 1) : show("hand-in"))}
        >
          {index + 1 < count ? text.next : text.finish}
        </button>
      </div>
      <p class="help">{text.kept}</p>
      <p class="links">
        <button type="button" onClick={() => show("hand-in")}>
          {text.handIn}
        </button>
        <button type="button" onClick={() => show("guide")} hidden={!lesson.guide}>
          {text.guide}
        </button>
      </p>
      {sheet === "hand-in" && <HandIn lesson={lesson} onClose={() => show(undefined)} />}
      {sheet === "guide" && <Guide lesson={lesson} onClose={() => show(undefined)} />}
    </article>
  );
}

// An open lesson: one step at a time, and the ways to the others.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Lesson } from "../../pkg/flurry";
import { text as classText } from "../class/words";
import { fullLink } from "../core/address";
import type { Player } from "../core/player";
import { page } from "../core/strings";
import { Manual } from "../manual/ManualButton";
import { LinkButtons } from "../ui/dialogs/LinkButtons";
import { Kept } from "../ui/Kept";
import { useStepFrame } from "./Bench";
import { useSharedPairs } from "./classLink";
import { Guide } from "./Guide";
import { HandIn } from "./HandIn";
import { Link } from "./Link";
import { goToStep, isPupil, openRun, showList, stepIndex } from "./navigation";
import { editCopy, editDraft } from "./open";
import { Prose } from "./Prose";
import { ShareLesson } from "./ShareLesson";
import { Steps } from "./Steps";
import { StepView } from "./StepView";
import { clearSteps, keepRun, useStepRun } from "./stepRun";
import { text } from "./words";
import { PREVIEW } from "./work";

interface Props {
  player: Player;
  lesson: Lesson;
  /** The name of its draft, if it is the teacher's own. */
  draft?: string;
}

export function LessonView({ player, lesson, draft }: Props): VNode {
  const { session } = player;
  const index = stepIndex(session, lesson);
  const step = lesson.steps[index];
  const isLast = index + 1 === lesson.steps.length;
  const isPreview = lesson.id === PREVIEW;
  const [sheet, show] = useState<"hand-in" | "guide" | "share" | "manual">();
  const heading = useRef<HTMLHeadingElement>(null);
  const { isReady, isBorrowed, setAside } = useStepRun(session, lesson, step);
  const pairs = useSharedPairs(lesson, index);
  useStepFrame(player, step);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.closest(".content")?.scrollTo(0, 0);
  }, [lesson.id, index]);

  const go = (to: number): void => goToStep(session, lesson, to);
  const edit = (): void => (draft ? editDraft(session, draft, index) : editCopy(session, lesson, index));
  const startAfresh = (): void => {
    keepRun(lesson, step);
    openRun(session, step.start);
  };
  const close = (): void => show(undefined);
  const back = (
    <button type="button" class="back" onClick={() => (isPreview && draft ? edit() : showList(session))}>
      {isPreview && draft ? text.backToEditor : text.all}
    </button>
  );
  return (
    <article class="lesson-step" lang={lesson.about.language || undefined}>
      <Steps steps={lesson.steps} current={index} onGo={go} before={back} />
      <h3 tabIndex={-1} ref={heading}>
        <small>{lesson.title}</small>
        {step.title}
      </h3>
      {isReady && (isBorrowed || setAside) && (
        <p class="borrowed" role="status">
          {isBorrowed && text.borrowed}
          <button type="button" class="button" onClick={() => openRun(session, setAside ?? step.start)}>
            {setAside ? text.resume : text.afresh}
          </button>
        </p>
      )}
      {index === 0 && <Prose text={lesson.summary} />}
      {isReady && (
        <StepView
          key={`${lesson.id} ${step.id}`}
          player={player}
          lesson={lesson.id}
          step={step}
          counts={!isBorrowed}
        />
      )}
      <footer>
        {isPreview ? <p class="help">{text.previewing}</p> : <Kept>{text.kept}</Kept>}
        <p class="links">
          <Link label={text.handIn} onClick={() => show("hand-in")} />
          <Link label={text.afresh} onClick={startAfresh} />
        </p>
        <h4>{text.stepLink}</h4>
        <div class="buttons link-buttons">
          {pairs && <LinkButtons link={() => fullLink(pairs)} title={step.title} />}
        </div>
        {!isPupil(session) && !isPreview && (
          <>
            <h4>{text.forTeachers}</h4>
            <p class="links">
              {lesson.guide && <Link label={text.guide} onClick={() => show("guide")} />}
              <Link label={text.shareTitle} onClick={() => show("share")} />
              <Link label={text.present} onClick={() => session.frame({ lesson_view: "present" })} />
              <Link label={classText.title} onClick={() => session.frame({ lesson_view: "class" })} />
              {step.checks.pool && (
                <Link label={classText.poolPoints} onClick={() => session.frame({ lesson_view: "pool" })} />
              )}
              <Link label={draft ? text.edit : text.copy} onClick={edit} />
              <Link label={page("manual")} onClick={() => show("manual")} />
            </p>
          </>
        )}
      </footer>
      <div class="buttons pinned">
        {index > 0 && (
          <button type="button" class="button" onClick={() => go(index - 1)}>
            {text.previous}
          </button>
        )}
        <button
          type="button"
          class="button primary"
          onClick={() => (isLast ? show("hand-in") : go(index + 1))}
        >
          {isLast ? text.finish : text.next}
        </button>
      </div>
      {sheet === "hand-in" && (
        <HandIn lesson={lesson} onErased={() => clearSteps(session, step)} onClose={close} />
      )}
      {sheet === "guide" && <Guide lesson={lesson} onClose={close} />}
      {sheet === "manual" && <Manual start="classroom" onClose={close} />}
      {sheet === "share" && <ShareLesson lesson={lesson} onClose={close} />}
    </article>
  );
}

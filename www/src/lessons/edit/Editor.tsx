// The editor of a teacher's own lesson. It changes the lesson as a value; the core writes and reads its file.

import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { type Lesson, type LessonFault, readLesson, type Step, writeLesson } from "../../../pkg/flurry";
import { word } from "../../core/messages";
import type { Session } from "../../core/session";
import { fill, page } from "../../core/strings";
import { Kept } from "../../ui/Kept";
import { useSharedPairs } from "../classLink";
import { drafts, saveDraft } from "../drafts";
import { openRun, showList } from "../navigation";
import { openOwn } from "../open";
import { ShareLesson } from "../ShareLesson";
import { Steps } from "../Steps";
import { text as lessonText } from "../words";
import { forgetPreview } from "../work";
import { AboutForm } from "./AboutForm";
import { CheckDialog } from "./CheckDialog";
import { Action, Arrange, type Edit, move, TextField, within } from "./fields";
import { StepForm } from "./StepForm";
import { sceneOnShow } from "./scene";
import { text } from "./words";
import "./editor.css";

const MOST_UNDONE = 100;
/** Past these limits some of the lesson would not be read back. */
const LOSING = ["lesson-not-layout", "lesson-large", "lesson-many-steps", "lesson-many-parts"];

/** The lesson being edited, with its file, its faults and Undo. Each change is kept at once. */
function useDraft(session: Session, name: string) {
  const read = (): Lesson => readLesson(drafts.current.peek()[name]).lesson;
  const [lesson, setLesson] = useState(read);
  const history = useRef({ lesson, earlier: [] as Lesson[], run: undefined as string | undefined }).current;
  const source = useMemo(() => writeLesson(lesson), [lesson]);
  const reading = useMemo(() => readLesson(source), [source]);
  const show = (next: Lesson, written = writeLesson(next)): void => {
    history.lesson = next;
    setLesson(next);
    saveDraft(name, written);
  };
  const edit: Edit<Lesson> = (change, run) => {
    const next = structuredClone(history.lesson);
    change(next);
    const written = writeLesson(next);
    const { lesson: asRead, faults } = readLesson(written);
    const loss = faults.find(({ cause }) => LOSING.includes(cause.code));
    if (loss) return session.notify(fill(text.refused, { cause: word(loss.cause) }));
    for (const [index, step] of next.steps.entries()) step.start = asRead.steps[index].start;
    if (!run || run !== history.run)
      history.earlier = [...history.earlier.slice(1 - MOST_UNDONE), history.lesson];
    history.run = run;
    show(next, written);
  };
  const undo = (): void => {
    history.run = undefined;
    show(history.earlier.pop() ?? lesson);
  };
  return {
    lesson,
    source,
    reading,
    edit,
    undo: history.earlier.length > 0 ? undo : undefined,
    latest: () => history.lesson,
  };
}

function newStep(session: Session, { steps }: Lesson): Step {
  const titles = Array.from({ length: steps.length + 1 }, (_, more) =>
    fill(text.stepName, { number: steps.length + 1 + more }),
  );
  const title = titles.find((title) => steps.every((step) => step.title !== title));
  return { ...readLesson(`## ${title}`).lesson.steps[0], ...sceneOnShow(session) };
}

export default function Editor({ session, name }: { session: Session; name: string }): VNode {
  const { lesson, source, reading, edit, undo, latest } = useDraft(session, name);
  const [dialog, showDialog] = useState<"check" | "share">();
  useSharedPairs(reading.lesson);
  const count = lesson.steps.length;
  // Before the first step comes the page about the whole lesson.
  const index = Math.min(Math.max(Number.parseInt(session.framing("step") ?? "", 10) || 0, 0), count) - 1;
  const step: Step | undefined = lesson.steps[index];
  const isFaulty = reading.faults.length > 0;

  const go = (to: number): void => {
    if (to < 0) session.frame({ step: undefined });
    else openRun(session, latest().steps[to].start, true, { step: `${to + 1}` });
  };
  const addStep = (): void => {
    edit((own) => own.steps.splice(step ? index + 1 : count, 0, newStep(session, own)));
    if (latest() !== lesson) go(step ? index + 1 : count);
  };
  const moveStep = (to: number): void => {
    edit((own) => move(own.steps, index, to));
    session.frame({ step: `${to + 1}` });
  };
  const removeStep = (): void => {
    edit((own) => own.steps.splice(index, 1));
    go(Math.min(index, count - 2));
  };
  const preview = (): void => {
    forgetPreview();
    void openOwn(session, reading.lesson, "preview", Math.max(index, 0));
  };
  const place = ({ step }: LessonFault): string =>
    step === undefined ? text.about : fill(text.stepName, { number: step + 1 });
  const editStep = within(edit, `step ${index}`, (own) => own.steps[index]);
  return (
    <article class="lesson-editor" aria-label={text.editor}>
      <Steps
        steps={lesson.steps}
        current={index}
        onGo={go}
        before={
          <>
            <button type="button" class="back" onClick={() => showList(session)}>
              {lessonText.all}
            </button>
            <button type="button" aria-current={!step && "step"} onClick={() => go(-1)}>
              {text.about}
            </button>
          </>
        }
      >
        <button type="button" onClick={addStep}>
          {text.addStep}
        </button>
      </Steps>
      {step ? (
        <>
          <div class="row">
            <TextField
              label={text.stepTitle}
              value={step.title}
              onInput={(title) => editStep((own) => Object.assign(own, { title }), "title")}
            />
            <Arrange
              name={text.thisStep}
              index={index}
              count={count}
              onMove={moveStep}
              onRemove={count > 1 ? removeStep : undefined}
            />
          </div>
          <StepForm key={index} session={session} step={step} edit={editStep} />
        </>
      ) : (
        <AboutForm lesson={lesson} source={source} edit={edit} />
      )}
      <p class="help">{text.marks}</p>
      <Kept>{text.kept}</Kept>
      <div class="pinned">
        <div class="faults" role="status">
          {reading.faults.slice(0, 2).map((fault, index) => (
            <p key={index}>{fill(text.fault, { place: place(fault), cause: word(fault.cause) })}</p>
          ))}
        </div>
        <div class="buttons">
          <Action label={page("undo")} disabled={!undo} onClick={() => undo?.()} />
          <Action label={text.preview} disabled={isFaulty} onClick={preview} />
          <Action label={text.check} disabled={isFaulty} onClick={() => showDialog("check")} />
          <button
            type="button"
            class="button primary"
            disabled={isFaulty}
            onClick={() => showDialog("share")}
          >
            {lessonText.share}
          </button>
        </div>
      </div>
      {dialog === "check" && <CheckDialog lesson={reading.lesson} onClose={() => showDialog(undefined)} />}
      {dialog === "share" && <ShareLesson lesson={reading.lesson} onClose={() => showDialog(undefined)} />}
    </article>
  );
}

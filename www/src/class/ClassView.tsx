// The teacher's view of a class's work on one lesson. It covers the page, since it is meant for a projector too.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Lesson, lessonForPupils } from "../../pkg/flurry";
import { downloadCsv } from "../core/csv";
import { dragging } from "../core/files";
import type { Player } from "../core/player";
import { fill, page } from "../core/strings";
import { draftOf } from "../lessons/drafts";
import { isBuiltIn, stepIndex } from "../lessons/navigation";
import { Sheet } from "../lessons/Sheet";
import { ManualButton } from "../manual/ManualButton";
import { ICONS, IconButton } from "../ui/Icon";
import { Answers } from "./Answers";
import { columnsOf } from "./columns";
import { Grid } from "./Grid";
import { addPasted, Intake } from "./Intake";
import { Paper } from "./Paper";
import { PoolBoard } from "./PoolBoard";
import { arriving, hidesNames, type Pupil, Roll } from "./roll";
import { Checks, verdictOf } from "./Verdicts";
import { text } from "./words";
import "./class.css";

/** A number is the index of a step that pools points. */
type Tab = "intake" | "pupils" | "questions" | number;

function useRoll(lesson: Lesson): Roll {
  const roll = useMemo(() => new Roll(lesson), [lesson]);
  useEffect(() => {
    const refresh = (): void => roll.refresh();
    roll.add(arriving.splice(0));
    addEventListener("focus", refresh);
    return () => {
      removeEventListener("focus", refresh);
      roll.close();
    };
  }, [roll]);
  return roll;
}

function Status({ roll, onProblems }: { roll: Roll; onProblems(): void }): VNode {
  const [reading, verdicts, count] = [roll.reading.value, roll.verdicts.value, roll.pupils.value.length];
  const [done, isReplaying] = [verdicts.filter(Boolean).length, roll.isReplaying.value];
  const leftOut = roll.entries.value.length - count;
  return (
    <div class="progress-line">
      <p role="status">{fill(text.pupilCount, { count })}</p>
      {leftOut > 0 && (
        <button type="button" class="button warning" onClick={onProblems}>
          {fill(text.leftOutCount, { count: leftOut })}
        </button>
      )}
      {reading !== undefined && (
        <label>
          {fill(text.reading, { count: reading })} <progress />
        </label>
      )}
      {reading === undefined && done < verdicts.length && (
        <>
          <label>
            {fill(text.replaying, { done, count: verdicts.length })}{" "}
            <progress max={verdicts.length} value={done} />
          </label>
          <button type="button" class="button" onClick={() => (isReplaying ? roll.stop() : roll.replay())}>
            {isReplaying ? text.stop : text.goOn}
          </button>
        </>
      )}
    </div>
  );
}

function ExportButton({ roll, lesson }: { roll: Roll; lesson: Lesson }): VNode {
  const isBusy = roll.isReplaying.value || roll.reading.value !== undefined;
  const save = (): void => downloadCsv(`${lesson.id.replace(/^own-/, "")}-${text.marksFile}.csv`, roll.csv());
  return (
    <button type="button" class="button" disabled={isBusy || roll.entries.value.length === 0} onClick={save}>
      {text.export}
    </button>
  );
}

function PupilSheet({
  roll,
  lesson,
  pupil,
  onClose,
}: {
  roll: Roll;
  lesson: Lesson;
  pupil: Pupil;
  onClose(): void;
}): VNode {
  const { label, handIn, marks } = pupil;
  return (
    <Sheet title={label} language={lesson.about.language} onClose={onClose}>
      <Paper
        lesson={lesson}
        handIn={{ ...handIn, name: label }}
        remarks={(at) => ({
          checks: <Checks verdict={verdictOf(roll, marks[at])} />,
          program: marks[at].program,
        })}
      />
    </Sheet>
  );
}

export default function ClassView({ player, lesson }: { player: Player; lesson: Lesson }): VNode {
  const { session } = player;
  const roll = useRoll(lesson);
  const columns = useMemo(() => columnsOf(lesson), [lesson]);
  const isWhole = useMemo(() => isBuiltIn(lesson) || draftOf(lessonForPupils(lesson)), [lesson]);
  const pooled = lesson.steps.flatMap(({ checks }, index) => (checks.pool ? [index] : []));
  const [chosen, choose] = useState<Tab | undefined>(() => {
    const here = stepIndex(session, lesson);
    return session.framing("lesson_view") === "pool"
      ? (pooled.find((at) => at >= here) ?? pooled[0])
      : undefined;
  });
  const [column, setColumn] = useState(0);
  const [pupil, showPupil] = useState<Pupil>();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    player.pause();
    dialog.current?.showModal();
  }, []);

  const pupils = roll.pupils.value;
  const tabs: [Tab, string][] = [
    ["intake", text.tabs.intake],
    ...(pupils.length > 0 ? [["pupils", text.tabs.pupils] as [Tab, string]] : []),
    ...(pupils.length > 0 && columns.length > 0 ? [["questions", text.tabs.questions] as [Tab, string]] : []),
    ...pooled.map((at): [Tab, string] => [at, fill(text.tabs.points, { step: at + 1 })]),
  ];
  const tab = tabs.find(([own]) => own === (chosen ?? "pupils"))?.[0] ?? "intake";
  const showColumn = (index: number): void => {
    setColumn(index);
    choose("questions");
  };
  // Neither a drop nor a paste may reach the page, which would take it for a scene.
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    dragging.value = false;
    roll.add([...event.dataTransfer.files]);
  };
  useEffect(() => {
    const paste = (event: ClipboardEvent): void => {
      event.stopPropagation();
      if (!(event.target instanceof HTMLTextAreaElement) && typeof tab !== "number")
        addPasted(roll, event.clipboardData?.getData("text") ?? "");
    };
    addEventListener("paste", paste, true);
    return () => removeEventListener("paste", paste, true);
  }, [roll, tab]);
  return (
    <dialog
      ref={dialog}
      class={`class-view ${dragging.value ? "dropping" : ""}`}
      aria-label={`${text.title}: ${lesson.title}`}
      onClose={() => session.frame({ lesson_view: undefined })}
      onDrop={drop}
    >
      <header>
        <h2>
          <small>{text.title}</small> {lesson.title}
        </h2>
        <IconButton icon={ICONS.close} label={page("close")} onClick={() => dialog.current?.close()} />
        <div class="buttons">
          <label class="option">
            <input
              type="checkbox"
              checked={hidesNames.current.value}
              onChange={(event) => hidesNames.save(event.currentTarget.checked)}
            />
            {text.hideNames}
          </label>
          <ExportButton roll={roll} lesson={lesson} />
          <ManualButton start="classroom" />
        </div>
      </header>
      <div class="under">
        <div class="segments">
          {tabs.map(([own, label]) => (
            <button type="button" key={own} aria-pressed={own === tab} onClick={() => choose(own)}>
              {label}
            </button>
          ))}
        </div>
        <Status roll={roll} onProblems={() => choose("intake")} />
        {!isWhole && <p class="help">{text.pupilsCopy}</p>}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard */}
      <div class="shown" tabIndex={0} key={tab}>
        {tab === "intake" && <Intake roll={roll} />}
        {tab === "pupils" && <Grid roll={roll} columns={columns} onPupil={showPupil} onColumn={showColumn} />}
        {tab === "questions" && <Answers roll={roll} columns={columns} index={column} onColumn={setColumn} />}
        {typeof tab === "number" && <PoolBoard lesson={lesson} index={tab} pupils={pupils} />}
      </div>
      {pupil && <PupilSheet roll={roll} lesson={lesson} pupil={pupil} onClose={() => showPupil(undefined)} />}
    </dialog>
  );
}

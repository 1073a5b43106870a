// All that the class gave for one question, challenge or plot.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { StepWork } from "../../pkg/flurry";
import { fill } from "../core/strings";
import { sceneOfStep } from "../lessons/library";
import { Prose } from "../lessons/Prose";
import { text as lessonText, settingsInWords } from "../lessons/words";
import { type Column, letter, type Question } from "./columns";
import { InWords, Plots, ReplayLink } from "./Paper";
import type { Pupil, Roll } from "./roll";
import { Checks, Tick, verdictOf } from "./Verdicts";
import { text } from "./words";

interface BarsProps {
  question: Question;
  pupils: Pupil[];
  isRevealed: boolean;
}

/** A bar for each choice. Where minds have changed, a second shows what the class thinks now. */
function Bars({
  question: { answer, at, number, isPrediction },
  pupils,
  isRevealed,
}: BarsProps): VNode | null {
  if (answer.form !== "choice") return null;
  const marks = pupils.map(({ marks }) => marks[at].answers[number]);
  const hasChanges = marks.some(({ given, later }) => later && later !== given);
  const bar = (name: string, all: string[], choice: number): VNode => {
    const count = all.filter((own) => own === `${choice}`).length;
    return (
      <div class="vote">
        <span style={{ width: `${(75 * count) / pupils.length}%` }} />
        <b>{count}</b> {hasChanges && <small>{name}</small>}
      </div>
    );
  };
  const [first, last] = [marks.map(({ given }) => given), marks.map(({ given, later }) => later || given)];
  return (
    <ol class="votes">
      {answer.choices.map((choice, index) => (
        <li key={index}>
          <div>
            {letter(index)}. <Prose text={choice} inline />{" "}
            {isRevealed && index === answer.right && <Tick isRight />}
          </div>
          {bar(text.before, first, index)}
          {isPrediction && hasChanges && bar(text.after, last, index)}
        </li>
      ))}
    </ol>
  );
}

function shown(roll: Roll, column: Column, pupil: Pupil, isRevealed: boolean): ComponentChildren {
  const marks = pupil.marks[column.at];
  const work: StepWork | undefined = pupil.handIn.steps.find(({ id }) => id === column.step.id);
  if (column.kind === "question") {
    const { given, later, isRight } = marks.answers[column.number];
    return (
      (given || later) && (
        <>
          <p>
            {isRevealed && given && isRight !== undefined && <Tick isRight={isRight} />}
            {given ? <InWords answer={column.answer} given={given} /> : "–"}
          </p>
          {later && later !== given && (
            <p>
              <i>{text.later}</i> <InWords answer={column.answer} given={later} />
            </p>
          )}
        </>
      )
    );
  }
  if (column.kind === "plots") return Boolean(work?.plots.length) && <Plots step={column.step} work={work} />;
  const settings = work?.solved?.settings.filter(([name]) => name !== "program" && name !== "formula") ?? [];
  return (
    (marks.claim !== undefined || marks.program) && (
      <>
        <Checks verdict={verdictOf(roll, marks)} />
        {marks.program && <pre>{marks.program}</pre>}
        <p>
          {settingsInWords(sceneOfStep(column.step), Object.fromEntries(settings))}{" "}
          <ReplayLink pairs={work?.solved?.replay ?? work?.left ?? ""} />
        </p>
      </>
    )
  );
}

interface Props {
  roll: Roll;
  columns: Column[];
  index: number;
  onColumn(index: number): void;
}

export function Answers({ roll, columns, index, onColumn }: Props): VNode {
  const [revealed, reveal] = useState<number>();
  const [column, pupils, isRevealed] = [columns[index], roll.pupils.value, revealed === index];
  const hasRight =
    column.kind === "question" && column.answer.form !== "text" && column.answer.right !== undefined;
  const cards = pupils
    .map((pupil) => ({ pupil, content: shown(roll, column, pupil, isRevealed) }))
    .filter(({ content }) => content);
  return (
    <div class="answers">
      <div class="buttons">
        <button type="button" class="button" disabled={index === 0} onClick={() => onColumn(index - 1)}>
          {lessonText.back}
        </button>
        <select
          aria-label={text.question}
          value={index}
          onChange={(event) => onColumn(+event.currentTarget.value)}
        >
          {columns.map(({ name, label, step }, at) => (
            <option key={at} value={at}>
              {name} {label} · {step.title}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="button"
          disabled={index + 1 === columns.length}
          onClick={() => onColumn(index + 1)}
        >
          {lessonText.onward}
        </button>
        {hasRight && (
          <button type="button" class="button primary" onClick={() => reveal(isRevealed ? undefined : index)}>
            {isRevealed ? lessonText.hide : lessonText.reveal}
          </button>
        )}
      </div>
      <div class="wording">
        <Prose text={column.text} />
      </div>
      {column.kind === "question" && <Bars question={column} pupils={pupils} isRevealed={isRevealed} />}
      <p class="help">{fill(text.gave, { count: cards.length, all: pupils.length })}</p>
      <ul class="replies">
        {cards.map(({ pupil, content }, at) => (
          <li key={at}>
            <h3>{pupil.label}</h3>
            {content}
          </li>
        ))}
      </ul>
    </div>
  );
}

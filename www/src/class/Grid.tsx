// Pupils by questions.

import type { VNode } from "preact";
import { type Column, letter, type Question } from "./columns";
import type { Pupil, Roll } from "./roll";
import { Outcome, Tick, verdictOf } from "./Verdicts";
import { text } from "./words";

const LONGEST_EXCERPT = 60;

function AnswerCell({
  question: { answer, at, number },
  pupil,
}: {
  question: Question;
  pupil: Pupil;
}): VNode {
  const { given, later, isRight } = pupil.marks[at].answers[number];
  const brief = (own: string): string =>
    answer.form === "choice" && own in answer.choices ? letter(own) : own.slice(0, LONGEST_EXCERPT) || "–";
  return (
    <td class={answer.form}>
      {given && isRight !== undefined && <Tick isRight={isRight} />} {brief(given)}
      {later && later !== given && <i> → {brief(later)}</i>}
    </td>
  );
}

/** It alone is drawn again as replays finish. */
function ChallengeCell({ roll, pupil, at }: { roll: Roll; pupil: Pupil; at: number }): VNode {
  return (
    <td>
      <Outcome verdict={verdictOf(roll, pupil.marks[at])} />
    </td>
  );
}

interface Props {
  roll: Roll;
  columns: Column[];
  onPupil(pupil: Pupil): void;
  onColumn(index: number): void;
}

export function Grid({ roll, columns, onPupil, onColumn }: Props): VNode {
  const cell = (pupil: Pupil, column: Column, index: number): VNode | false =>
    column.kind === "question" ? (
      <AnswerCell key={index} question={column} pupil={pupil} />
    ) : (
      column.kind === "challenge" && <ChallengeCell key={index} roll={roll} pupil={pupil} at={column.at} />
    );
  return (
    <div class="grid">
      <table>
        <thead>
          <tr>
            <th scope="col">{text.name}</th>
            {columns.map(
              ({ kind, name, label, text: question }, index) =>
                kind !== "plots" && (
                  <th scope="col" key={index}>
                    <button type="button" title={question} onClick={() => onColumn(index)}>
                      {name} {label}
                    </button>
                  </th>
                ),
            )}
          </tr>
        </thead>
        <tbody>
          {roll.pupils.value.map((pupil, row) => (
            <tr key={row}>
              <th scope="row">
                <button type="button" onClick={() => onPupil(pupil)}>
                  {pupil.label}
                </button>
                {pupil.remark && <small title={pupil.remark}>{text.namesake}</small>}
              </th>
              {columns.map((column, index) => cell(pupil, column, index))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

// Where the pupil answers: a choice, a number or some sentences.

import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer, Step } from "../../pkg/flurry";
import { InWords } from "../class/Paper";
import { text as classText } from "../class/words";
import type { Player } from "../core/player";
import { Prose } from "./Prose";
import { text } from "./words";
import { amend, workOn } from "./work";

const LONGEST_ANSWER = 5000;
const LONGEST_NUMBER = 30;

/**
 * Locks a step's predictions when its run first moves, or, where there is nothing to play, when a control does.
 * One that follows the instruction is about a later try, so it waits until it has been made.
 */
export function useLockedPredictions({ playing, steps }: Player, lesson: string, step: Step): void {
  const changed = step.checks.still && workOn(lesson).runs?.[step.id];
  const [isPlaying, hasMoved] = [playing.value, useComputed(() => steps.value > 0).value];
  useEffect(() => {
    if (!isPlaying && !hasMoved && !changed) return;
    const { answers, locked = [] } = workOn(lesson);
    const instruction = step.blocks.findIndex(({ kind }) => kind === "try" || kind === "challenge");
    const due = step.blocks
      .filter(({ key }, index) => instruction < 0 || index < instruction || key in answers)
      .filter(({ kind, key }) => kind === "predict" && !locked.includes(key));
    if (due.length > 0) amend(lesson, () => ({ locked: [...locked, ...due.map(({ key }) => key)] }));
  }, [isPlaying, hasMoved, changed]);
}

interface FieldProps {
  answer: Answer;
  /** The ids of the elements that ask it. */
  askedBy: string;
  given?: string | number;
  onGive(value: string | number): void;
}

function Field({ answer, askedBy, given, onGive }: FieldProps): VNode {
  const written = {
    "aria-labelledby": askedBy,
    value: typeof given === "string" ? given : "",
    onInput: (event: { currentTarget: { value: string } }) => onGive(event.currentTarget.value),
  };
  if (answer.form === "text")
    return <textarea {...written} rows={3} maxLength={LONGEST_ANSWER} placeholder={text.placeholder} />;
  if (answer.form === "number")
    return (
      <p class="number-answer">
        <input {...written} type="text" maxLength={LONGEST_NUMBER} placeholder={text.numberPlaceholder} />
        {answer.unit}
      </p>
    );
  return (
    <div role="radiogroup" aria-labelledby={askedBy}>
      {answer.choices.map((choice, index) => (
        <label class="option" key={index}>
          <input type="radio" name={askedBy} checked={given === index} onChange={() => onGive(index)} />
          <Prose text={choice} inline />
        </label>
      ))}
    </div>
  );
}

interface Props extends Pick<FieldProps, "answer" | "askedBy"> {
  lesson: string;
  /** The block's key. */
  name: string;
}

export function Question({ lesson, name, answer, askedBy }: Props): VNode {
  const { answers, locked, later = {} } = workOn(lesson);
  const [isRethinking, setRethinking] = useState(false);
  if (!locked?.includes(name)) {
    const give = (value: string | number): void =>
      amend(lesson, ({ answers }) => ({ answers: { ...answers, [name]: value } }));
    return <Field answer={answer} askedBy={askedBy} given={answers[name]} onGive={give} />;
  }
  const given = `${answers[name] ?? ""}`;
  const rethink = (value: string | number): void =>
    amend(lesson, ({ later }) => ({ later: { ...later, [name]: value } }));
  return (
    <>
      <p class="predicted">
        <span class="help">{given ? classText.predicted : classText.notPredicted}</span>
        {given && <InWords answer={answer} given={given} />}
      </p>
      {isRethinking || name in later || !given ? (
        <>
          <p class="help" id={`${askedBy}-later`}>
            {classText.thinkNow}
          </p>
          <Field
            answer={answer}
            askedBy={`${askedBy} ${askedBy}-later`}
            given={later[name]}
            onGive={rethink}
          />
        </>
      ) : (
        <button type="button" class="button" onClick={() => setRethinking(true)}>
          {classText.rethink}
        </button>
      )}
    </>
  );
}

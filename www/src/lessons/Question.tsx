// Where the pupil answers: a choice, a number or some sentences.

import type { VNode } from "preact";
import type { Answer } from "../../pkg/flurry";
import { Prose } from "./Prose";
import { text } from "./words";
import { amend, workOn } from "./work";

const LONGEST_ANSWER = 5000;
const LONGEST_NUMBER = 30;

interface Props {
  lesson: string;
  /** The block's key. */
  name: string;
  answer: Answer;
  /** The id of the element that asks it. */
  askedBy: string;
}

export function Question({ lesson, name, answer, askedBy }: Props): VNode {
  const given = workOn(lesson).answers[name];
  const give = (value: string | number): void =>
    amend(lesson, ({ answers }) => ({ answers: { ...answers, [name]: value } }));
  const written = {
    "aria-labelledby": askedBy,
    value: typeof given === "string" ? given : "",
    onInput: (event: { currentTarget: { value: string } }) => give(event.currentTarget.value),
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
          <input type="radio" name={askedBy} checked={given === index} onChange={() => give(index)} />
          <Prose text={choice} inline />
        </label>
      ))}
    </div>
  );
}

// One step of a lesson: read, predict, try, explain.

import type { VNode } from "preact";
import type { Player } from "../core/player";
import { Bench } from "./Bench";
import { Challenge } from "./Challenge";
import { answerKey, type Block, type Step } from "./lesson";
import { Prose } from "./Prose";
import { text } from "./words";
import { amend, workOn } from "./work";

const LONGEST_ANSWER = 5000;

interface Props {
  player: Player;
  lesson: string;
  step: Step;
}

function Question({ lesson, step, block, id }: Props & { block: Block; id: string }): VNode {
  const key = answerKey(step, block);
  const given = workOn(lesson).answers[key];
  const give = (answer: string | number): void =>
    amend(lesson, ({ answers }) => ({ answers: { ...answers, [key]: answer } }));
  if (!block.choices)
    return (
      <textarea
        aria-labelledby={id}
        rows={3}
        maxLength={LONGEST_ANSWER}
        placeholder={text.placeholder}
        value={typeof given === "string" ? given : ""}
        onInput={(event) => give(event.currentTarget.value)}
      />
    );
  return (
    <div role="radiogroup" aria-labelledby={id}>
      {block.choices.map((choice, index) => (
        <label class="option" key={choice}>
          <input type="radio" name={id} checked={given === index} onChange={() => give(index)} />
          <Prose html={choice} />
        </label>
      ))}
    </div>
  );
}

export function StepView(props: Props): VNode {
  const { step } = props;
  // The bench follows the last instruction, and any hint for it.
  const benchAt = step.blocks.findLastIndex(({ kind }) => ["try", "challenge", "hint"].includes(kind));
  const show = (block: Block, index: number): VNode => {
    const { kind, html } = block;
    if (kind === "text") return <Prose key={index} html={html} />;
    if (kind === "hint" || kind === "equations")
      return (
        <details key={index} class={kind}>
          <summary>{text.kinds[kind]}</summary>
          <Prose html={html} />
        </details>
      );
    return (
      <div key={index} class={`ask ${kind}`}>
        <h4>{text.kinds[kind]}</h4>
        <Prose html={html} id={`ask-${index}`} />
        {(kind === "predict" || kind === "explain") && (
          <Question {...props} block={block} id={`ask-${index}`} />
        )}
      </div>
    );
  };
  const blocks = step.blocks.map(show);
  const split = benchAt < 0 ? blocks.length : benchAt + 1;
  return (
    <>
      {blocks.slice(0, split)}
      <Bench {...props}>{step.goal && <Challenge {...props} goal={step.goal} />}</Bench>
      {blocks.slice(split)}
    </>
  );
}

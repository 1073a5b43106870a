// One block of a step: its words, and how it is answered.

import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Answer, Block } from "../../../pkg/flurry";
import { fill } from "../../core/strings";
import { Action, type Edit, NumberField, Remove, TextField, within } from "./fields";
import { text } from "./words";

type Form<Name> = Extract<Answer, { form: Name }>;

const MOST_CHOICES = 12;

export const BLANK_ANSWERS: { [Name in Answer["form"]]: () => Form<Name> } = {
  choice: () => ({ form: "choice", choices: ["", ""], right: undefined }),
  text: () => ({ form: "text" }),
  number: () => ({ form: "number", unit: "", right: undefined, margin: 0 }),
};

function Choices({
  answer: { choices, right },
  edit,
}: {
  answer: Form<"choice">;
  edit: Edit<Form<"choice">>;
}): VNode {
  const remove = (index: number): void =>
    edit((own) => {
      own.choices.splice(index, 1);
      if (right !== undefined && right >= index) own.right = right === index ? undefined : right - 1;
    });
  return (
    <>
      {choices.map((choice, index) => {
        const name = fill(text.choice, { number: index + 1 });
        return (
          <div class="row" key={index}>
            <TextField
              label={name}
              hidesLabel
              value={choice}
              onInput={(value) => edit((own) => own.choices.splice(index, 1, value), `choice ${index}`)}
            />
            <label class="option">
              <input
                type="checkbox"
                aria-label={fill(text.isRight, { name })}
                checked={right === index}
                onChange={() =>
                  edit((own) => Object.assign(own, { right: right === index ? undefined : index }))
                }
              />
              {text.right}
            </label>
            {choices.length > 2 && <Remove name={name} onClick={() => remove(index)} />}
          </div>
        );
      })}
      <Action
        label={text.addChoice}
        disabled={choices.length >= MOST_CHOICES}
        onClick={() => edit((own) => own.choices.push(""))}
      />
    </>
  );
}

function Figure({ answer, edit }: { answer: Form<"number">; edit: Edit<Form<"number">> }): VNode {
  const set = (values: Partial<Form<"number">>): void => edit((own) => Object.assign(own, values), "number");
  return (
    <div class="row">
      <NumberField
        label={text.rightNumber}
        value={answer.right}
        onInput={(right) => set({ right })}
        onEmptied={() => set({ right: undefined })}
      />
      <NumberField
        label={text.margin}
        value={answer.margin}
        onInput={(margin) => set({ margin: Math.abs(margin) })}
      />
      <TextField label={text.unit} value={answer.unit} onInput={(unit) => set({ unit })} />
    </div>
  );
}

export function BlockForm({ block, name, edit }: { block: Block; name: string; edit: Edit<Block> }): VNode {
  const { kind, picture, answer } = block;
  const group = useId();
  const editAnswer = <Name,>(): Edit<Form<Name>> => within(edit, "answer", (own) => own.answer as Form<Name>);
  return (
    <>
      {picture && <img src={picture} alt="" />}
      <TextField
        label={picture ? text.pictureText : name}
        hidesLabel={!picture}
        rows={picture ? undefined : 2}
        value={block.text}
        onInput={(value) => edit((own) => Object.assign(own, { text: value }), "text")}
      />
      {answer && kind !== "explain" && (
        <div class="row forms" role="radiogroup" aria-label={text.answeredBy}>
          {(Object.keys(BLANK_ANSWERS) as Answer["form"][]).map((form) => (
            <label class="option" key={form}>
              <input
                type="radio"
                name={group}
                checked={answer.form === form}
                onChange={() => edit((own) => Object.assign(own, { answer: BLANK_ANSWERS[form]() }))}
              />
              {text.forms[form]}
            </label>
          ))}
        </div>
      )}
      {answer?.form === "choice" && <Choices answer={answer} edit={editAnswer<"choice">()} />}
      {answer?.form === "number" && <Figure answer={answer} edit={editAnswer<"number">()} />}
    </>
  );
}

// One step: its scene, and its blocks in order.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Block, BlockKind, Step } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { fill } from "../../core/strings";
import { asWritten } from "../stepRun";
import { text as lessonText } from "../words";
import { BLANK_ANSWERS, BlockForm } from "./BlockForm";
import { ChallengeForm, Claims, newGoal, tidyPrograms } from "./ChecksForm";
import { Action, Arrange, type Edit, move, within } from "./fields";
import { PoolForm } from "./PoolForm";
import { embeddedPicture } from "./picture";
import { SceneForm } from "./SceneForm";
import { text } from "./words";

const ADDED: BlockKind[] = ["text", "predict", "try", "challenge", "hint", "question", "explain"];

function kindName(kind: BlockKind): string {
  return kind === "text" || kind === "picture" ? text.kinds[kind] : lessonText.kinds[kind];
}

function newBlock(kind: BlockKind, picture?: string): Block {
  const form = ({ predict: "choice", question: "choice", explain: "text" } as const)[kind as "predict"];
  return { kind, key: "", text: "", picture, answer: form && BLANK_ANSWERS[form]() };
}

export function StepForm({ session, step, edit }: { session: Session; step: Step; edit: Edit<Step> }): VNode {
  const written = useMemo(() => asWritten(step.start), [step.start]);
  const [badPicture, setBadPicture] = useState<string>();
  const checked = { session, step, description: written.description, edit };
  const challenge = step.blocks.findIndex(({ kind }) => kind === "challenge");

  const add = (kind: BlockKind): void =>
    edit((own) => {
      own.blocks.push(newBlock(kind));
      if (kind === "challenge") own.checks.goal ??= newGoal(step, written.description);
    });
  const remove = (own: Step, index: number): void => {
    own.blocks.splice(index, 1);
    if (own.blocks.some(({ kind }) => kind === "challenge")) return;
    Object.assign(own.checks, { goal: undefined, forbidden: [], layouts: [], solutions: [], wrong: [] });
    tidyPrograms(own);
  };
  const addPicture = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> => {
    const file = input.files?.[0];
    input.value = "";
    const picture = file && (await embeddedPicture(file).catch(() => undefined));
    setBadPicture(picture ? undefined : file?.name);
    if (picture) edit((own) => own.blocks.push(newBlock("picture", picture)));
  };
  return (
    <>
      <SceneForm session={session} step={step} written={written} edit={edit} />
      {step.blocks.map((block, index) => {
        const name = kindName(block.kind);
        return (
          <section class="part block" data-kind={block.kind} key={index}>
            <div class="row">
              <h4>{name}</h4>
              <Arrange
                name={name}
                index={index}
                count={step.blocks.length}
                onMove={(to) => edit((own) => move(own.blocks, index, to))}
                onRemove={() => edit((own) => remove(own, index))}
              />
            </div>
            <BlockForm
              block={block}
              name={name}
              edit={within(edit, `block ${index}`, (own) => own.blocks[index])}
            />
            {index === challenge && <ChallengeForm {...checked} />}
          </section>
        );
      })}
      <fieldset class="buttons adding" aria-label={text.add}>
        {ADDED.map((kind) => (
          <Action
            key={kind}
            label={`+ ${kindName(kind)}`}
            disabled={kind === "challenge" && challenge >= 0}
            onClick={() => add(kind)}
          />
        ))}
        <label class="button">
          + {text.kinds.picture}
          <input type="file" accept="image/*" class="unseen" onChange={addPicture} />
        </label>
      </fieldset>
      {badPicture && <p role="alert">{fill(text.badPicture, { name: badPicture })}</p>}
      <PoolForm {...checked} />
      <Claims {...checked} />
    </>
  );
}

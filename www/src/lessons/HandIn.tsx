// The student's work on one lesson, as a page to hand in. With no answers it is a blank worksheet.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { fullLink } from "../core/address";
import { fill, page } from "../core/strings";
import { answerKey, type Block, type Lesson, type Step } from "./lesson";
import { Prose } from "./Prose";
import { Sheet } from "./Sheet";
import { Sketch } from "./Sketch";
import { settingsInWords, text } from "./words";
import { amend, type Evidence, type LessonWork, NO_WORK, work, workOn } from "./work";

function replayLink({ replay }: Evidence): VNode | null {
  return replay ? <a href={fullLink(replay)}>{text.replay}</a> : null;
}

function answer(step: Step, block: Block, { answers, solved }: LessonWork): VNode | VNode[] {
  const given = answers[answerKey(step, block)];
  if (block.kind === "challenge") {
    const run = solved[step.id];
    return (
      <p class="answer short">
        {run ? `${text.solved} ${settingsInWords(run.scene, run.settings)}` : text.unsolved}{" "}
        {run && replayLink(run)}
      </p>
    );
  }
  if (block.choices)
    return block.choices.map((choice, index) => (
      <div class={given === index ? "choice chosen" : "choice"} key={choice}>
        {given === index ? "☒" : "☐"} <Prose html={choice} />
      </div>
    ));
  return <p class={given ? "answer short" : "answer"}>{typeof given === "string" && given}</p>;
}

function StepWork({ step, number, own }: { step: Step; number: number; own: LessonWork }): VNode {
  const asked = step.blocks.filter(({ kind }) => ["predict", "try", "explain", "challenge"].includes(kind));
  return (
    <section>
      <h2>
        {number}. {step.title}
      </h2>
      {asked.map((block) => (
        <div class="asked" key={answerKey(step, block)}>
          <b>{text.kinds[block.kind as "try"]}</b>
          <div>
            <Prose html={block.html} />
            {block.kind !== "try" && answer(step, block, own)}
          </div>
        </div>
      ))}
      <div class="sketches">
        {own.captures
          .filter((capture) => capture.step === step.id)
          .map((capture, index) => (
            <div key={index}>
              <Sketch capture={capture} />
              {replayLink(capture)}
            </div>
          ))}
      </div>
    </section>
  );
}

export function HandIn({ lesson, onClose }: { lesson: Lesson; onClose(): void }): VNode {
  const { name } = work.current.value;
  const own = workOn(lesson.id);
  const [erased, setErased] = useState<{ name: string; own: LessonWork }>();
  const replace = (name: string, own: LessonWork): void => {
    work.save({ ...work.current.peek(), name });
    amend(lesson.id, () => own);
  };
  const eraseOrUndo = (): void => {
    replace(erased?.name ?? "", erased?.own ?? NO_WORK);
    setErased(erased ? undefined : { name, own });
  };
  const tools = (
    <div class="name">
      <label>
        {text.name}
        <input
          type="text"
          maxLength={100}
          value={name}
          onInput={(event) => replace(event.currentTarget.value, own)}
        />
      </label>
      <button type="button" class="button" onClick={eraseOrUndo}>
        {erased ? page("undo") : text.erase}
      </button>
    </div>
  );
  const date = new Date().toLocaleDateString(lesson.language, { dateStyle: "long" });
  return (
    <Sheet
      title={`${text.handIn}: ${lesson.title}`}
      fileName={[lesson.id, ...(name.match(/[\p{L}\p{M}\d]+/gu) ?? [])].join("-")}
      language={lesson.language}
      tools={tools}
      onClose={onClose}
    >
      <h1>{lesson.title}</h1>
      <p>{fill(text.signed, { name: name || "_".repeat(24), date })}</p>
      {lesson.steps.map((step, index) => (
        <StepWork key={step.id} step={step} number={index + 1} own={own} />
      ))}
    </Sheet>
  );
}

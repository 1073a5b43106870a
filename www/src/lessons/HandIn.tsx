// The student's work on one lesson, as a page to hand in. With no answers it is a blank worksheet.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Block, Lesson, Step } from "../../pkg/flurry";
import { fullLink } from "../core/address";
import { language } from "../core/language";
import { fill, page } from "../core/strings";
import { Prose } from "./Prose";
import { Sheet } from "./Sheet";
import { Sketch } from "./Sketch";
import { settingsInWords, text } from "./words";
import { type Evidence, type LessonWork, NOTHING_KEPT, type Work, work, workOn } from "./work";

function replayLink({ replay }: Evidence): VNode | null {
  return replay ? <a href={fullLink(replay)}>{text.replay}</a> : null;
}

function answer(step: Step, block: Block, { answers, solved }: LessonWork): VNode | VNode[] {
  const given = answers[block.key];
  if (block.kind === "challenge") {
    const run = solved[step.id];
    return (
      <p class="answer short">
        {run ? `${text.solved} ${settingsInWords(run.scene, run.settings)}` : text.unsolved}{" "}
        {run && replayLink(run)}
      </p>
    );
  }
  if (block.answer?.form === "choice")
    return block.answer.choices.map((choice, index) => (
      <div class={given === index ? "choice chosen" : "choice"} key={index}>
        {given === index ? "☒" : "☐"} <Prose text={choice} inline />
      </div>
    ));
  return (
    <p class={given ? "answer short" : "answer"}>
      {typeof given === "string" && given} {block.answer?.form === "number" && block.answer.unit}
    </p>
  );
}

function StepWork({ step, number, own }: { step: Step; number: number; own: LessonWork }): VNode {
  const asked = step.blocks.filter(({ kind, answer }) => answer || kind === "try" || kind === "challenge");
  return (
    <section>
      <h2>
        {number}. {step.title}
      </h2>
      {asked.map((block) => (
        <div class="asked" key={block.key}>
          <b>{text.kinds[block.kind as "try"]}</b>
          <div>
            <Prose text={block.text} />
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

interface Props {
  lesson: Lesson;
  /** Called once every lesson's work is gone, for the step on show to start afresh. */
  onErased(): void;
  onClose(): void;
}

export function HandIn({ lesson, onErased, onClose }: Props): VNode {
  const { name } = work.current.value;
  const own = workOn(lesson.id);
  const [erased, setErased] = useState<Work>();
  const eraseOrUndo = (): void => {
    setErased(erased ? undefined : work.current.peek());
    work.save(erased ?? NOTHING_KEPT);
    if (!erased) onErased();
  };
  const tools = (
    <div class="name">
      <label>
        {text.name}
        <input
          type="text"
          maxLength={100}
          value={name}
          onInput={(event) => work.save({ ...work.current.peek(), name: event.currentTarget.value })}
        />
      </label>
      <button type="button" class="button" onClick={eraseOrUndo}>
        {erased ? page("undo") : text.erase}
      </button>
    </div>
  );
  const date = new Date().toLocaleDateString(language.value, { dateStyle: "long" });
  return (
    <Sheet
      title={`${text.handIn}: ${lesson.title}`}
      fileName={[lesson.id, ...(name.match(/[\p{L}\p{M}\d]+/gu) ?? [])].join("-")}
      language={lesson.about.language}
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

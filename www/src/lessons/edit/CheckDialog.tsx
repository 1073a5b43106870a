// Runs a lesson's solutions and claims on several seeds, as the project's own tests do.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Lesson, type LessonCheck, lessonChecks, type Verdict } from "../../../pkg/flurry";
import { word } from "../../core/messages";
import { fill } from "../../core/strings";
import { Modal } from "../Modal";
import { useJob } from "../useJob";
import { text } from "./words";

export function CheckDialog({ lesson, onClose }: { lesson: Lesson; onClose(): void }): VNode {
  const checks = useMemo(() => lessonChecks(lesson), [lesson]);
  const { share, outcome, failure } = useJob<Verdict>(useMemo(() => ({ lesson }), [lesson]));
  const failed = outcome?.filter(({ fault }) => fault).length;
  const row = ({ step, kind, text: line }: LessonCheck, index: number): VNode => {
    const { fault, found } = outcome?.[index] ?? {};
    return (
      <li key={index} class={fault ? "failed" : "passed"}>
        <b role="img" aria-label={fault ? text.fails : text.passes}>
          {fault ? "✗" : "✓"}
        </b>
        <div>
          {step + 1}. {lesson.steps[step].title}: {text.checkKinds[kind]} <code>{line}</code>
          <p class={fault ? undefined : "help"}>{word(fault ?? found?.[0] ?? "")}</p>
        </div>
      </li>
    );
  };
  // What fails comes first.
  const rows = [true, false].map(
    (fails) => outcome && checks.map(row).filter((_, index) => Boolean(outcome[index].fault) === fails),
  );
  return (
    <Modal title={text.check} onClose={onClose}>
      <p role="status">
        {failure ??
          fill(failed === undefined ? text.checking : failed > 0 ? text.someFail : text.allPass, {
            failed: failed ?? 0,
            count: checks.length,
          })}
      </p>
      {!outcome && !failure && <progress value={share} aria-label={text.check} />}
      <ul class="verdicts">{rows}</ul>
    </Modal>
  );
}

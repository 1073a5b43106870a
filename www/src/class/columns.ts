// What a lesson asks, in order: the columns of the class's table, and the pages of its questions.

import { type Answer, type Block, isAssignment, type Lesson, type Step } from "../../pkg/flurry";
import { metricsOf } from "../lessons/Bench";
import { text as lessonText } from "../lessons/words";
import { text } from "./words";

interface Place {
  /** Such as `2.1`, as in the CSV. */
  name: string;
  label: string;
  step: Step;
  /** The step's index. */
  at: number;
  text: string;
}

export type Question = Place & { kind: "question"; answer: Answer; number: number; isPrediction: boolean };
export type Column = Question | (Place & { kind: "challenge" | "plots" });

export function columnsOf({ steps }: Lesson): Column[] {
  return steps.flatMap((step, at) => {
    const question = ({ kind, text, answer }: Block, number: number): Column => ({
      kind: "question",
      name: `${at + 1}.${number + 1}`,
      label: lessonText.kinds[kind as "predict"],
      step,
      at,
      text,
      answer: answer as Answer,
      number,
      isPrediction: kind === "predict",
    });
    const place = { name: `${at + 1}`, step, at };
    const task = step.blocks.find(({ kind }) => kind === "challenge")?.text ?? "";
    const all = step.blocks.filter(({ answer }) => answer).map(question);
    if (step.checks.goal || isAssignment(step) || step.program !== undefined)
      all.push({ ...place, kind: "challenge", label: lessonText.kinds.challenge, text: task });
    if (metricsOf(step).length > 0) all.push({ ...place, kind: "plots", label: text.plots, text: "" });
    return all;
  });
}

export function letter(choice: string | number): string {
  return String.fromCharCode(65 + Number(choice));
}

// A pupil's work as the hand-in that the core reads. docs/hand-ins.md describes it.

import { type HandIn, isAssignment, type Lesson, packText, type Step, type StepWork } from "../../pkg/flurry";
import { fullLink } from "../core/address";
import type { Capture, LessonWork, Work } from "../lessons/work";

const VERSION = 1;
/** Plots take most of a link, so they are thinned and rounded. */
const MOST_POINTS = 60;

function thinned({ points }: Capture): [number, number][] {
  const stride = Math.ceil(points.length / MOST_POINTS);
  return points
    .filter((_, index) => (points.length - 1 - index) % stride === 0)
    .map(([time, value]) => [Number(time.toFixed(2)), Number(value.toPrecision(3))]);
}

function stepWork(step: Step, { answers, later, solved, captures, runs, points }: LessonWork): StepWork {
  const proof = solved[step.id];
  const hasCode =
    step.program !== undefined || step.controls.includes("formula_weight") || isAssignment(step);
  return {
    id: step.id,
    answers: step.blocks
      .map(({ key }) => ({
        key,
        given: `${answers[key] ?? ""}`,
        later: later?.[key]?.toString() || undefined,
      }))
      .filter(({ given, later }) => given || later),
    solved: proof && {
      settings: Object.entries(proof.settings),
      replay: proof.replay,
      seen: proof.seen ?? [],
    },
    left: hasCode && !proof ? runs?.[step.id] : undefined,
    plots: captures
      .filter((capture) => capture.step === step.id)
      .map((capture) => {
        const { metric, unit, settings, replay } = capture;
        return { metric, unit, settings: Object.entries(settings), replay, points: thinned(capture) };
      }),
    points: (points?.[step.id] ?? []).map(({ value, mean, seat }) => ({ value, mean, seat })),
  };
}

export function handInOf(lesson: Lesson, { name, author = "" }: Work, own: LessonWork): HandIn {
  const { id, edition, title, steps } = lesson;
  return {
    version: VERSION,
    lesson: id,
    edition,
    title,
    name: name.trim(),
    author,
    time: new Date().toISOString(),
    steps: steps.map((step) => stepWork(step, own)),
  };
}

export function handInLink(handIn: HandIn): string {
  // Half an emoji, as a field's limit may leave, is no JSON that the core would read.
  const whole = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
  return fullLink(`handin=${packText(JSON.stringify(handIn, whole))}`);
}

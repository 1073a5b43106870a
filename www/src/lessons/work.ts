// A student's answers and captured plots. They stay on the device.

import { signal, untracked } from "@preact/signals";
import type { RecordedPoint, Step } from "../../pkg/flurry";
import { runPairs } from "../core/runPairs";
import type { Session } from "../core/session";
import { stored } from "../core/storage";

/** The run in which a plot was captured or a challenge met. */
export interface Evidence {
  scene: string;
  /** The values of the step's controls. */
  settings: Record<string, string>;
  /** The pairs of a link that replays it; empty if that would be too long. */
  replay: string;
  /** Of a challenge: the times, in seconds, of the readings through which its goal held. */
  seen?: number[];
}

export interface Capture extends Evidence {
  step: string;
  metric: string;
  unit: string;
  /** Seconds, and the value then. */
  points: [number, number][];
}

export interface LessonWork {
  /** By the block's key: what was written, a number too, or the index of the choice. */
  answers: Record<string, string | number>;
  /** The keys of the predictions that can no longer be changed. */
  locked?: string[];
  /** What the pupil came to think after that, in the same form as `answers`. */
  later?: Record<string, string | number>;
  /** By step. */
  points?: Record<string, RecordedPoint[]>;
  /** By step. */
  solved: Record<string, Evidence>;
  captures: Capture[];
  /** By step: the pairs of the settings that it was left in, unless they are as written. */
  runs?: Record<string, string>;
}

export interface Work {
  name: string;
  /** Random. It tells this pupil's hand-ins from a namesake's. */
  author?: string;
  /** As typed. */
  seat?: string;
  lessons: Record<string, LessonWork>;
}

const NO_WORK: LessonWork = { answers: {}, solved: {}, captures: [] };
const LONGEST_REPLAY = 4000;

const isText = (value: unknown): boolean => typeof value === "string";

function isEvidence({ scene, settings, replay, seen = [] }: Evidence): boolean {
  return [scene, replay, ...Object.values(settings)].every(isText) && seen.every(Number.isFinite);
}

function isCapture(capture: Capture): boolean {
  const isPoint = (point: number[]): boolean => point.length === 2 && point.every(Number.isFinite);
  const { step, metric, unit, points } = capture;
  return (
    isEvidence(capture) && [step, metric, unit].every(isText) && points.length > 0 && points.every(isPoint)
  );
}

function isLessonWork(own: LessonWork): boolean {
  const { answers, locked = [], later = {}, points = {}, solved, captures, runs = {} } = own;
  const isPoint = ({ value, mean }: RecordedPoint): boolean => [value, mean].every(Number.isFinite);
  return (
    [answers, later].flatMap(Object.values).every((answer) => isText(answer) || Number.isInteger(answer)) &&
    locked.every(isText) &&
    Object.values(points).every((all) => all.every(isPoint)) &&
    Object.values(solved).every(isEvidence) &&
    captures.every(isCapture) &&
    Object.values(runs).every(isText)
  );
}

export const NOTHING_KEPT: Work = { name: "", lessons: {} };

export const work = stored<Work>({
  name: "answers",
  version: 1,
  fallback: NOTHING_KEPT,
  read(parsed) {
    const found = parsed as Work;
    const { name, author = "", seat = "", lessons } = found;
    return [name, author, seat].every(isText) && Object.values(lessons).every(isLessonWork)
      ? found
      : undefined;
  },
});

export function keepWork(change: Partial<Work>): void {
  const author = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  work.save({ author, ...work.current.peek(), ...change });
}

/** The id of a lesson that its teacher is trying as a pupil. That work is never stored. */
export const PREVIEW = "own-:preview";
const previewed = signal(NO_WORK);

export function forgetPreview(): void {
  previewed.value = NO_WORK;
}

export function workOn(lesson: string): LessonWork {
  return lesson === PREVIEW ? previewed.value : (work.current.value.lessons[lesson] ?? NO_WORK);
}

export function amend(lesson: string, change: (own: LessonWork) => Partial<LessonWork>): void {
  const { lessons } = work.current.peek();
  const own = untracked(() => workOn(lesson));
  const changed = { ...own, ...change(own) };
  if (lesson === PREVIEW) previewed.value = changed;
  else keepWork({ lessons: { ...lessons, [lesson]: changed } });
}

/** Whether the pupil may change this parameter in the step. A program's own sliders come with it. */
export function isOffered(step: Step, name: string): boolean {
  return step.controls.includes(name) || (step.program !== undefined && name.startsWith("my_"));
}

export function evidence(session: Session, step: Step): Evidence {
  const { scene, controls, attachments } = session.description.peek();
  const shown = controls.filter(({ param, relevant }) => relevant && isOffered(step, param.name));
  const written = attachments.filter(([name]) => name === "formula" || name === "program");
  const replay = runPairs(session.core, true);
  return {
    scene,
    settings: Object.fromEntries([
      ...written,
      ...shown.map(({ param, value }) => [param.name, String(value)]),
    ]),
    replay: replay.length <= LONGEST_REPLAY ? replay : "",
  };
}

// A student's answers and captured plots. They stay on the device.

import type { Session } from "../core/session";
import { stored } from "../core/storage";
import type { Step } from "./lesson";

/** The run in which a plot was captured or a challenge met. */
export interface Evidence {
  scene: string;
  /** The values of the step's controls. */
  settings: Record<string, string>;
  /** The pairs of a link that replays it; empty if that would be too long. */
  replay: string;
}

export interface Capture extends Evidence {
  step: string;
  metric: string;
  unit: string;
  /** Seconds, and the value then. */
  points: [number, number][];
}

export interface LessonWork {
  /** What was written, or the number of the choice. */
  answers: Record<string, string | number>;
  /** By step. */
  solved: Record<string, Evidence>;
  captures: Capture[];
}

interface Work {
  name: string;
  lessons: Record<string, LessonWork>;
}

export const NO_WORK: LessonWork = { answers: {}, solved: {}, captures: [] };
const LONGEST_REPLAY = 4000;

const isText = (value: unknown): boolean => typeof value === "string";

function isEvidence({ scene, settings, replay }: Evidence): boolean {
  return [scene, replay, ...Object.values(settings)].every(isText);
}

function isCapture(capture: Capture): boolean {
  const isPoint = (point: number[]): boolean => point.length === 2 && point.every(Number.isFinite);
  const { step, metric, unit, points } = capture;
  return (
    isEvidence(capture) && [step, metric, unit].every(isText) && points.length > 0 && points.every(isPoint)
  );
}

function isLessonWork({ answers, solved, captures }: LessonWork): boolean {
  return (
    Object.values(answers).every((answer) => isText(answer) || Number.isInteger(answer)) &&
    Object.values(solved).every(isEvidence) &&
    captures.every(isCapture)
  );
}

export const work = stored<Work>({
  name: "answers",
  version: 1,
  fallback: { name: "", lessons: {} },
  read(parsed) {
    const found = parsed as Work;
    return isText(found.name) && Object.values(found.lessons).every(isLessonWork) ? found : undefined;
  },
});

export function workOn(lesson: string): LessonWork {
  return work.current.value.lessons[lesson] ?? NO_WORK;
}

export function amend(lesson: string, change: (own: LessonWork) => Partial<LessonWork>): void {
  const { name, lessons } = work.current.peek();
  const own = lessons[lesson] ?? NO_WORK;
  work.save({ name, lessons: { ...lessons, [lesson]: { ...own, ...change(own) } } });
}

export function evidence(session: Session, step: Step): Evidence {
  const { scene, controls, attachments } = session.description.peek();
  const { formula } = Object.fromEntries(attachments);
  const shown = controls.filter(({ param, relevant }) => relevant && step.controls.includes(param.name));
  const replay = session.core.link(true);
  const settings = Object.fromEntries(shown.map(({ param, value }) => [param.name, String(value)]));
  return {
    scene,
    settings: formula ? { formula, ...settings } : settings,
    replay: replay.length <= LONGEST_REPLAY ? replay : "",
  };
}

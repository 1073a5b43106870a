// Keeps the scene on the step that is open, and keeps what the pupil changes in it.

import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Description, type Lesson, Playground, type Step } from "../../pkg/flurry";
import { runPairs } from "../core/runPairs";
import type { Session } from "../core/session";
import { forgetStepDrafts } from "../editor/drafts";
import { openRun } from "./navigation";
import { amend, isOffered, workOn } from "./work";

export interface Written {
  pairs: string;
  description: Description;
}

/** What a link gives before anyone has changed it. */
export function asWritten(link: string): Written {
  const core = new Playground(link, true);
  const written = { pairs: runPairs(core, false), description: core.describe() };
  core.free();
  return written;
}

/** Whether the run is the step's, apart from what the pupil may change. */
function fits(session: Session, step: Step, { description }: Written): boolean {
  const { scene, preset, controls } = session.description.peek();
  const values = new Map(description.controls.map(({ param, value }) => [param.name, value]));
  const isAsSet = ({ param, value }: (typeof controls)[number]): boolean =>
    isOffered(step, param.name) || param.applies === "display" || value === values.get(param.name);
  return scene === description.scene && preset === description.preset && controls.every(isAsSet);
}

/** A link that names only a lesson opens the page's first preset, playing. */
function isBare(session: Session): boolean {
  const { opensPaused, preset, scenes } = session.description.peek();
  return !opensPaused && preset === scenes[0].presets[0];
}

/** The run's start and its changes, wherever it has got to. */
function history(session: Session): string {
  return runPairs(session.core, true).replace(/&check=[^&]*/, "");
}

/** The replay in which each step was last seen, which is what the Back button returns to. */
const lastSeen = new Map<string, string>();

/** With no pairs, the step is forgotten. */
export function keepRun(lesson: Lesson, step: Step, pairs?: string): void {
  amend(lesson.id, ({ runs: { [step.id]: _, ...others } = {} }) => ({
    runs: pairs ? { ...others, [step.id]: pairs } : others,
  }));
}

/** Leaves the next pupil nothing of the last one's, on show or half typed. */
export function clearSteps(session: Session, step: Step): void {
  forgetStepDrafts();
  lastSeen.clear();
  openRun(session, step.start, false);
}

export interface StepRun {
  /** Until then the run on show is the one before, which must not meet this step's challenge. */
  isReady: boolean;
  /** The link brought someone else's settings. They show, but are not kept and meet no challenge. */
  isBorrowed: boolean;
  /** The pupil's own settings, if they are kept and are not the ones on show. */
  setAside?: string;
}

/** Unless it `keeps`, nothing that is changed is stored. */
export function useStepRun(session: Session, lesson: Lesson, step: Step, keeps = true): StepRun {
  const place = `${lesson.id} ${step.id} ${step.start}`;
  const situation = (): string => `${place} ${session.opened.peek()}`;
  const written = useMemo(() => asWritten(step.start), [place]);
  const [state, setState] = useState<Omit<StepRun, "isReady"> & { situation?: string }>({
    isBorrowed: false,
  });
  const entered = useRef<{ place: string; situation: string; isBorrowed: boolean }>(undefined);
  const kept = (): string | undefined => untracked(() => workOn(lesson.id).runs?.[step.id]);

  /** Puts the step's run in place, and says whether it is borrowed. */
  const enter = (): boolean => {
    const isOwn = [written.pairs, kept(), lastSeen.get(place)].includes(history(session));
    // Within a step, a run is also opened by Undo and by the lab.
    const before = entered.current?.place === place ? entered.current : undefined;
    if (fits(session, step, written) && (isOwn || before || !isBare(session)))
      return !isOwn && (before?.isBorrowed ?? true);
    const notices = session.notices.peek();
    const resumed = session.framing("step") ? undefined : kept();
    if (resumed) openRun(session, resumed, false);
    if (!resumed || !fits(session, step, written)) openRun(session, step.start, false);
    session.notify(...notices);
    return false;
  };

  useLayoutEffect(() => {
    const staysInStep = entered.current?.place === place;
    if (entered.current?.situation !== situation()) {
      const isBorrowed = enter();
      entered.current = { place, situation: situation(), isBorrowed };
    }
    const { current } = entered;
    let last = runPairs(session.core, false);
    const keep = (pairs: string): void => {
      if (keeps) keepRun(lesson, step, pairs === written.pairs ? undefined : pairs);
    };
    if (staysInStep && !current.isBorrowed && last !== written.pairs && last !== kept()) keep(last);
    setState({ ...current, setAside: kept() === last ? undefined : kept() });
    return effect(() => {
      session.description.value;
      if (current.isBorrowed || current.situation !== situation()) return;
      lastSeen.set(place, history(session));
      const pairs = runPairs(session.core, false);
      if (pairs === last) return;
      last = pairs;
      untracked(() => keep(pairs));
      setState(current);
    });
  }, [place, session.opened.value]);
  return { ...state, isReady: state.situation === situation() };
}

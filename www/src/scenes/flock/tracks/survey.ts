// Plays the tracks or the model out of sight, a little at a time, and pools what is measured.

import { useEffect, useMemo, useState } from "preact/hooks";
import { Statistic, type TracksReport } from "../../../../pkg/flurry";
import { LIVE_OPERATIONS, type Sample } from "../../../core/readings";
import type { Session } from "../../../core/session";
import { playsTracks, twinLinks } from "./held";

/** Simulated seconds in which a model forgets its start, and the most for which it is then measured. */
export const SETTLING = 20;
const LONGEST = 120;
/** Longer tracks are measured at so many even intervals. A model has a sample for each fifth of a second. */
const MOST_FRAMES = 4000;
const INTERVAL = 0.2;
/** Milliseconds of work between the page's own turns, and operations between looks at the clock. */
const TURN = 8;
const SLICE = 1_000_000;
/** Milliseconds for which a slider must rest before the work starts again, and between reports. */
const PATIENCE = 250;

export interface Survey {
  samples: Sample[];
  /** The chart's table, if one was asked for. */
  csv: string;
  isDone: boolean;
}

interface Order {
  /** The metrics to sample. */
  names?: string[];
  chart?: string;
}

/** Gives the call that stops it. */
function start(
  session: Session,
  tracks: TracksReport,
  link: string,
  { names = [], chart }: Order,
  report: (survey: Survey) => void,
): () => void {
  const { core } = session;
  const run = core.beside(link);
  const statistic = chart ? new Statistic(chart) : undefined;
  const { timeStep } = run.describe();
  const inSteps = (seconds: number): number => Math.max(Math.round(seconds / timeStep), 1);
  // A model is surveyed only while the tracks are on show.
  const seconds = Math.min(tracks.steps * session.description.peek().timeStep, LONGEST);
  const [first, length, stride] =
    run.get("model") === "tracks"
      ? [0, tracks.steps, Math.ceil((tracks.steps + 1) / MOST_FRAMES)]
      : [inSteps(SETTLING), inSteps(seconds), inSteps(INTERVAL)];
  const samples: Sample[] = [];
  let reported = performance.now();
  const turn = (): void => {
    const until = performance.now() + TURN;
    while (samples.length * stride <= length && performance.now() < until) {
      const step = samples.length * stride;
      if (run.steps < first + step) run.advance(first + step - run.steps, SLICE);
      else {
        const numbers = run.measure(names, LIVE_OPERATIONS);
        const values = Object.fromEntries(names.map((name, index) => [name, numbers[index]]));
        samples.push({ step, time: step * timeStep, values });
        statistic?.add(run, LIVE_OPERATIONS);
      }
    }
    const isDone = samples.length * stride > length;
    if (!isDone) timer = setTimeout(turn);
    if (!isDone && until < reported + PATIENCE) return;
    reported = until;
    report({ samples: [...samples], csv: statistic?.csv() ?? "", isDone });
  };
  let timer = setTimeout(turn);
  return () => {
    clearTimeout(timer);
    // After a crash, the memory that held them is gone.
    if (session.core !== core) return;
    run.free();
    statistic?.free();
  };
}

/** The values that the run depends on, as text. */
export function settingsOf(session: Session): string {
  const { preset, seed, controls, attachments } = session.description.value;
  const values = controls.flatMap(({ param, value }) => (param.applies === "display" ? [] : value));
  return `${preset} ${seed} ${values} ${attachments}`;
}

/** The tracks are always surveyed, and the model while it is not on show. */
export function useSurveys(
  session: Session,
  tracks: TracksReport | undefined,
  order: Order,
): Partial<Record<"tracks" | "model", Survey>> {
  const key = `${tracks?.id} ${settingsOf(session)} ${JSON.stringify(order)}`;
  const surveys: ReturnType<typeof useSurveys> = useMemo(() => ({}), [key]);
  const [, redraw] = useState<Survey>();
  useEffect(() => {
    if (!tracks) return;
    let stops: (() => void)[] = [];
    const timer = setTimeout(() => {
      const links = twinLinks(session, tracks);
      const sides = playsTracks(session) ? (["tracks", "model"] as const) : (["tracks"] as const);
      stops = sides.map((side) =>
        start(session, tracks, links[side], order, (survey) => {
          surveys[side] = survey;
          redraw(survey);
        }),
      );
    }, PATIENCE);
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [key, session.core]);
  return surveys;
}

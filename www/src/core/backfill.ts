// Measures metrics that were chosen late, by playing the run again beside the one on show.

import type { Sample } from "./readings";
import type { Session } from "./session";

/** Milliseconds of work between the page's own turns, and operations between looks at the clock. */
const TURN = 20;
const SLICE = 1_000_000;

/**
 * Adds the metrics to each of the samples, within `operations` a sample. `report` gets the share that is
 * done, and nothing at the end. Gives the call that stops it and frees the replay.
 */
export function backfill(
  session: Session,
  samples: Sample[],
  names: string[],
  operations: number,
  report: (share?: number) => void,
): () => void {
  const { core } = session;
  const replay = core.replay();
  const due = samples.filter(({ values }) => names.some((name) => !(name in values)));
  const last = due[due.length - 1].step;
  const turn = (): void => {
    const until = performance.now() + TURN;
    while (due.length > 0 && performance.now() < until) {
      const [{ step, values }] = due;
      if (replay.steps < step) replay.advance(step - replay.steps, SLICE);
      else {
        const numbers = replay.measure(names, operations);
        for (const [index, name] of names.entries()) values[name] ??= numbers[index];
        due.shift();
      }
    }
    if (due.length > 0) timer = setTimeout(turn);
    report(due.length > 0 ? replay.steps / (last || 1) : undefined);
  };
  let timer = setTimeout(turn);
  return () => {
    clearTimeout(timer);
    // After a crash, the memory that held it is gone.
    if (session.core === core) replay.free();
  };
}

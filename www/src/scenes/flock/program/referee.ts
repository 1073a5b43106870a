// Finds a game's score by playing its recording again, beside the run on show.

import type { Session } from "../../../core/session";

/** Milliseconds of work between the page's own turns, and operations between looks at the clock. */
const TURN = 20;
const SLICE = 1_000_000;

export type Ruling =
  | { kind: "fair"; score: number }
  /** The recording stops before the game does, changes more than the pointer, or ends in another state here. */
  | { kind: "unfinished" | "changed" | "diverged" };

/** To two decimals, as it is shown and as a link has it. */
export function roundScore(score: number): number {
  return Math.round((score || 0) * 100) / 100;
}

/** Replays the run as far as step `end`. Gives the call that stops it. */
export function referee(session: Session, end: number, report: (ruling: Ruling) => void): () => void {
  const { core } = session;
  const replay = core.replay();
  let isFreed = false;
  const stop = (): void => {
    clearTimeout(timer);
    // After a crash, the memory that held it is gone.
    if (!isFreed && session.core === core) replay.free();
    isFreed = true;
  };
  // These are the settings and the lasting marks. The pointer is not among them.
  const settings = replay.link(false);
  let [played, score] = [replay.played, undefined as number | undefined];
  const rule = (): Ruling | undefined => {
    for (const until = performance.now() + TURN; performance.now() < until; replay.advance(1, SLICE)) {
      if (score === undefined && replay.played !== played && replay.link(false) !== settings)
        return { kind: "changed" };
      played = replay.played;
      if (replay.finished) score ??= roundScore(replay.measure(["my_score"], Number.MAX_SAFE_INTEGER)[0]);
      if (replay.steps < end) continue;
      if (replay.describe().replay?.agrees === false) return { kind: "diverged" };
      return score === undefined ? { kind: "unfinished" } : { kind: "fair", score };
    }
    return undefined;
  };
  const turn = (): void => {
    const ruling =
      session.core === core && session.description.peek().repeatable
        ? rule()
        : { kind: "unfinished" as const };
    timer = setTimeout(turn);
    if (!ruling) return;
    stop();
    report(ruling);
  };
  let timer = setTimeout(turn);
  return stop;
}

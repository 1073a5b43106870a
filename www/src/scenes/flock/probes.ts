// Asks the core to explain the flock, no more often than the answer can change or the page can afford.

import type { Description } from "../../../pkg/flurry";
import { LIVE_OPERATIONS } from "../../core/readings";
import type { Session } from "../../core/session";

/** An answer that took longer than this many milliseconds is kept for `REST` times as long. */
const QUICK = 3;
const REST = 6;

interface Answer {
  description: Description;
  steps: number;
  numbers: Float32Array;
  keepUntil: number;
  reminder?: number;
}

const answers = new Map<string, Answer>();

/** The layouts of the answers are in src/flock/explain.rs. One is empty if it would cost too much. */
export function probe(session: Session, name: string, ...numbers: number[]): Float32Array {
  const [known, description, began] = [answers.get(name), session.description.peek(), performance.now()];
  if (known?.description === description) {
    if (known.steps === session.core.steps) return known.numbers;
    if (began < known.keepUntil) {
      // If the run is paused in the meantime, the picture must still catch up.
      known.reminder ??= window.setTimeout(
        () => answers.get(name) === known && session.refresh(),
        known.keepUntil - began + 200,
      );
      return known.numbers;
    }
  }
  const answer = session.core.probe(name, Float32Array.from(numbers), LIVE_OPERATIONS);
  const cost = performance.now() - began;
  answers.set(name, {
    description,
    steps: session.core.steps,
    numbers: answer,
    keepUntil: cost > QUICK ? began + REST * cost : 0,
  });
  return answer;
}

/** Cuts a flat list into records of `size` numbers. */
export function records(numbers: Float32Array, size: number): number[][] {
  return Array.from({ length: numbers.length / size }, (_, index) => [
    ...numbers.subarray(index * size, (index + 1) * size),
  ]);
}

// Finds how many agents this device can step in real time. It runs in a worker.

import type { Playground } from "../../pkg/flurry";

export interface Capacity {
  count: number;
  /** Of one step. */
  milliseconds: number;
  /** Whether the scene allows no more. */
  isLimit: boolean;
}

const FIRST_COUNT = 250;
const HALVINGS = 4;
const STEPS_A_TRIAL = 9;
const SLICE = 1_000_000;

/** The median time of a step. It gives up on one that is far past `allowed`. */
export function timeStep(core: Playground, allowed: number): number {
  const times: number[] = [];
  while (times.length < STEPS_A_TRIAL) {
    const began = performance.now();
    while (core.advance(1, SLICE) === 0) {
      if (performance.now() - began > 20 * allowed) return Number.POSITIVE_INFINITY;
    }
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b)[STEPS_A_TRIAL >> 1];
}

/** `share` is how much of real time stepping may take. Only `count` is changed. */
export function findCapacity(core: Playground, share: number, progress: (done: number) => void): Capacity {
  const { controls, timeStep: seconds } = core.describe();
  const most = controls.find(({ param }) => param.name === "count")?.param.max ?? 1;
  const allowed = 1000 * seconds * share;
  let best: Capacity = { count: 0, milliseconds: 0, isLimit: false };
  let trials = 0;
  const keepsUp = (count: number): boolean => {
    core.set("count", String(count));
    const milliseconds = timeStep(core, allowed);
    if (milliseconds <= allowed) best = { count, milliseconds, isLimit: count === most };
    progress(++trials / (Math.log2(most / FIRST_COUNT) + 2 + HALVINGS));
    return milliseconds <= allowed;
  };
  let tooMany = Math.min(FIRST_COUNT, most);
  while (keepsUp(tooMany) && !best.isLimit) tooMany = Math.min(2 * tooMany, most);
  for (let halving = 0; halving < HALVINGS && !best.isLimit; halving++) {
    const middle = Math.ceil(Number(((best.count + tooMany) / 2).toPrecision(2)));
    if (!keepsUp(middle)) tooMany = middle;
  }
  return best;
}

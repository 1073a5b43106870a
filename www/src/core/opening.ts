// The opening scene gets as many birds as the device can fly in real time.

import { Playground, type Value } from "../../pkg/flurry";
import { timeStep } from "./capacity";
import type { Session } from "./session";

/** None is the preset's own count, which an address would leave out. */
const COUNTS = [1000, 2000, 3000, 4000, 6000, 8000, 10_000];
/** Milliseconds: a step should fit in one frame's work. */
const ALLOWED = 9;
/** The most for a device that draws without a graphics card. */
const IN_SOFTWARE = 2000;

let chosen: { preset: string; count: number } | undefined;

/** Whether this is the count that was chosen here, which is no change of the user's. */
export function isSuited(preset: string, count: Value): boolean {
  return chosen?.preset === preset && chosen.count === count;
}

/** Does nothing if the address asked for a run. */
export function suitDevice(session: Session, drawsInSoftware: boolean): void {
  const { scenes, preset } = session.description.peek();
  if (preset !== scenes[0].presets[0] || /preset/i.test(location.search + location.hash)) return;
  const trial = new Playground(`preset=${preset}&count=${COUNTS[0]}`);
  const affordable = (COUNTS[0] * ALLOWED) / timeStep(trial, ALLOWED);
  trial.free();
  const most = drawsInSoftware ? Math.min(affordable, IN_SOFTWARE) : affordable;
  chosen = { preset, count: COUNTS.findLast((count) => count <= most) ?? COUNTS[0] };
  session.set("count", chosen.count);
}

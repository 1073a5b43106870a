// Times Reynolds's rules in the browser: the emitted shader, one written by hand, and the processor.

import { Playground } from "../../www/pkg/flurry";
import { loadCore } from "../../www/src/core/engine";
import { findDevice } from "../../www/src/core/gpu/device";
import { adapterName, Trial } from "../../www/src/core/gpu/speed";
import byHand from "./by-hand.wgsl?raw";
import program from "./reynolds.py?raw";

declare global {
  interface Window {
    compare: typeof compare;
  }
}

/** The area for each bird, at which it starts with ten neighbours. */
const ROOM = 5.9;
const SHADERS = {
  emitted: undefined,
  byHand: `const IS_STEERING = true;\n${byHand}`,
  alone: `const IS_STEERING = false;\n${byHand}`,
};

function linkFor(count: number): string {
  const core = new Playground("scene=flock&preset=classic&seed=1&count=1");
  core.set("program", program);
  const side = Math.round(Math.sqrt(ROOM * count));
  return `${core.link(false)}&count=${count}&width=${side}&height=${side}`;
}

/** Times are the medians of the rounds. Each starts afresh, so that all do the same work. */
async function compare({ count, steps, rounds }: Record<"count" | "steps" | "rounds", number>) {
  await loadCore();
  const device = await findDevice();
  if (!device) throw new Error("This browser offers no graphics card. Try --software.");
  const link = linkFor(count);
  const times = {
    emitted: [] as number[],
    byHand: [] as number[],
    alone: [] as number[],
    cpu: [] as number[],
  };
  const velocities: Record<string, ArrayLike<number>> = {};
  for (let round = 0; round < rounds; round++) {
    for (const name of ["emitted", "byHand", "alone"] as const) {
      const trial = new Trial(device, `${link}&engine=gpu`, (plan) => ({
        ...plan,
        step: SHADERS[name] ?? plan.step,
      }));
      await trial.time({ steps: 2, milliseconds: 0 });
      await trial.copy();
      velocities[name] = trial.core.view("vx")?.slice() ?? [];
      times[name].push(await trial.time({ steps, milliseconds: 0 }));
      trial.free();
    }
    const core = new Playground(link);
    core.advance(2, Number.MAX_SAFE_INTEGER);
    const began = performance.now();
    core.advance(steps, Number.MAX_SAFE_INTEGER);
    times.cpu.push((performance.now() - began) / steps);
    core.free();
  }
  const differing = Array.from(velocities.emitted).filter(
    (vx, id) => !(Math.abs(vx - velocities.byHand[id]) < 1e-2),
  );
  const medians = Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[rounds >> 1]]);
  return {
    adapter: adapterName(device),
    differing: differing.length / count,
    ...(Object.fromEntries(medians) as Record<keyof typeof times, number>),
  };
}

window.compare = compare;

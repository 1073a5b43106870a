import { bytesEach, median, open, race, step, time } from "../harness.js";
import { typedArrayFlock } from "../peers/flock.js";
import { yukaFlock } from "../peers/yuka.js";

const SEED = 1;

/** The classic flock, in a world that gives each boid about 10 neighbours in view at the start.
 * @param {number} count @param {number} angle */
function classic(count, angle) {
  const side = Math.round(Math.sqrt((count * Math.PI * 25 * angle) / 360 / 10));
  return open(
    `scene=flock&preset=classic&seed=${SEED}&count=${count}&width=${side}&height=${side}&vision_angle=${angle}`,
  );
}

/** @param {import("../../../www/pkg/flurry.js").Playground} core */
function neighbours(core) {
  return core.measure(["neighbours"], Number.MAX_SAFE_INTEGER)[0].toFixed(1);
}

/** @param {number} count @param {number} settle Steps taken before the race, in which the flock clumps. */
function againstTypedArrays(count, settle) {
  const core = classic(count, 270);
  for (let i = 0; i < settle; i++) step(core);
  const peer = typedArrayFlock(core, SEED);
  const times = race(() => step(core), peer.step, 6, 3);
  const memory = bytesEach(count);
  return { ...times, notes: `neighbours ${neighbours(core)} and ${peer.neighbours.toFixed(1)}; ${memory}` };
}

/** yuka has no field of view, so Flurry looks all round too. */
function againstYuka() {
  const core = classic(10_000, 360);
  // yuka tests every cell for every bird, so the best size of cell is a trade-off. It gets its best.
  const trials = [12, 16, 20, 26, 32].map((cells) => {
    const peer = yukaFlock(core, cells);
    return { cells, taken: median([1, 2, 3].map(() => time(peer.step))) };
  });
  const { cells } = trials.reduce((best, trial) => (trial.taken < best.taken ? trial : best));
  const peer = yukaFlock(core, cells);
  const times = race(() => step(core), peer.step, 4, 5);
  return {
    ...times,
    notes: `neighbours ${neighbours(core)} and ${peer.neighbours().toFixed(1)}; ${cells} x ${cells} cells`,
  };
}

/** @type {import("../harness.js").Case[]} */
export const cases = [
  {
    name: "flock, 2D, 100,000",
    peer: "typed-array JS",
    target: 5,
    run: () => againstTypedArrays(100_000, 0),
  },
  {
    name: "flock, 2D, 100,000, settled",
    peer: "typed-array JS",
    run: () => againstTypedArrays(100_000, 600),
  },
  { name: "flock, 2D, 10,000", peer: "yuka", target: 100, run: againstYuka },
];

import { bytesEach, median, open, race, step, tenfold, time } from "../harness.js";
import { classic, MURMURATION, SEED } from "../links.js";
import { typedArrayFlock } from "../peers/flock.js";
import { steer2d } from "../peers/flock-2d.js";
import { steer3d } from "../peers/flock-3d.js";
import { yukaFlock } from "../peers/yuka.js";

const NO_LIMIT = Number.MAX_SAFE_INTEGER;

/** @param {import("../../../www/pkg/flurry.js").Playground} core */
function neighbours(core) {
  return core.measure(["neighbours"], NO_LIMIT)[0];
}

/** @param {number} dimensions @param {number} settle Steps taken before the race, in which the flock clumps. */
function againstTypedArrays(dimensions, settle) {
  const core = open(classic(100_000, dimensions));
  core.advance(settle, NO_LIMIT);
  const peer = typedArrayFlock(core, SEED, dimensions === 2 ? steer2d : steer3d);
  const times = race(() => step(core), peer.step, 7, 3);
  const memory = bytesEach(100_000);
  const counts = [neighbours(core), peer.neighbours];
  if (Math.abs(counts[0] / counts[1] - 1) > 0.02)
    throw new Error(`The two did different work: ${counts} neighbours.`);
  return {
    ...times,
    notes: `neighbours ${counts.map((count) => count.toFixed(1)).join(" and ")}; ${memory}`,
  };
}

/** yuka has no field of view, so Flurry looks all round too. */
function againstYuka() {
  const core = open(classic(10_000, 2, 360));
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
    notes: `neighbours ${neighbours(core).toFixed(1)} and ${peer.neighbours().toFixed(1)}; ${cells} x ${cells} cells`,
  };
}

/** At equal density. @param {number} dimensions */
function scaling(dimensions) {
  const [large, small] = [1_000_000, 100_000].map((count) => open(classic(count, dimensions)));
  return tenfold(large, small, "boid", 5, 3);
}

/** Five samples a simulated second is one for every 12 steps. @param {number} dimensions @param {number} settle */
function liveMetrics(dimensions, settle) {
  const core = open(classic(100_000, dimensions));
  core.advance(settle, NO_LIMIT);
  const names = core
    .describe()
    .metrics.filter(({ live }) => live)
    .map(({ name }) => name);
  const times = race(
    () => core.measure(names, NO_LIMIT),
    () => core.advance(12, NO_LIMIT),
    7,
    1,
  );
  return { ...times, notes: `${names.join(" and ")} add ${((100 * times.ours) / times.theirs).toFixed(1)}%` };
}

/** Ten times the birds gather in a group that is still within the reach of each. */
function couzin() {
  const [large, small] = [1000, 100].map((count) =>
    open(`scene=flock&preset=couzin&seed=${SEED}&count=${count}`),
  );
  for (const core of [large, small]) core.advance(300, NO_LIMIT);
  return tenfold(large, small, "bird", 20, 10);
}

/** Each step of its first minute, in which the flock gathers and the falcons come. */
function murmuration() {
  const core = open(MURMURATION);
  const steps = Math.round(60 / core.describe().timeStep);
  const times = Array.from({ length: steps }, () => time(() => step(core))).sort((a, b) => a - b);
  const slow = times[Math.floor(0.95 * steps)];
  return {
    ours: median(times),
    notes: `${core.get("count")} birds; 1 step in 20 takes over ${slow.toFixed(1)}`,
  };
}

/** @type {import("../harness.js").Case[]} */
export const cases = [
  { name: "flock, `murmuration`", peer: "", run: murmuration },
  { name: "flock, 2D, 100,000", peer: "typed-array JS", run: () => againstTypedArrays(2, 0) },
  { name: "flock, 2D, 100,000, settled", peer: "typed-array JS", run: () => againstTypedArrays(2, 600) },
  { name: "flock, 3D, 100,000", peer: "typed-array JS", run: () => againstTypedArrays(3, 0) },
  { name: "flock, 3D, 100,000, settled", peer: "typed-array JS", run: () => againstTypedArrays(3, 600) },
  {
    name: "flock, 2D, 1,000,000, for each 100,000",
    peer: "Flurry at 100,000",
    run: () => scaling(2),
  },
  {
    name: "flock, 3D, 1,000,000, for each 100,000",
    peer: "Flurry at 100,000",
    run: () => scaling(3),
  },
  { name: "couzin, 1,000, for each 100", peer: "Flurry at 100", run: couzin },
  { name: "flock, 2D, 10,000", peer: "yuka", run: againstYuka },
  { name: "flock metrics, 2D, 100,000", peer: "12 steps", run: () => liveMetrics(2, 0) },
  { name: "flock metrics, 2D, 100,000, settled", peer: "12 steps", run: () => liveMetrics(2, 600) },
  { name: "flock metrics, 3D, 100,000", peer: "12 steps", run: () => liveMetrics(3, 0) },
];

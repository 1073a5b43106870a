// What the JavaScript flocks share: their settings, their arrays, and the core's counting sort.

import { noiseKeys } from "./noise.js";

/** Cells along x for each radius. */
const FINE = 4;

/**
 * @typedef {{ columns: number, rows: number, side: number, starts: Int32Array, cellOf: Int32Array }} Grid
 * @typedef {(all: Float32Array, ids: Int32Array, next: Float32Array, grid: Grid, rules: Float64Array,
 *   keys: Int32Array) => number} Steer Moves every boid, and gives the number of neighbours seen by all.
 */

/**
 * A copy of the core's flock, which must be classic and in a square or a cube.
 * @param {import("../../../www/pkg/flurry.js").Playground} core @param {number} seed @param {Steer} steer
 */
export function typedArrayFlock(core, seed, steer) {
  const get = (/** @type {string} */ name) => Number(core.get(name));
  const [count, side, speed, noise] = ["count", "width", "speed", "noise"].map(get);
  const [near, middle, far] = ["separation_radius", "alignment_radius", "cohesion_radius"].map(get);
  const total = get("separation") + get("alignment") + get("cohesion");
  const cos = Math.cos((get("vision_angle") * Math.PI) / 360);
  const weights = [get("separation") / near, get("alignment") / speed, get("cohesion") / far].map(
    (weight) => weight / total,
  );
  const squares = [near * near, middle * middle, far * far, cos * Math.abs(cos)];
  const rules = Float64Array.of(
    ...squares,
    ...weights,
    (get("responsiveness") / 60) * speed,
    speed,
    noise,
    far * 1.001,
  );

  // Each boid's position and velocity lie together, which suits scalar code better than separate arrays.
  /** @type {import("../../../www/pkg/flurry.js").ViewName[]} */
  const names = core.get("dimensions") === "3d" ? ["x", "y", "z", "vx", "vy", "vz"] : ["x", "y", "vx", "vy"];
  const [boids, sorted] = [0, 1].map(() => new Float32Array(names.length * count));
  const [ids, sortedIds] = [Int32Array.from(core.view("id") ?? []), new Int32Array(count)];
  names.forEach((name, offset) => {
    core.view(name)?.forEach((value, slot) => {
      boids[names.length * slot + offset] = value;
    });
  });
  const [columns, rows] = [FINE, 1].map((cuts) => Math.floor((cuts * side) / rules[10]));
  const starts = new Int32Array(columns * rows ** (names.length / 2 - 1) + 2);
  const grid = { columns, rows, side, starts, cellOf: new Int32Array(count) };
  let steps = core.steps;
  const flock = {
    neighbours: 0,
    step() {
      sort(boids, ids, sorted, sortedIds, grid);
      flock.neighbours = steer(sorted, sortedIds, boids, grid, rules, noiseKeys(seed, steps++, 0)) / count;
      ids.set(sortedIds);
    },
  };
  return flock;
}

/** @param {Float32Array} boids @param {Int32Array} ids @param {Float32Array} sorted @param {Int32Array} sortedIds @param {Grid} grid */
function sort(boids, ids, sorted, sortedIds, { columns, rows, side, starts, cellOf }) {
  const stride = (boids.length / ids.length) | 0;
  const [perColumn, perRow] = [columns / side, rows / side];
  starts.fill(0);
  for (let i = 0; i < ids.length; i++) {
    const layer = stride === 6 ? Math.min((boids[6 * i + 2] * perRow) | 0, rows - 1) : 0;
    const row = layer * rows + Math.min((boids[stride * i + 1] * perRow) | 0, rows - 1);
    cellOf[i] = row * columns + Math.min((boids[stride * i] * perColumn) | 0, columns - 1);
    starts[cellOf[i] + 2]++;
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  for (let i = 0; i < ids.length; i++) {
    const slot = starts[cellOf[i] + 1]++;
    for (let k = 0; k < stride; k += 2) {
      sorted[stride * slot + k] = boids[stride * i + k];
      sorted[stride * slot + k + 1] = boids[stride * i + k + 1];
    }
    sortedIds[slot] = ids[i];
  }
}

/**
 * Stores one axis of a boid's new position and velocity.
 * @param {Float32Array} next @param {number} index @param {number} dimensions @param {number} from @param {number} velocity @param {number} side
 */
export function move(next, index, dimensions, from, velocity, side) {
  const to = from + velocity * (1 / 60);
  next[index] = to < 0 ? to + side : to >= side ? to - side : to;
  next[index + dimensions] = velocity;
}

// The classic flock in typed-array JavaScript, with the core's grid, rules and noise.

import { CIRCLE, noiseBits, noiseKeys } from "./noise.js";

const FINE = 4;
const DT = 1 / 60;

/** @param {import("../../../www/pkg/flurry.js").Playground} core @param {number} seed */
export function typedArrayFlock(core, seed) {
  const get = (/** @type {string} */ name) => Number(core.get(name));
  const [count, width, height, speed, noise] = ["count", "width", "height", "speed", "noise"].map(get);
  const [near, middle, far] = ["separation_radius", "alignment_radius", "cohesion_radius"].map(get);
  const total = get("separation") + get("alignment") + get("cohesion");
  const cos = Math.cos((get("vision_angle") * Math.PI) / 360);
  const rules = Float64Array.of(
    near * near,
    middle * middle,
    far * far,
    cos * Math.abs(cos),
    get("separation") / total / near,
    get("alignment") / total / speed,
    get("cohesion") / total / far,
    get("responsiveness") * DT * speed,
    speed,
    noise,
    width,
    height,
    far,
  );
  const [columns, rows] = [Math.floor((FINE * width) / far / 1.001), Math.floor(height / far / 1.001)];

  // Each boid's x, y, vx and vy lie together, which suits scalar code better than four arrays.
  const [boids, sorted] = [new Float32Array(4 * count), new Float32Array(4 * count)];
  const [ids, sortedIds] = [Int32Array.from(core.view("id") ?? []), new Int32Array(count)];
  ["x", "y", "vx", "vy"].forEach((name, offset) => {
    core.view(name)?.forEach((value, slot) => {
      boids[4 * slot + offset] = value;
    });
  });
  const grid = { columns, rows, starts: new Int32Array(columns * rows + 2), cellOf: new Int32Array(count) };
  let steps = core.steps;
  const flock = {
    boids,
    ids,
    neighbours: 0,
    step() {
      sort(boids, ids, sorted, sortedIds, grid, columns / width, rows / height);
      flock.neighbours = steer(sorted, sortedIds, boids, grid, rules, noiseKeys(seed, steps++, 0)) / count;
      ids.set(sortedIds);
    },
  };
  return flock;
}

/** @typedef {{ columns: number, rows: number, starts: Int32Array, cellOf: Int32Array }} Grid */

/**
 * @param {Float32Array} boids @param {Int32Array} ids @param {Float32Array} sorted @param {Int32Array} sortedIds
 * @param {Grid} grid @param {number} perX @param {number} perY
 */
function sort(boids, ids, sorted, sortedIds, { columns, rows, starts, cellOf }, perX, perY) {
  starts.fill(0);
  for (let i = 0; i < ids.length; i++) {
    const cell =
      Math.min((boids[4 * i + 1] * perY) | 0, rows - 1) * columns +
      Math.min((boids[4 * i] * perX) | 0, columns - 1);
    cellOf[i] = cell;
    starts[cell + 2]++;
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  for (let i = 0; i < ids.length; i++) {
    const slot = starts[cellOf[i] + 1]++;
    sorted[4 * slot] = boids[4 * i];
    sorted[4 * slot + 1] = boids[4 * i + 1];
    sorted[4 * slot + 2] = boids[4 * i + 2];
    sorted[4 * slot + 3] = boids[4 * i + 3];
    sortedIds[slot] = ids[i];
  }
}

/**
 * Gives the number of neighbours seen by all.
 * @param {Float32Array} all @param {Int32Array} ids @param {Float32Array} next @param {Grid} grid
 * @param {Float64Array} rules @param {Int32Array} keys
 */
function steer(all, ids, next, { columns, rows, starts }, rules, keys) {
  const near2 = rules[0],
    middle2 = rules[1],
    far2 = rules[2],
    cone = rules[3];
  const speed = rules[8],
    width = rules[10],
    height = rules[11],
    reach = rules[12] * 1.001;
  const perX = columns / width,
    perY = rows / height;
  let seen = 0;
  for (let i = 0; i < ids.length; i++) {
    const x = all[4 * i],
      y = all[4 * i + 1],
      vx = all[4 * i + 2],
      vy = all[4 * i + 3];
    const hx = vx / speed,
      hy = vy / speed;
    const row = Math.min((y * perY) | 0, rows - 1);
    const left = (((x - reach) * perX + columns) | 0) - columns,
      right = ((x + reach) * perX) | 0;
    let sx = 0,
      sy = 0,
      ax = -vx,
      ay = -vy,
      cx = 0,
      cy = 0,
      aligning = -1,
      cohering = -1;
    for (let r = row - 1; r <= row + 1; r++) {
      const base = (r < 0 ? r + rows : r >= rows ? r - rows : r) * columns;
      const fromY = r < 0 ? y + height : r >= rows ? y - height : y;
      for (let cell = left; cell <= right; ) {
        const first = cell < 0 ? cell + columns : cell >= columns ? cell - columns : cell;
        const fromX = cell < 0 ? x + width : cell >= columns ? x - width : x;
        const cells = Math.min(right + 1 - cell, columns - first);
        cell += cells;
        const end = 4 * starts[base + first + cells];
        for (let j = 4 * starts[base + first]; j < end; j += 4) {
          const dx = all[j] - fromX,
            dy = all[j + 1] - fromY;
          const squared = dx * dx + dy * dy,
            ahead = dx * hx + dy * hy;
          // Multiplying by 0 or 1 is faster than branches that the processor cannot predict.
          const inView = +(ahead * Math.abs(ahead) >= cone * squared);
          const coheres = inView & +(squared <= far2),
            aligns = inView & +(squared <= middle2);
          cx += dx * coheres;
          cy += dy * coheres;
          cohering += coheres;
          ax += all[j + 2] * aligns;
          ay += all[j + 3] * aligns;
          aligning += aligns;
          if (squared <= near2) {
            sx += dx * inView;
            sy += dy * inView;
          }
        }
      }
    }
    seen += cohering;
    const angle = (noiseBits(ids[i], keys[0], keys[1]) >>> 20) << 1;
    const align = aligning > 0 ? rules[5] / aligning : 0,
      cohere = cohering > 0 ? rules[6] / cohering : 0;
    let wx = vx + rules[7] * (ax * align + cx * cohere - sx * rules[4] + rules[9] * CIRCLE[angle]);
    let wy = vy + rules[7] * (ay * align + cy * cohere - sy * rules[4] + rules[9] * CIRCLE[angle + 1]);
    const scale = speed / Math.sqrt(wx * wx + wy * wy);
    wx *= scale;
    wy *= scale;
    const nx = x + wx * DT,
      ny = y + wy * DT;
    next[4 * i] = nx < 0 ? nx + width : nx >= width ? nx - width : nx;
    next[4 * i + 1] = ny < 0 ? ny + height : ny >= height ? ny - height : ny;
    next[4 * i + 2] = wx;
    next[4 * i + 3] = wy;
  }
  return seen;
}

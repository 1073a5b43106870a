// The classic rules in the plane, written out for each axis, since loops over the axes are slower.

import { move } from "./flock.js";
import { CIRCLE, noiseBits } from "./noise.js";

/** @type {import("./flock.js").Steer} */
export function steer2d(all, ids, next, { columns, rows, side, starts }, rules, keys) {
  const near2 = rules[0],
    middle2 = rules[1],
    far2 = rules[2],
    cone = rules[3],
    speed = rules[8],
    reach = rules[10];
  const perColumn = columns / side,
    perRow = rows / side;

  let seen = 0;
  for (let i = 0; i < ids.length; i++) {
    const x = all[4 * i],
      vx = all[4 * i + 2],
      hx = vx / speed,
      y = all[4 * i + 1],
      vy = all[4 * i + 3],
      hy = vy / speed;
    const left = (((x - reach) * perColumn + columns) | 0) - columns,
      right = ((x + reach) * perColumn) | 0;
    const row = Math.min((y * perRow) | 0, rows - 1);
    // The boid will meet itself among the candidates.
    let sx = 0,
      ax = -vx,
      cx = 0,
      sy = 0,
      ay = -vy,
      cy = 0,
      aligning = -1,
      cohering = -1;
    for (let r = row - 1; r <= row + 1; r++) {
      const base = (r < 0 ? r + rows : r >= rows ? r - rows : r) * columns;
      const fromY = r < 0 ? y + side : r >= rows ? y - side : y;
      for (let cell = left; cell <= right; ) {
        const first = cell < 0 ? cell + columns : cell >= columns ? cell - columns : cell;
        const fromX = cell < 0 ? x + side : cell >= columns ? x - side : x;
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
          ax += all[j + 2] * aligns;
          cy += dy * coheres;
          ay += all[j + 3] * aligns;
          cohering += coheres;
          aligning += aligns;
          if (squared <= near2) {
            sx += dx * inView;
            sy += dy * inView;
          }
        }
      }
    }
    seen += cohering;
    const bits = noiseBits(ids[i], keys[0], keys[1]),
      angle = (bits >>> 20) << 1;
    const nx = CIRCLE[angle],
      ny = CIRCLE[angle + 1];
    const align = aligning > 0 ? rules[5] / aligning : 0,
      cohere = cohering > 0 ? rules[6] / cohering : 0;
    const wx = vx + rules[7] * (ax * align + cx * cohere - sx * rules[4] + rules[9] * nx);
    const wy = vy + rules[7] * (ay * align + cy * cohere - sy * rules[4] + rules[9] * ny);
    const scale = speed / Math.sqrt(wx * wx + wy * wy);
    move(next, 4 * i + 0, 2, x, wx * scale, side);
    move(next, 4 * i + 1, 2, y, wy * scale, side);
  }
  return seen;
}

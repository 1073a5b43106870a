// The classic rules in space, written out for each axis, since loops over the axes are slower.

import { move } from "./flock.js";
import { CIRCLE, noiseBits } from "./noise.js";

/** @type {import("./flock.js").Steer} */
export function steer3d(all, ids, next, { columns, rows, side, starts }, rules, keys) {
  const near2 = rules[0],
    middle2 = rules[1],
    far2 = rules[2],
    cone = rules[3],
    speed = rules[8],
    reach = rules[10];
  const perColumn = columns / side,
    perRow = rows / side;
  const found = new Int32Array(ids.length + 1);
  let seen = 0;
  for (let i = 0; i < ids.length; i++) {
    const x = all[6 * i],
      vx = all[6 * i + 3],
      hx = vx / speed,
      y = all[6 * i + 1],
      vy = all[6 * i + 4],
      hy = vy / speed,
      z = all[6 * i + 2],
      vz = all[6 * i + 5],
      hz = vz / speed;
    const left = (((x - reach) * perColumn + columns) | 0) - columns,
      right = ((x + reach) * perColumn) | 0;
    const row = Math.min((y * perRow) | 0, rows - 1),
      layer = Math.min((z * perRow) | 0, rows - 1);
    // The boid will meet itself among the candidates.
    let sx = 0,
      ax = -vx,
      cx = 0,
      sy = 0,
      ay = -vy,
      cy = 0,
      sz = 0,
      az = -vz,
      cz = 0,
      aligning = -1,
      cohering = -1;
    for (let l = layer - 1; l <= layer + 1; l++) {
      const firstRow = (l < 0 ? l + rows : l >= rows ? l - rows : l) * rows;
      const fromZ = l < 0 ? z + side : l >= rows ? z - side : z;
      for (let r = row - 1; r <= row + 1; r++) {
        const base = (firstRow + (r < 0 ? r + rows : r >= rows ? r - rows : r)) * columns;
        const fromY = r < 0 ? y + side : r >= rows ? y - side : y;
        for (let cell = left; cell <= right; ) {
          const first = cell < 0 ? cell + columns : cell >= columns ? cell - columns : cell;
          const fromX = cell < 0 ? x + side : cell >= columns ? x - side : x;
          const cells = Math.min(right + 1 - cell, columns - first);
          cell += cells;
          const end = 6 * starts[base + first + cells];
          // Four in five candidates are out of reach, so it pays to list the rest first.
          let hits = 0;
          for (let j = 6 * starts[base + first]; j < end; j += 6) {
            const dx = all[j] - fromX,
              dy = all[j + 1] - fromY,
              dz = all[j + 2] - fromZ;
            found[hits] = j;
            hits += +(dx * dx + dy * dy + dz * dz <= far2);
          }
          for (let hit = 0; hit < hits; hit++) {
            const j = found[hit];
            const dx = all[j] - fromX,
              dy = all[j + 1] - fromY,
              dz = all[j + 2] - fromZ;
            const squared = dx * dx + dy * dy + dz * dz,
              ahead = dx * hx + dy * hy + dz * hz;
            // Multiplying by 0 or 1 is faster than branches that the processor cannot predict.
            const inView = +(ahead * Math.abs(ahead) >= cone * squared);
            const coheres = inView,
              aligns = inView & +(squared <= middle2);
            cx += dx * coheres;
            ax += all[j + 3] * aligns;
            cy += dy * coheres;
            ay += all[j + 4] * aligns;
            cz += dz * coheres;
            az += all[j + 5] * aligns;
            cohering += coheres;
            aligning += aligns;
            if (squared <= near2) {
              sx += dx * inView;
              sy += dy * inView;
              sz += dz * inView;
            }
          }
        }
      }
    }
    seen += cohering;
    const bits = noiseBits(ids[i], keys[0], keys[1]),
      angle = (bits >>> 20) << 1;
    const nz = ((bits & 0xffff) - 32767.5) / 32768,
      ring = Math.sqrt(1 - nz * nz),
      nx = CIRCLE[angle] * ring,
      ny = CIRCLE[angle + 1] * ring;
    const align = aligning > 0 ? rules[5] / aligning : 0,
      cohere = cohering > 0 ? rules[6] / cohering : 0;
    const wx = vx + rules[7] * (ax * align + cx * cohere - sx * rules[4] + rules[9] * nx);
    const wy = vy + rules[7] * (ay * align + cy * cohere - sy * rules[4] + rules[9] * ny);
    const wz = vz + rules[7] * (az * align + cz * cohere - sz * rules[4] + rules[9] * nz);
    const scale = speed / Math.sqrt(wx * wx + wy * wy + wz * wz);
    move(next, 6 * i + 0, 3, x, wx * scale, side);
    move(next, 6 * i + 1, 3, y, wy * scale, side);
    move(next, 6 * i + 2, 3, z, wz * scale, side);
  }
  return seen;
}

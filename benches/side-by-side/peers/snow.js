// Snow in typed-array JavaScript, with the core's integrator and noise.

import { copies } from "../harness.js";
import { bell, noiseBits, noiseKeys } from "./noise.js";

const H = 1 / 60;

/** What a step does with a steady force, at this relaxation rate. @param {number} rate */
function response(rate) {
  const x = rate * H;
  const series = (((x * (1 / 120) + 1 / 24) * x + 1 / 6) * x + 0.5) * x + 1;
  return (series * H) / (x * series + 1);
}

/** @param {import("../../../www/pkg/flurry.js").Playground} core @param {number} seed */
export function typedArraySnow(core, seed) {
  const get = (/** @type {string} */ name) => Number(core.get(name));
  const [linear, quadratic, noise] = ["linear_drag", "quadratic_drag", "noise"].map(
    (name) => get(name) / get("mass"),
  );
  const wind = [get("wind_x"), -get("wind_down"), get("wind_z")];
  const terminal =
    (2 * get("gravity")) / (linear + Math.sqrt(linear * linear + 4 * quadratic * get("gravity")));
  const strength = Math.hypot(...wind);
  const stretch = strength > 0 ? (Math.sqrt(1 + strength / terminal) - 1) / (strength * strength) : 0;
  const constants = Float64Array.of(
    ...wind,
    linear,
    quadratic,
    noise,
    stretch,
    get("gravity"),
    get("box_size"),
  );
  const columns = copies(core, ["x", "y", "z", "vx", "vy", "vz"]);
  let steps = core.steps;
  return {
    columns,
    step() {
      fall(
        columns,
        constants,
        Int32Array.from([0, 1, 2].flatMap((axis) => [...noiseKeys(seed, steps, axis)])),
      );
      steps++;
    },
  };
}

/** @param {Float32Array[]} columns @param {Float64Array} constants @param {Int32Array} keys */
function fall([xs, ys, zs, vxs, vys, vzs], constants, keys) {
  const windX = constants[0],
    windY = constants[1],
    windZ = constants[2],
    linear = constants[3],
    quadratic = constants[4];
  const noise = constants[5],
    stretch = constants[6],
    gravity = constants[7],
    box = constants[8];
  for (let i = 0; i < xs.length; i++) {
    const wx = vxs[i] - windX,
      wy = vys[i] - windY,
      wz = vzs[i] - windZ;
    const squared = wx * wx + wy * wy + wz * wz;
    const bySpeed = Math.sqrt(squared) * quadratic;
    const rate = linear + bySpeed;
    const across = response(rate),
      along = response(rate + bySpeed);
    const noiseAcross = noise * Math.sqrt(across - 0.5 * across * across * rate);
    const noiseAlong = noise * Math.sqrt(along - 0.5 * along * along * (rate + bySpeed));

    let kx = bell(noiseBits(i, keys[0], keys[1])),
      ky = bell(noiseBits(i, keys[2], keys[3])),
      kz = bell(noiseBits(i, keys[4], keys[5]));
    const downwind = stretch * (kx * windX + ky * windY + kz * windZ);
    kx += downwind * windX;
    ky += downwind * windY;
    kz += downwind * windZ;

    const forceAlong = -rate * squared - gravity * wy,
      kickAlong = kx * wx + ky * wy + kz * wz;
    const extra =
      (forceAlong * (along - across) + kickAlong * (noiseAlong - noiseAcross)) / (squared + 1e-20);
    const kept = 1 + extra - rate * across;
    const vx = windX + wx * kept + kx * noiseAcross;
    const vy = windY + wy * kept + ky * noiseAcross - gravity * across;
    const vz = windZ + wz * kept + kz * noiseAcross;
    vxs[i] = vx;
    vys[i] = vy;
    vzs[i] = vz;
    const x = xs[i] + vx * H,
      y = ys[i] + vy * H,
      z = zs[i] + vz * H;
    xs[i] = x < 0 ? x + box : x >= box ? x - box : x;
    ys[i] = y < 0 ? y + box : y >= box ? y - box : y;
    zs[i] = z < 0 ? z + box : z >= box ? z - box : z;
  }
}

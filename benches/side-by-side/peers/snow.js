// Snow in typed-array JavaScript, with the core's integrator and noise.
//
// It covers affine drag, many sizes, tumbling and the vortex field. It borrows the field's grid from
// the core, so it is not charged for summing the modes. It updates its arrays in place, which the
// core cannot, since a step of the core can be dropped.

import { copies } from "../harness.js";
import { bell, noiseBits, noiseKeys } from "./noise.js";

/** @typedef {import("../../../www/pkg/flurry.js").Playground} Playground */

const H = 1 / 60;
const CELLS = 32;
/** Floats from one node of the grid to the next, along y and z. */
const ROW = 4 * 33;
const PLANE = 33 * ROW;
const PATCHES = 128;
const BATCH = 512;

/** What a step does with a steady force, at this relaxation rate. @param {number} rate */
function response(rate) {
  const x = rate * H;
  const series = (((x * (1 / 120) + 1 / 24) * x + 1 / 6) * x + 0.5) * x + 1;
  return (series * H) / (x * series + 1);
}

/** The steady wind must be zero. @param {Playground} core @param {number} seed */
export function typedArraySnow(core, seed) {
  const get = (/** @type {string} */ name) => Number(core.get(name));
  const byMass = ["linear_drag", "quadratic_drag", "noise"].map((name) => get(name) / get("mass"));
  const constants = Float64Array.of(...byMass, get("gravity"), get("box_size"));
  const [inField, tumbles] = [core.get("storm") === "vortices", core.get("orientation") === "tumbling"];
  const [fineness, angle] = [(CELLS * get("eddies")) / get("box_size"), get("spin") * H];
  const motion = copies(core, ["x", "y", "z", "vx", "vy", "vz"]);
  const plates = copies(core, ["nx", "ny", "nz", "ax", "ay", "az"]);
  const [lightness, field] = copies(core, ["lightness", "field"]);
  const [air, ground] = [new Float32Array(3 * BATCH), new Uint32Array(PATCHES * PATCHES)];
  let [clock] = core.probe("clock", new Float32Array(), 1);
  return {
    motion,
    plates,
    ground,
    takeField: () => field.set(core.view("field") ?? []),
    step() {
      const keys = Int32Array.from([0, 1, 2].flatMap((axis) => [...noiseKeys(seed, clock, axis)]));
      for (let first = 0; first < lightness.length; first += BATCH) {
        const end = Math.min(first + BATCH, lightness.length);
        if (inField) sample(motion, field, fineness, air, first, end);
        fall(motion, inField, lightness, air, ground, constants, keys, first, end);
      }
      if (tumbles) tumble(plates, angle);
      clock++;
    },
  };
}

/**
 * @param {Float32Array[]} motion @param {Float32Array} field @param {number} fineness
 * @param {Float32Array} air @param {number} first @param {number} end
 */
function sample(motion, field, fineness, air, first, end) {
  const xs = motion[0],
    ys = motion[1],
    zs = motion[2];
  for (let i = first, to = 0; i < end; i++) {
    const x = xs[i] * fineness,
      y = ys[i] * fineness,
      z = zs[i] * fineness;
    const u = x - (x | 0),
      v = y - (y | 0),
      w = z - (z | 0);
    const node = ((z & 31) * PLANE + (y & 31) * ROW + (x & 31) * 4) | 0;
    for (let at = node; at < node + 3; at++) {
      const a = field[at],
        b = field[at + ROW],
        c = field[at + PLANE],
        d = field[at + PLANE + ROW];
      const low = a + (field[at + 4] - a) * u;
      const high = c + (field[at + PLANE + 4] - c) * u;
      const near = low + (b + (field[at + ROW + 4] - b) * u - low) * v;
      const far = high + (d + (field[at + PLANE + ROW + 4] - d) * u - high) * v;
      air[to++] = near + (far - near) * w;
    }
  }
}

/** @param {Float32Array[]} plates @param {number} angle */
function tumble([nxs, nys, nzs, axs, ays, azs], angle) {
  for (let i = 0; i < nxs.length; i++) {
    const nx = nxs[i],
      ny = nys[i],
      nz = nzs[i],
      ax = axs[i],
      ay = ays[i],
      az = azs[i];
    const x = nx + (ay * nz - az * ny) * angle,
      y = ny + (az * nx - ax * nz) * angle,
      z = nz + (ax * ny - ay * nx) * angle;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    nxs[i] = x * scale;
    nys[i] = y * scale;
    nzs[i] = z * scale;
  }
}

/**
 * @param {Float32Array[]} motion @param {boolean} varied Whether flakes differ in size and air.
 * @param {Float32Array} lightness @param {Float32Array} air @param {Uint32Array} ground
 * @param {Float64Array} constants @param {Int32Array} keys @param {number} first @param {number} end
 */
function fall(motion, varied, lightness, air, ground, constants, keys, first, end) {
  const xs = motion[0],
    ys = motion[1],
    zs = motion[2],
    vxs = motion[3],
    vys = motion[4],
    vzs = motion[5];
  const linear = constants[0],
    quadratic = constants[1],
    noise = constants[2],
    gravity = constants[3],
    box = constants[4];
  for (let i = first, at = 0; i < end; i++, at += 3) {
    const light = varied ? lightness[i] : 1;
    const airX = varied ? air[at] : 0,
      airY = varied ? air[at + 1] : 0,
      airZ = varied ? air[at + 2] : 0;
    const wx = vxs[i] - airX,
      wy = vys[i] - airY,
      wz = vzs[i] - airZ;
    const squared = wx * wx + wy * wy + wz * wz;
    const bySpeed = Math.sqrt(squared) * (quadratic * light * light);
    const rate = linear * light + bySpeed;
    const across = response(rate),
      along = response(rate + bySpeed);
    const noiseAcross = noise * light * Math.sqrt(across - 0.5 * across * across * rate);
    const noiseAlong = noise * light * Math.sqrt(along - 0.5 * along * along * (rate + bySpeed));
    const kx = bell(noiseBits(i, keys[0], keys[1])),
      ky = bell(noiseBits(i, keys[2], keys[3])),
      kz = bell(noiseBits(i, keys[4], keys[5]));

    const forceAlong = -rate * squared - gravity * wy,
      kickAlong = kx * wx + ky * wy + kz * wz;
    const extra =
      (forceAlong * (along - across) + kickAlong * (noiseAlong - noiseAcross)) / (squared + 1e-20);
    const kept = 1 + extra - rate * across;
    const vx = airX + wx * kept + kx * noiseAcross;
    const vy = airY + wy * kept + ky * noiseAcross - gravity * across;
    const vz = airZ + wz * kept + kz * noiseAcross;
    vxs[i] = vx;
    vys[i] = vy;
    vzs[i] = vz;
    const x = xs[i] + vx * H,
      y = ys[i] + vy * H,
      z = zs[i] + vz * H;
    xs[i] = x < 0 ? x + box : x >= box ? x - box : x;
    ys[i] = y < 0 ? y + box : y >= box ? y - box : y;
    zs[i] = z < 0 ? z + box : z >= box ? z - box : z;
    if (y < 0) ground[(((zs[i] * PATCHES) / box) & 127) * PATCHES + (((xs[i] * PATCHES) / box) & 127)]++;
  }
}

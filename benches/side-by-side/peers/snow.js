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
/** Several short loops over this many flakes are a tenth faster than one long loop. */
const BATCH = 128;

const air = new Float64Array(3 * BATCH);
const kicks = new Float64Array(3 * BATCH);
/** Across the airspeed and along it, in turn: the relaxation rate, and the responses to force and noise. */
const rates = new Float64Array(2 * BATCH);
const forced = new Float64Array(2 * BATCH);
const kicked = new Float64Array(2 * BATCH);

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
  const ground = new Uint32Array(PATCHES * PATCHES);
  let clock = core.snowClock() ?? 0;
  return {
    motion,
    plates,
    ground,
    takeField: () => field.set(core.view("field") ?? []),
    step() {
      const keys = Int32Array.from([0, 1, 2].flatMap((axis) => [...noiseKeys(seed, clock, axis)]));
      for (let first = 0; first < lightness.length; first += BATCH) {
        const end = Math.min(first + BATCH, lightness.length);
        if (inField) sample(motion, field, fineness, first, end);
        draw(keys, first, end);
        grip(motion, inField, lightness, constants, first, end);
        respond(2 * (end - first));
        accelerate(motion, inField, lightness, constants, first, end);
        travel(motion, ground, constants[4], first, end);
      }
      if (tumbles) tumble(plates, angle);
      clock++;
    },
  };
}

/**
 * @param {Float32Array[]} motion @param {Float32Array} field @param {number} fineness
 * @param {number} first @param {number} end
 */
function sample(motion, field, fineness, first, end) {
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

/** @param {Int32Array} keys @param {number} first @param {number} end */
function draw(keys, first, end) {
  for (let axis = 0; axis < 3; axis++) {
    const low = keys[2 * axis],
      high = keys[2 * axis + 1];
    for (let i = first, at = axis; i < end; i++, at += 3) kicks[at] = bell(noiseBits(i, low, high));
  }
}

/**
 * @param {Float32Array[]} motion @param {boolean} varied Whether flakes differ in size and air.
 * @param {Float32Array} lightness @param {Float64Array} constants @param {number} first @param {number} end
 */
function grip(motion, varied, lightness, constants, first, end) {
  const vxs = motion[3],
    vys = motion[4],
    vzs = motion[5],
    linear = constants[0],
    quadratic = constants[1];
  for (let i = first, at = 0, pair = 0; i < end; i++, at += 3, pair += 2) {
    const light = varied ? lightness[i] : 1;
    const vx = vxs[i],
      vy = vys[i],
      vz = vzs[i];
    const wx = varied ? vx - air[at] : vx,
      wy = varied ? vy - air[at + 1] : vy,
      wz = varied ? vz - air[at + 2] : vz;
    const bySpeed = Math.sqrt(wx * wx + wy * wy + wz * wz) * (quadratic * light * light);
    rates[pair] = linear * light + bySpeed;
    rates[pair + 1] = linear * light + 2 * bySpeed;
  }
}

/** @param {number} count */
function respond(count) {
  for (let i = 0; i < count; i++) {
    const x = rates[i] * H;
    const series = (((x * (1 / 120) + 1 / 24) * x + 1 / 6) * x + 0.5) * x + 1;
    const force = (series * H) / (x * series + 1);
    forced[i] = force;
    kicked[i] = Math.sqrt(force - 0.5 * force * force * rates[i]);
  }
}

/** @type {typeof grip} */
function accelerate(motion, varied, lightness, constants, first, end) {
  const vxs = motion[3],
    vys = motion[4],
    vzs = motion[5],
    noise = constants[2],
    gravity = constants[3];
  for (let i = first, at = 0, pair = 0; i < end; i++, at += 3, pair += 2) {
    const light = varied ? lightness[i] : 1;
    const vx = vxs[i],
      vy = vys[i],
      vz = vzs[i];
    const wx = varied ? vx - air[at] : vx,
      wy = varied ? vy - air[at + 1] : vy,
      wz = varied ? vz - air[at + 2] : vz;
    const kx = kicks[at],
      ky = kicks[at + 1],
      kz = kicks[at + 2];
    const squared = wx * wx + wy * wy + wz * wz,
      rate = rates[pair],
      across = forced[pair],
      kick = noise * light * kicked[pair];
    const extra =
      (kx * wx + ky * wy + kz * wz) * (noise * light * kicked[pair + 1] - kick) -
      (rate * squared + gravity * wy) * (forced[pair + 1] - across);
    const along = extra / (squared + 1e-20) - rate * across;
    vxs[i] = vx + wx * along + kx * kick;
    vys[i] = vy + wy * along + ky * kick - gravity * across;
    vzs[i] = vz + wz * along + kz * kick;
  }
}

/** @param {Float32Array[]} motion @param {Uint32Array} ground @param {number} box @param {number} first @param {number} end */
function travel(motion, ground, box, first, end) {
  const xs = motion[0],
    ys = motion[1],
    zs = motion[2],
    vxs = motion[3],
    vys = motion[4],
    vzs = motion[5];
  for (let i = first; i < end; i++) {
    const x = xs[i] + vxs[i] * H,
      y = ys[i] + vys[i] * H,
      z = zs[i] + vzs[i] * H;
    xs[i] = x < 0 ? x + box : x >= box ? x - box : x;
    ys[i] = y < 0 ? y + box : y >= box ? y - box : y;
    zs[i] = z < 0 ? z + box : z >= box ? z - box : z;
    if (y < 0) ground[(((zs[i] * PATCHES) / box) & 127) * PATCHES + (((xs[i] * PATCHES) / box) & 127)]++;
  }
}

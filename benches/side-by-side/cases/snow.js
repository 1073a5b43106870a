import { bytesEach, copies, open, race, step } from "../harness.js";
import { SEED, snow } from "../links.js";
import { typedArraySnow } from "../peers/snow.js";

const CHECKED_STEPS = 10;
/** In metres, m/s or parts of a unit normal. The peer rounds to single precision less often. */
const MOST_GAP = 1e-3;

/** Steps both side by side, and throws unless they agree. */
function check(
  /** @type {ReturnType<typeof open>} */ core,
  /** @type {ReturnType<typeof typedArraySnow>} */ peer,
) {
  for (let done = 0; done < CHECKED_STEPS; done++) {
    peer.takeField();
    peer.step();
    step(core);
  }
  const [theirs, box] = [[...peer.motion, ...peer.plates], Number(core.get("box_size"))];
  let worst = 0;
  copies(core, ["x", "y", "z", "vx", "vy", "vz", "nx", "ny", "nz"]).forEach((ours, column) => {
    for (let i = 0; i < ours.length; i++) {
      const gap = Math.abs(ours[i] - theirs[column][i]);
      worst = Math.max(worst, column < 3 ? Math.min(gap, box - gap) : gap);
    }
  });
  const landed = peer.ground.reduce((sum, count) => sum + count) / core.measure(["landed"], 1e9)[0];
  if (!(worst < MOST_GAP && Math.abs(landed - 1) < 0.01)) throw new Error(`The peer has strayed by ${worst}`);
  return `agree within ${worst.toExponential(0)}`;
}

/** @param {string} preset @param {number} count */
function sideBySide(preset, count) {
  const core = open(snow(preset, count));
  const peer = typedArraySnow(core, SEED);
  const agreement = check(core, peer);
  const times = race(() => step(core), peer.step);
  return {
    ...times,
    notes: `${((1e6 * times.ours) / count).toFixed(1)} ns and ${bytesEach(count)}; ${agreement}`,
  };
}

/** @param {string} name @param {string} preset @param {number} count */
function row(name, preset, count) {
  return {
    name: `snow, ${count.toLocaleString("en")}, ${name}`,
    peer: "typed-array JS",
    run: () => sideBySide(preset, count),
  };
}

/** The smaller and larger storms show how the cost grows with the count. @type {import("../harness.js").Case[]} */
export const cases = [
  row("calm", "still-air", 1_000_000),
  row("vortices", "vortices", 100_000),
  row("vortices", "vortices", 1_000_000),
  row("vortices", "vortices", 2_000_000),
];

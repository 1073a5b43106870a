import { bytesEach, open, race, step } from "../harness.js";
import { typedArraySnow } from "../peers/snow.js";

const [SEED, COUNT] = [1, 1_000_000];

function calm() {
  const core = open(`scene=snow&preset=still-air&seed=${SEED}&count=${COUNT}`);
  const peer = typedArraySnow(core, SEED);
  return { ...race(() => step(core), peer.step), notes: bytesEach(COUNT) };
}

/** @type {import("../harness.js").Case[]} */
export const cases = [{ name: "snow, 1,000,000, calm", peer: "typed-array JS", target: 3, run: calm }];

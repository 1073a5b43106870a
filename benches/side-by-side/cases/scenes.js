// For each scene: the largest count that steps within a frame, and the wasm beside the native build.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { run } from "../../../scripts/shell.js";
import { targetFolder } from "../../../scripts/wasm.js";
import { median, open, step, time } from "../harness.js";
import { classic, counterflow, snow } from "../links.js";

const FRAME = 1000 / 60;
/** Steps before the clock starts, in which the compiler warms up and a crowd finds its routes. */
const WARM = 20;
const TIMED = 30;

/** @typedef {{ name: string, usual: number, link: (count: number) => string }} Scene @type {Scene[]} */
const SCENES = [
  { name: "flock, 2D", usual: 100_000, link: (count) => classic(count, 2) },
  { name: "flock, 3D", usual: 100_000, link: (count) => classic(count, 3) },
  {
    name: "crowd",
    usual: 20_000,
    link: counterflow,
  },
  { name: "snow, calm", usual: 1_000_000, link: (count) => snow("still-air", count) },
  { name: "snow, vortices", usual: 500_000, link: (count) => snow("vortices", count) },
];

/** The time of each step after the first few, and the hash at the end. @param {string} link */
function timeInWasm(link) {
  const core = open(link);
  const times = Array.from({ length: WARM + TIMED }, () => time(() => step(core))).slice(WARM);
  const hash = core.hash();
  core.free();
  return { times, hash };
}

/** Homes in on a frame's time, and gives a count that was measured to be within it. @param {Scene} scene */
function largestCount({ usual, link }) {
  const { controls } = open(link(usual)).describe();
  const most = controls.find(({ param }) => param.name === "count")?.param.max ?? usual;
  let [count, best] = [usual, { count: 0, taken: 0 }];
  for (let trial = 0; trial < 5 || best.taken < 0.9 * FRAME; trial++) {
    const taken = median(timeInWasm(link(count)).times);
    if (taken <= FRAME && count > best.count) best = { count, taken };
    if (best.count === most || trial === 10) break;
    count = Math.min(most, Number(((0.99 * count * FRAME) / taken).toPrecision(3)));
  }
  const limit = best.count === most ? ", which is the limit" : "";
  return { ours: best.taken, notes: `${best.count.toLocaleString("en")}${limit}` };
}

/** The command line's time for a step is the difference between a longer run and a shorter. @param {Scene} scene */
function besideNative({ usual, link }) {
  run("cargo", ["build", "--locked", "--release", "--quiet"]);
  const program = join(targetFolder(), "release", "flurry");
  let printed = "";
  const native = (/** @type {number} */ steps) =>
    time(() => {
      printed = execFileSync(program, ["run", link(usual), "--steps", `${steps}`, "--json"]).toString();
    });
  const rounds = [1, 2, 3].map(() => {
    const { times, hash } = timeInWasm(link(usual));
    const [short, long] = [native(WARM), native(WARM + TIMED)];
    if (JSON.parse(printed).hash !== hash) throw new Error("The two builds gave different runs.");
    return [times.reduce((sum, taken) => sum + taken) / TIMED, (long - short) / TIMED];
  });
  const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  return { ours, theirs, notes: "equal hashes" };
}

/** @type {import("../harness.js").Case[]} */
export const cases = [
  ...SCENES.map((scene) => ({
    name: `${scene.name}, most in 16.7 ms`,
    peer: "",
    run: () => largestCount(scene),
  })),
  ...SCENES.map((scene) => ({
    name: `${scene.name}, ${scene.usual.toLocaleString("en")}`,
    peer: "native Flurry",
    run: () => besideNative(scene),
  })),
];

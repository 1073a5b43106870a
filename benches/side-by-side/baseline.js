// This build beside another build of Flurry, in the checkout that FLURRY_BASELINE names.

import { loadBuild } from "./build.js";
import { answerAll, hasData, scenario, unbakedDungeon } from "./data.js";
import { flurry, median } from "./harness.js";
import { classic, counterflow, MURMURATION, SEED, snow } from "./links.js";

/** @typedef {import("./build.js").Build} Build */

const NO_LIMIT = Number.MAX_SAFE_INTEGER;
const WARM_TURNS = 3;
/** Turns go on for this many milliseconds of processor time, and are no fewer than `LEAST_TURNS`. */
const SPENT = 4000;
const LEAST_TURNS = 11;

/** In milliseconds. Unlike the clock's time, it leaves out what other programs take. @param {() => unknown} job */
function processorTime(job) {
  const before = process.cpuUsage();
  job();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The two do the same work in each turn, and swap places from one turn to the next. @param {(() => unknown)[]} jobs */
function takeTurns(jobs) {
  /** @type {number[][]} */
  const turns = [];
  for (let spent = 0; spent < SPENT || turns.length < WARM_TURNS + LEAST_TURNS; ) {
    const times = [0, 0];
    for (const side of turns.length % 2 === 0 ? [0, 1] : [1, 0]) times[side] = processorTime(jobs[side]);
    turns.push(times);
    spent += times[0] + times[1];
  }
  const timed = turns.slice(WARM_TURNS);
  const ratios = timed.map(([ours, theirs]) => theirs / ours).sort((a, b) => a - b);
  const [low, high] = [0.25, 0.75].map((share) => ratios[Math.floor(share * ratios.length)].toFixed(2));
  return {
    ours: median(timed.map(([ours]) => ours)),
    theirs: median(timed.map(([, theirs]) => theirs)),
    ratio: median(ratios),
    notes: `half of ${timed.length} turns within ${low} to ${high}`,
  };
}

/** @param {string} name @param {(builds: Build[]) => import("./harness.js").Result} run */
function row(name, run) {
  return {
    name,
    peer: "baseline",
    run: async () => run([flurry, await loadBuild(process.env.FLURRY_BASELINE ?? "")]),
  };
}

/** @typedef {InstanceType<Build["Playground"]>} Core @param {Core} core */
const step = (core) => () => core.advance(1, NO_LIMIT);
/** @param {Core} core */
const measure = (core) => () => core.measure(["polarity", "area"], NO_LIMIT);

/** @param {string} name @param {string} link @param {(core: Core) => () => unknown} job */
function scene(name, link, settle = 0, job = step) {
  return row(name, ([ours, theirs]) => {
    const old = new theirs.Playground(link);
    // The baseline's own link names its revision, so both do the same arithmetic.
    const cores = [new ours.Playground(old.link(false)), old];
    for (const core of cores) core.advance(settle, NO_LIMIT);
    const result = takeTurns(cores.map(job));
    if (cores[0].hash() !== cores[1].hash()) throw new Error("The two builds gave different runs.");
    return result;
  });
}

/** @param {string} name */
function paths(name) {
  return row(`paths, jump point search, ${name}`, (builds) => {
    const asked = scenario(name, 1);
    return takeTurns(builds.map((build) => () => answerAll(build.MapRouter, asked)));
  });
}

/** With no `rev`, each build bakes in its newest way. @param {number} spacing */
function bake(spacing, more = "") {
  return row(`bake, dungeon.obj, ${spacing} m${more.replace("&", ", ")}`, (builds) =>
    takeTurns(
      builds.map((build) => unbakedDungeon(build, spacing, more)).map((core) => () => core.bake(() => {})),
    ),
  );
}

/** @type {import("./harness.js").Case[]} */
export const cases = [
  scene("flock, 2D, 100,000", classic(100_000, 2)),
  scene("flock, 2D, 100,000, settled", classic(100_000, 2), 600),
  scene("flock, 3D, 100,000", classic(100_000, 3)),
  scene("flock metrics, 2D, 100,000", classic(100_000, 2), 10, measure),
  scene("flock metrics, 3D, 100,000", classic(100_000, 3), 10, measure),
  scene("flock, `murmuration`", MURMURATION, 300),
  scene("flock, seven-nearest", `scene=flock&preset=seven-nearest&seed=${SEED}`, 100),
  scene("flock, couzin, 1,000", `scene=flock&preset=couzin&seed=${SEED}&count=1000`, 300),
  scene("crowd, 5,000, setting off", counterflow(5000), 60),
  scene("crowd, 5,000, streams met", counterflow(5000), 1000),
  scene("snow, 1,000,000, calm", snow("still-air", 1_000_000)),
  scene("snow, 1,000,000, vortices", snow("vortices", 1_000_000)),
  ...(hasData ? [paths("den520d"), paths("Berlin_0_512"), bake(0.3), bake(0.15), bake(0.15, "&rev=1")] : []),
];

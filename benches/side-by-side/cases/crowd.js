import { copies, median, open, race, step, tenfold, time } from "../harness.js";
import { counterflow } from "../links.js";
import { recastCrowd } from "../peers/recast-crowd.js";

/** For 5,000 people, two rooms of 50 x 50 m and a corridor of 50 x 10 m. */
const FLOORS = [
  [2.5, 2.5, 52.5, 52.5],
  [52.5, 22.5, 102.5, 32.5],
  [102.5, 2.5, 152.5, 52.5],
];
/** By this step the two streams fill the corridor, and press at both its mouths. */
const MET = 1000;
const REPEATS = 3;

/** @param {number} count @param {number} steps */
function walked(count, steps, more = "") {
  const core = open(counterflow(count) + more);
  core.advance(steps, Number.MAX_SAFE_INTEGER);
  return core;
}

/** @param {number} steps */
async function againstRecast(steps) {
  const core = walked(5000, steps);
  const [x, z, role, state] = copies(core, ["x", "y", "role", "state"]);
  if (state.some((code) => code === 0 || code === 2)) throw new Error("not everyone is on the floor");
  const people = Array.from(x, (x, id) => ({ x, z: z[id], goal: role[id] & 1 ? 5 : 150 }));
  const peer = await recastCrowd(FLOORS, people);
  // Its queue of path requests empties before the clock starts.
  for (let warm = 0; warm < 60; warm++) peer.step();
  const times = race(() => step(core), peer.step);
  const speeds = [core.measure(["mean_speed"], 0)[0], peer.meanSpeed()].map((speed) => speed.toFixed(2));
  return { ...times, notes: `mean speeds ${speeds.join(" and ")} m/s` };
}

function scaling() {
  return tenfold(walked(50_000, 60), walked(5000, 60), "person");
}

/** All are one team, so all 5,000 learn of the door in one step. Each step counts with its least time in a few runs. */
function closingDoor() {
  const runs = Array.from({ length: REPEATS }, () => {
    const core = walked(5000, MET, "&members=1");
    const times = Array.from({ length: 200 }, (_, index) =>
      time(() => {
        if (index === 50) core.act("place 1 barrier 77.5 22 77.5 31 0 0");
        step(core);
      }),
    );
    if (copies(core, ["role"])[0].some((role) => !(role & 16)))
      throw new Error("not everyone knows of the door");
    return times;
  });
  const times = runs[0].map((_, index) => Math.min(...runs.map((run) => run[index])));
  const [worst, usual] = [Math.max(...times), median(times)];
  return {
    ours: worst,
    theirs: usual,
    notes: `the slowest step is ${(worst / usual).toFixed(2)} times the median`,
  };
}

/** @type {import("../harness.js").Case[]} */
export const cases = [
  { name: "crowd, 5,000, setting off", peer: "recast-navigation", run: () => againstRecast(60) },
  { name: "crowd, 5,000, streams met", peer: "recast-navigation", run: () => againstRecast(MET) },
  { name: "crowd, 50,000, for each 5,000", peer: "Flurry at 5,000", run: scaling },
  {
    name: "crowd, 5,000, slowest step as a door closes",
    peer: "the median step",
    run: closingDoor,
  },
];

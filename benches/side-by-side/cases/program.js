import { median, open, race, step, time } from "../harness.js";
import { classic, SEED } from "../links.js";
import { agentScriptFlock } from "../peers/agentscript.js";
import { allPairsFlock } from "../peers/boids.js";
import { typedArrayFlock } from "../peers/flock.js";
import { steer2d } from "../peers/flock-2d.js";

/** @typedef {import("../harness.js").Playground} Playground */

const COUNT = 100_000;

/** The run of a link, with its rules opened as a program. @param {string} link */
function asProgram(link) {
  const core = open(link);
  core.set("program", core.asProgram() ?? "");
  if (core.get("model") !== "program") throw new Error(`No program for ${link}`);
  return core;
}

/** In view, which the scene's own metric leaves to the program. @param {Playground} core @param {number} count */
function neighbours(core, count) {
  const ids = Array.from({ length: 100 }, (_, index) => Math.floor((index * count) / 100));
  const seen = ids.map((id) => core.programTrace(id, Number.MAX_SAFE_INTEGER)?.neighbours.length ?? 0);
  return seen.reduce((sum, own) => sum + own) / seen.length;
}

/** @param {string} link @param {string} builtIn */
function againstBuiltIn(link, builtIn = link) {
  const [program, peer] = [asProgram(link), open(builtIn)];
  const times = race(
    () => step(program),
    () => step(peer),
    7,
    3,
  );
  const each = Math.round((times.ours * 1e6) / COUNT);
  return { ...times, notes: `${each} ns a bird, or ${(times.ours / times.theirs).toFixed(1)} such steps` };
}

/** @param {number} count @param {(core: Playground) => { step: () => void, neighbours: number }} copy */
function againstJavaScript(count, copy) {
  const [program, peer] = [asProgram(classic(count, 2)), copy(open(classic(count, 2)))];
  const times = race(() => step(program), peer.step, 4, 3);
  const counts = [neighbours(program, count), peer.neighbours];
  if (Math.abs(counts[0] / counts[1] - 1) > 0.15)
    throw new Error(`The two did different work: ${counts} neighbours.`);
  return { ...times, notes: `neighbours ${counts[0].toFixed(1)}, of a sample, and ${counts[1].toFixed(1)}` };
}

/** AgentScript gets the size of patch that suits it best. @param {Playground} core */
function bestAgentScript(core) {
  const trials = [1.25, 2.5, 5].map((size) => {
    const patches = Math.floor(Number(core.get("width")) / size);
    const { step } = agentScriptFlock(core, patches);
    return { patches, taken: median([1, 2, 3].map(() => time(step))) };
  });
  return agentScriptFlock(
    core,
    trials.reduce((best, trial) => (trial.taken < best.taken ? trial : best)).patches,
  );
}

/** @type {import("../harness.js").Case[]} */
export const cases = [
  { name: "program, 2D, 100,000", peer: "the built-in step", run: () => againstBuiltIn(classic(COUNT, 2)) },
  { name: "program, 3D, 100,000", peer: "the built-in step", run: () => againstBuiltIn(classic(COUNT, 3)) },
  {
    name: "program, nearest(7), 3D, 100,000",
    peer: "the built-in 2D step",
    run: () => againstBuiltIn(`${classic(COUNT, 3, 360)}&neighbourhood=nearest`, classic(COUNT, 2)),
  },
  {
    name: "program, 2D, 100,000",
    peer: "typed-array JS",
    run: () => againstJavaScript(COUNT, (core) => typedArrayFlock(core, SEED, steer2d)),
  },
  { name: "program, 2D, 10,000", peer: "AgentScript", run: () => againstJavaScript(10_000, bestAgentScript) },
  { name: "program, 2D, 1,000", peer: "all pairs in JS", run: () => againstJavaScript(1000, allPairsFlock) },
  {
    name: "program, 2D, 10,000",
    peer: "all pairs in JS",
    run: () => againstJavaScript(10_000, allPairsFlock),
  },
];

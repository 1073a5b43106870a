// What the cases share: the shipped wasm, and a fair stopwatch.

import { root } from "../../scripts/shell.js";
import { loadBuild } from "./build.js";

/**
 * @typedef {{ ours: number, theirs?: number, ratio?: number, notes: string }} Result A case with no peer has only `ours`.
 * @typedef {import("../../www/pkg/flurry.js").Playground} Playground
 * @typedef {object} Case
 * @property {string} name
 * @property {string} peer
 * @property {() => Result | Promise<Result>} run
 */

export const flurry = await loadBuild(root);
const { memory } = flurry;
const emptyBytes = memory.buffer.byteLength;

/** @param {string} link */
export function open(link) {
  const core = new flurry.Playground(link);
  const notices = core.takeNotices();
  if (notices.length > 0) throw new Error(JSON.stringify(notices));
  return core;
}

/** @param {Playground} core */
export function step(core) {
  core.advance(1, Number.MAX_SAFE_INTEGER);
}

/** Copies of a scene's arrays, for a peer to start from. @param {Playground} core @param {import("../../www/pkg/flurry.js").ViewName[]} names */
export function copies(core, names) {
  return names.map((name) => Float32Array.from(core.view(name) ?? []));
}

/** All the memory that the wasm has taken so far, for each agent. @param {number} count */
export function bytesEach(count) {
  return `${Math.round((memory.buffer.byteLength - emptyBytes) / count)} B each`;
}

/** @param {number[]} numbers */
export function median(numbers) {
  return [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
}

/** @param {() => void} job */
export function time(job) {
  const began = performance.now();
  job();
  return performance.now() - began;
}

/**
 * Median times of two jobs. They take turns in short bursts, so that both meet the same states of
 * the scene and of the machine, and the first burst only warms the compiler up.
 * @param {() => void} ours @param {() => void} theirs
 */
export function race(ours, theirs, bursts = 8, length = 5) {
  /** @type {number[][]} */
  const times = [[], []];
  for (let burst = 0; burst <= bursts; burst++) {
    [ours, theirs].forEach((job, side) => {
      const taken = Array.from({ length }, () => time(job));
      if (burst > 0) times[side].push(...taken);
    });
  }
  return { ours: median(times[0]), theirs: median(times[1]) };
}

/**
 * The step of a run with ten times the agents, for each tenth, beside the smaller run's.
 * @param {Playground} large @param {Playground} small @param {string} agent
 * @param {number} [bursts] @param {number} [length] As in `race`.
 */
export function tenfold(large, small, agent, bursts, length) {
  const { ours, theirs } = race(
    () => step(large),
    () => step(small),
    bursts,
    length,
  );
  return {
    ours: ours / 10,
    theirs,
    notes: `${(ours / 10 / theirs).toFixed(2)} times the cost for each ${agent}`,
  };
}

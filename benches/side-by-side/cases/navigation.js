import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/shell.js";
import { Playground } from "../../../www/pkg/flurry.js";
import { median, race, time } from "../harness.js";
import { packageAStar } from "../peers/pathfinding.js";
import { recastBakes } from "../peers/recast.js";

const DATA = process.env.FLURRY_DATA ?? join(root, "..", "shared", "data");
/** Each with the stride through its queries. The peer would take five minutes over all of the maze's. */
const MAPS = {
  arena: 1,
  den520d: 1,
  AR0011SR: 1,
  Berlin_0_512: 1,
  "warehouse-10-20-10-2-1": 1,
  "maze512-32-0": 40,
};
/** Each side repeats for at least this many milliseconds, which warms the compiler up on a small map. */
const LEAST = 1000;

/**
 * Flurry's time includes reading the map and making its jump table; the peer's is searching alone.
 * @param {string} name @param {number} stride
 */
async function queries(name, stride) {
  const { MapRouter } = await wholeCore();
  const bytes = readFileSync(join(DATA, "movingai", `${name}.map`));
  const picked = readFileSync(join(DATA, "movingai", `${name}.map.scen`), "utf8")
    .trim()
    .split(/\s*\n\s*/)
    .slice(1)
    .filter((_, index) => index % stride === 0)
    .map((line) => line.split(/\s+/).slice(-5).map(Number));
  const peer = packageAStar(bytes.toString().trim().split(/\r?\n/).slice(4));
  /** @param {number} length @param {number[]} query */
  const check = (length, query) => {
    if (!(Math.abs(length - query[4]) < 0.01)) throw new Error(`${name}: ${length} for ${query}`);
  };
  const byFlurry = () =>
    time(() => {
      const router = new MapRouter(name, bytes);
      for (const query of picked) check(router.find(query[0], query[1], query[2], query[3])[0], query);
      router.free();
    });
  const byPeer = () =>
    picked.reduce((sum, query) => {
      peer.reset();
      return sum + time(() => check(peer.length(peer.find(query)), query));
    }, 0);
  const [ours, theirs] = [byFlurry, byPeer].map((side) => {
    const times = [];
    for (const began = performance.now(); performance.now() < began + LEAST; ) times.push(side());
    return median(times);
  });
  return { ours, theirs, notes: `${stride === 1 ? "all " : ""}${picked.length} queries` };
}

/** A second instance, of the core that has the file readers, as in the page's worker. */
async function wholeCore() {
  const pkg = new URL("../../../www/pkg/", import.meta.url);
  /** @type {typeof import("../../../www/pkg/flurry.js")} */
  const whole = await import(`${pkg}flurry.js?whole`);
  whole.initSync({ module: readFileSync(new URL("flurry.wasm", pkg)) });
  return whole;
}

/** @param {number} spacing @param {"navMesh" | "cells"} stage */
async function bake(spacing, stage) {
  const core = new Playground(`scene=crowd&plan=map&spacing=${spacing}`, true);
  core.openAsset(
    (await wholeCore()).readFiles(["dungeon.obj"], [readFileSync(join(DATA, "meshes", "dungeon.obj"))]),
  );
  const peer = await recastBakes(Float32Array.from(core.view("triangles") ?? []), (name) =>
    Number(core.get(name)),
  );
  const times = race(() => core.bake(() => {}), peer[stage], 5, 3);
  const words = core.bake(() => {});
  if (typeof words === "string") throw new Error(words);
  core.deliver(core.describe().terrain?.waitsFor ?? "", words, "");
  return { ...times, notes: `${core.describe().terrain?.nodes} nodes; Recast has ${peer.cells()} cells` };
}

/** @type {import("../harness.js").Case[]} */
const all = [
  ...Object.entries(MAPS).map(([name, stride]) => ({
    name: `paths, ${name}`,
    peer: "pathfinding A*",
    target: 20,
    run: () => queries(name, stride),
  })),
  ...[0.3, 0.15].flatMap((spacing) => [
    {
      name: `bake, dungeon.obj, ${spacing} m`,
      peer: "recast-navigation",
      target: 1,
      run: () => bake(spacing, "navMesh"),
    },
    {
      name: `bake, dungeon.obj, ${spacing} m`,
      peer: "Recast's voxel stages alone",
      run: () => bake(spacing, "cells"),
    },
  ]),
];

export const cases = existsSync(DATA) ? all : [];
if (cases.length === 0 && !process.argv.includes("--one"))
  console.error("skipped: the navigation cases need the folder that FLURRY_DATA names");

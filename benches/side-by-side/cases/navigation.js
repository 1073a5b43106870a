import { answerAll, checkLength, hasData, scenario, unbakedDungeon } from "../data.js";
import { flurry, median, race, time } from "../harness.js";
import { packageFinder } from "../peers/pathfinding.js";
import { recastBakes } from "../peers/recast.js";

/** Each with the stride through its queries, which keeps the peer's A* to a few seconds. */
const MAPS = {
  arena: 1,
  den520d: 1,
  AR0011SR: 4,
  Berlin_0_512: 10,
  "warehouse-10-20-10-2-1": 1,
  "maze512-32-0": 100,
};
const METHODS = /** @type {const} */ ([
  { method: "jump point search", Router: flurry.MapRouter, finder: "JumpPointFinder" },
  { method: "A*", Router: flurry.MapAStar, finder: "AStarFinder" },
]);
/** Each side repeats for at least this many milliseconds, which warms the compiler up on a small map. */
const LEAST = 1000;

/**
 * Flurry's time includes reading the map and making its tables; the peer's is searching alone.
 * @param {string} name @param {number} stride @param {(typeof METHODS)[number]} method
 */
function paths(name, stride, { Router, finder }) {
  const asked = scenario(name, stride);
  const peer = packageFinder(finder, asked.bytes.toString().trim().split(/\r?\n/).slice(4));
  const byFlurry = () => time(() => answerAll(Router, asked));
  const byPeer = () =>
    asked.queries.reduce((sum, query) => {
      peer.reset();
      return sum + time(() => checkLength(peer.length(peer.find(query)), query));
    }, 0);
  const [ours, theirs] = [byFlurry, byPeer].map((side) => {
    const times = [];
    for (const began = performance.now(); performance.now() < began + LEAST; ) times.push(side());
    return median(times);
  });
  return { ours, theirs, notes: `${stride === 1 ? "all " : ""}${asked.queries.length} queries` };
}

/** @param {number} spacing @param {"navMesh" | "cells"} stage */
async function bake(spacing, stage) {
  const core = unbakedDungeon(flurry, spacing);
  const peer = await recastBakes(Float32Array.from(core.view("triangles") ?? []), (name) =>
    Number(core.get(name)),
  );
  const times = race(() => core.bake(() => {}), peer[stage], 5, 3);
  core.deliver(
    core.describe().terrain?.waitsFor ?? "",
    core.bake(() => {}),
  );
  const nodes = core.describe().terrain?.nodes;
  if (!nodes) throw new Error("The bake gave no graph.");
  return { ...times, notes: `${nodes} nodes; Recast has ${peer.cells()} cells` };
}

/** @type {import("../harness.js").Case[]} */
const all = [
  ...METHODS.flatMap((method) =>
    Object.entries(MAPS).map(([name, stride]) => ({
      name: `paths, ${method.method}, ${name}`,
      peer: `pathfinding's ${method.finder}`,
      run: () => paths(name, stride, method),
    })),
  ),
  ...[0.3, 0.15].flatMap((spacing) => [
    {
      name: `bake, dungeon.obj, ${spacing} m`,
      peer: "recast-navigation",
      run: () => bake(spacing, "navMesh"),
    },
    {
      name: `bake, dungeon.obj, ${spacing} m`,
      peer: "Recast's voxel stages alone",
      run: () => bake(spacing, "cells"),
    },
  ]),
];

export const cases = hasData ? all : [];

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/shell.js";
import { Playground } from "../../../www/pkg/flurry.js";
import { median, race, time } from "../harness.js";
import { packageAStar } from "../peers/pathfinding.js";
import { recastBakes } from "../peers/recast.js";

const DATA = process.env.FLURRY_DATA ?? join(root, "..", "shared", "data");
const MAPS = ["arena", "den520d", "AR0011SR", "maze512-32-0", "Berlin_0_512", "warehouse-10-20-10-2-1"];
/** Queries taken from each map, spread evenly from its shortest to its longest. */
const QUERIES = 50;
const ROUNDS = 3;

/** Flurry's time includes reading each map and making its jump table; the peer's is searching alone. */
async function queries() {
  const { MapRouter } = await wholeCore();
  const totals = MAPS.map((name) => {
    const bytes = readFileSync(join(DATA, "movingai", `${name}.map`));
    const lines = readFileSync(join(DATA, "movingai", `${name}.map.scen`), "utf8")
      .trim()
      .split(/\s*\n\s*/)
      .slice(1);
    const picked = Array.from({ length: QUERIES }, (_, i) =>
      lines[Math.floor((i * lines.length) / QUERIES)].split(/\s+/).slice(-5).map(Number),
    );
    const peer = packageAStar(bytes.toString().trim().split(/\r?\n/).slice(4));
    /** @param {number} length @param {number[]} query */
    const check = (length, query) => {
      if (!(Math.abs(length - query[4]) < 0.01)) throw new Error(`${name}: ${length} for ${query}`);
    };
    const ours = () =>
      time(() => {
        const router = new MapRouter(name, bytes);
        for (const query of picked) check(router.find(query[0], query[1], query[2], query[3])[0], query);
        router.free();
      });
    const theirs = () =>
      picked.reduce((sum, query) => {
        peer.reset();
        return sum + time(() => check(peer.length(peer.find(query)), query));
      }, 0);
    return [ours, theirs].map((side) => median(Array.from({ length: ROUNDS }, side)));
  });
  const [ours, theirs] = [0, 1].map((side) => totals.reduce((sum, pair) => sum + pair[side], 0));
  const ratios = totals.map(
    ([ours, theirs], index) => `${MAPS[index].slice(0, 9)} ${Math.round(theirs / ours)}`,
  );
  return { ours, theirs, notes: `ratios: ${ratios.join(", ")}` };
}

/** A second instance, of the core that has the file readers, as in the page's worker. */
async function wholeCore() {
  const pkg = new URL("../../../www/pkg/", import.meta.url);
  /** @type {typeof import("../../../www/pkg/flurry.js")} */
  const whole = await import(`${pkg}flurry.js?whole`);
  whole.initSync({ module: readFileSync(new URL("flurry-whole.wasm", pkg)) });
  return whole;
}

/** @param {number} spacing @param {"navMesh" | "cells"} stage */
async function bake(spacing, stage) {
  const core = new Playground(`scene=crowd&plan=map&spacing=${spacing}`, true);
  core.openParcel(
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
  {
    name: `paths, ${QUERIES * MAPS.length} Moving AI queries`,
    peer: "pathfinding A*",
    target: 5,
    run: queries,
  },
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

// The public maps and meshes that the navigation cases run on.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";

/** @typedef {import("./build.js").Build} Build */

const DATA = process.env.FLURRY_DATA ?? join(root, "..", "shared", "data");
export const hasData = existsSync(DATA);

/**
 * A Moving AI map, and every `stride`th of its queries: two cells, then the optimal length.
 * @param {string} name @param {number} stride
 */
export function scenario(name, stride) {
  const path = join(DATA, "movingai", `${name}.map`);
  const lines = readFileSync(`${path}.scen`, "utf8").trim().split("\n").slice(1);
  const queries = lines.map((line) => line.trim().split(/\s+/).slice(-5).map(Number));
  return { name, bytes: readFileSync(path), queries: queries.filter((_, index) => index % stride === 0) };
}

/** @param {number} length @param {number[]} query */
export function checkLength(length, query) {
  if (!(Math.abs(length - query[4]) < 0.01)) throw new Error(`A length of ${length} for the query ${query}`);
}

/**
 * Reads the map, makes its tables and answers each query.
 * @param {Build["MapRouter"] | Build["MapAStar"]} Router @param {ReturnType<typeof scenario>} scenario
 */
export function answerAll(Router, { name, bytes, queries }) {
  const router = new Router(name, bytes);
  for (const query of queries) checkLength(router.find(query[0], query[1], query[2], query[3])[0], query);
  router.free();
}

/** A run that is waiting for the dungeon to be baked. @param {Build} build @param {number} spacing */
export function unbakedDungeon({ Playground, readFiles }, spacing, more = "") {
  const core = new Playground(`scene=crowd&plan=map&spacing=${spacing}${more}`, true);
  const asset = readFiles(["dungeon.obj"], [readFileSync(join(DATA, "meshes", "dungeon.obj"))]);
  // Release 1 has another name for it.
  (core.openAsset ?? Reflect.get(core, "openParcel")).call(core, asset);
  return core;
}

// Loads the wasm of a built checkout: this one, or another to compare it with.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** @typedef {typeof import("../../www/pkg/flurry.js") & { memory: WebAssembly.Memory }} Build */

let loaded = 0;

/** Each call gives an instance of its own. @param {string} checkout @returns {Promise<Build>} */
export async function loadBuild(checkout) {
  const pkg = resolve(checkout, "www/pkg");
  const cores = readdirSync(pkg).flatMap((name) => (name.endsWith(".wasm") ? [resolve(pkg, name)] : []));
  // Release 1 has several cores, of which the largest is whole.
  const [whole] = cores.sort((a, b) => statSync(b).size - statSync(a).size);
  const bindings = await import(`${pathToFileURL(resolve(pkg, "flurry.js"))}?${loaded++}`);
  const { memory } = bindings.initSync({ module: readFileSync(whole) });
  return { ...bindings, memory };
}

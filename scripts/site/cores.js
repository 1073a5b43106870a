// A Vite plugin that lets the page start on a lean core and change to the whole one.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { normalizePath } from "vite";
import { root } from "../shell.js";

const LIST = "virtual:lean-cores";
const PACKAGE = join(root, "www/pkg");

// A lean core is the whole one less some functions, so both lay out their memory and tables alike. This
// goes into wasm-bindgen's glue, whose variables it sets.
const MOVE_INTO = `
export function moveInto(module) {
  const instance = new WebAssembly.Instance(module, __wbg_get_imports());
  const { memory, __wbindgen_externrefs: objects } = instance.exports;
  memory.grow((wasm.memory.buffer.byteLength - memory.buffer.byteLength) / 65536);
  new Uint8Array(memory.buffer).set(new Uint8Array(wasm.memory.buffer));
  objects.grow(wasm.__wbindgen_externrefs.length - objects.length);
  for (let index = 0; index < objects.length; index++) objects.set(index, wasm.__wbindgen_externrefs.get(index));
  // This empties every view of the old memory, so that they are taken afresh.
  wasm.memory.grow(0);
  [wasmModule, wasmInstance, wasm] = [module, instance, instance.exports];
}`;

/** Those that scripts/lean.js made from the present whole core, as scene and path. */
function leanCores() {
  const changed = (/** @type {string} */ name) => statSync(join(PACKAGE, name)).mtimeMs;
  return readdirSync(PACKAGE).flatMap((name) => {
    const scene = /^flurry-only-(\w+)\.wasm$/.exec(name)?.[1];
    const isFresh = scene && changed(name) >= changed("flurry-whole.wasm");
    return isFresh ? [[scene, normalizePath(join(PACKAGE, name))]] : [];
  });
}

/** @param {boolean} offersLean @returns {import("vite").Plugin} */
export function cores(offersLean) {
  return {
    name: "flurry:cores",
    resolveId: (id) => (id === LIST ? `\0${LIST}` : undefined),
    load(id) {
      if (id !== `\0${LIST}`) return undefined;
      const lean = offersLean ? leanCores() : [];
      const imports = lean.map(([scene, path]) => `import ${scene} from ${JSON.stringify(`${path}?url`)};`);
      return `${imports.join("")} export default { ${lean.map(([scene]) => scene)} };`;
    },
    transform(code, id) {
      if (!/\/pkg\/flurry\.js(\?|$)/.test(id)) return undefined;
      if (!code.includes("new WebAssembly.Instance(wasmModule"))
        this.error("wasm-bindgen's glue has changed.");
      return { code: code + MOVE_INTO, map: null };
    },
  };
}

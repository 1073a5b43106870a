// `node scripts/lean.js NAMED WHOLE`: from a core that has its functions' names, writes the whole core without
// them, and beside it a lean one for each scene.
// A lean core is the page's first download. It lacks the other scenes, and what only workers use.

import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import binaryen from "binaryen";

const SCENES = ["flock", "crowd", "snow"];
/** Exports that no first view calls, and those that only the crowd's does. */
const LATER = /^(readFiles|maprouter_|lab|__wbg_lab|playground_(openAsset|runFile))/;
const CROWD_ONLY = /^(retrace_|playground_(bake|deliver|graphXml|node|pick|search|rewindSearch))/;
/** Crates and modules that only those exports lead to, although the table lists some of their functions. */
const LATER_CODE = /flurry(::|\.\.|\d)lab|^(png|serde_json)::/;
/** The compiler merges equal functions, so a short one may serve a scene other than the one that it names. */
const SHORTEST_CUT = 40;

const [from, wholePath] = process.argv.slice(2);
const bytes = readFileSync(from);

/** @param {binaryen.Module} core @param {string} name */
function textOf(core, name) {
  return binaryen.emitText(binaryen.getFunctionInfo(core.getFunction(name)).body);
}

/** The functions that a scene is entered by (its `create`, and its methods of `Scene`), and those of later code.
 * @param {binaryen.Module} core @param {string[]} table @param {string} scene */
function entrances(core, table, scene) {
  const own = new RegExp(`flurry(::|\\.\\.|\\d)${scene}`);
  return table.filter((name) => {
    const isMethod = LATER_CODE.test(name) || (own.test(name) && /scene(::|\.\.)Scene/.test(name));
    if (!isMethod && !name.includes("call_once")) return false;
    const text = textOf(core, name);
    return (isMethod && text.split("\n").length > SHORTEST_CUT) || own.test(text);
  });
}

for (const scene of [undefined, ...SCENES]) {
  const core = binaryen.readBinary(bytes);
  if (scene) {
    const segment = binaryen.getElementSegmentInfo(core.getElementSegmentByIndex(0));
    const cut = SCENES.filter((other) => other !== scene).flatMap((other) =>
      entrances(core, segment.data, other),
    );
    // Only their places in the table go. A function that is also called directly stays.
    core.addFunction("absent", binaryen.none, binaryen.none, [], core.unreachable());
    core.removeElementSegment(segment.name);
    const table = segment.data.map((name) => (cut.includes(name) ? "absent" : name));
    core.addActiveElementSegment(segment.table, segment.name, table, segment.offset);
    const exports = Array.from({ length: core.getNumExports() }, (_, index) => core.getExportByIndex(index));
    for (const { name } of exports.map(binaryen.getExportInfo)) {
      if (LATER.test(name) || (scene !== "crowd" && CROWD_ONLY.test(name))) core.removeExport(name);
    }
    core.runPasses(["remove-unused-module-elements"]);
  }
  writeFileSync(scene ? join(dirname(wholePath), `flurry-only-${scene}.wasm`) : wholePath, core.emitBinary());
  core.dispose();
}

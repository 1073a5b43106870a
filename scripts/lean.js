// `node scripts/lean.js FROM TO`: the core for the first download, without the code that reads files.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

const [from, to] = process.argv.slice(2);
const core = binaryen.readBinary(readFileSync(from));
for (const name of ["readFiles", "maprouter_new", "maprouter_find"]) core.removeExport(name);
core.runPasses(["remove-unused-module-elements"]);
writeFileSync(to, core.emitBinary());

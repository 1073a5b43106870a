// `npm run bench`: the shipped wasm beside its peers. Words after `--` choose cases by name.

import { setUp } from "./setup.js";
import { run } from "./shell.js";
import { buildWasm } from "./wasm.js";

setUp();
buildWasm();
run(process.execPath, ["benches/side-by-side/run.js", ...process.argv.slice(2)]);

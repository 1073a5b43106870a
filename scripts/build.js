// `npm run build`: writes the static site to dist/.

import { setUp } from "./setup.js";
import { runTool } from "./shell.js";
import { buildWasm } from "./wasm.js";

setUp();
buildWasm();
runTool("vite", ["build", "--logLevel", "warn"]);
runTool("vite", ["build", "--logLevel", "warn", "--mode", "single"]);
console.log("Built the site in dist/, and all of it as one file in dist/flurry.html");

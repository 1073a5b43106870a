// `npm run build`: writes the static site to dist/.

import { setUp } from "./setup.js";
import { runTool } from "./shell.js";
import { buildWasm } from "./wasm.js";

setUp();
buildWasm();
runTool("vite", ["build", "--logLevel", "warn"]);
console.log("Built the site in dist/");

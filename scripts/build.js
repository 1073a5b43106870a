// `npm run build`: writes the static site to dist/. With `-- --quick` the core is built for development.

import { setUp } from "./setup.js";
import { runTool } from "./shell.js";
import { buildWasm } from "./wasm.js";

setUp();
buildWasm(process.argv.includes("--quick"));
runTool("vite", ["build", "--logLevel", "warn"]);
runTool("vite", ["build", "--logLevel", "warn", "--mode", "single"]);
console.log("Built the site in dist/, and all of it as one file in dist/flurry.html");

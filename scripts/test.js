// `npm test`: every check.

import { findChromium } from "./browsers.js";
import { WASM_TARGET } from "./setup.js";
import { run, runTool } from "./shell.js";

await import("./build.js");

run("cargo", ["fmt", "--all", "--check"]);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["clippy", "--locked", "--lib", "--target", WASM_TARGET, "--", "-D", "warnings"]);
runTool("biome", ["ci", "--error-on-warnings"]);
runTool("tsc", ["--strict", "--noEmit"]);
run("cargo", ["test", "--locked"]);

if (!findChromium()) runTool("playwright", ["install", "chromium"]);
runTool("playwright", ["test"]);

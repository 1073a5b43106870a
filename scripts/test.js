// `npm test`: every check.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { findChromium } from "./browsers.js";
import { setUp } from "./setup.js";
import { root, run, runTool } from "./shell.js";

setUp();

// Much of each build uses one core, so the two go side by side.
const rust = spawn(process.execPath, ["scripts/test-rust.js"], { cwd: root, stdio: "inherit" });
process.on("exit", () => rust.kill());
await import("./build.js");
run(process.execPath, ["scripts/structure.js"]);
runTool("biome", ["ci", "--error-on-warnings"]);
runTool("tsc", ["--strict", "--noEmit"]);
const [status] = await once(rust, "exit");
if (status !== 0) process.exit(1);

if (!findChromium()) runTool("playwright", ["install", "chromium"]);
runTool("playwright", ["test"]);

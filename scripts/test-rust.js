// The Rust half of `npm test`.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.js";
import { root, run } from "./shell.js";

run("cargo", ["fmt", "--all", "--check"]);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["clippy", "--locked", "--lib", "--target", WASM_TARGET, "--", "-D", "warnings"]);
// The only ignored tests are those that need the public data.
const hasData = process.env.FLURRY_DATA || existsSync(join(root, "..", "shared", "data"));
run("cargo", ["test", "--locked", "--", ...(hasData ? ["--include-ignored"] : [])]);

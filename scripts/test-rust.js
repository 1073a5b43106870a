// The Rust half of `npm test`.

import { WASM_TARGET } from "./setup.js";
import { run } from "./shell.js";

run("cargo", ["fmt", "--all", "--check"]);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["clippy", "--locked", "--lib", "--target", WASM_TARGET, "--", "-D", "warnings"]);
run("cargo", ["test", "--locked"]);

// Builds the core into www/pkg. The page, the tests and the benchmarks all use this one build.

import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.js";
import { output, root, run, runTool } from "./shell.js";

/** The core with everything in it. The page starts on a lean one, which scripts/lean.js cuts from it. */
const WHOLE = "www/pkg/flurry-whole.wasm";

/** Where cargo puts what it builds. */
export function targetFolder() {
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version", "1"]);
  return /** @type {string} */ (JSON.parse(metadata ?? "{}").target_directory);
}

export function buildWasm() {
  // RUSTFLAGS would replace the flags in .cargo/config.toml, and silently turn SIMD off.
  const flags = process.env.RUSTFLAGS;
  delete process.env.RUSTFLAGS;
  run("cargo", [
    "rustc",
    "--locked",
    "--release",
    "--lib",
    "--crate-type",
    "cdylib",
    "--target",
    WASM_TARGET,
  ]);
  if (flags !== undefined) process.env.RUSTFLAGS = flags;

  const built = join(targetFolder(), WASM_TARGET, "release", "flurry.wasm");
  const [bound, shipped] = ["www/pkg/flurry_bg.wasm", "www/pkg/flurry-only-snow.wasm"];
  if (
    existsSync(join(root, WHOLE)) &&
    existsSync(join(root, shipped)) &&
    statSync(join(root, shipped)).mtimeMs > statSync(built).mtimeMs
  )
    return;
  run("cargo", [
    "run",
    "--locked",
    "--profile",
    "tool",
    "--package",
    "flurry-bindgen",
    "--example",
    "bindgen",
    "--",
    built,
    "www/pkg",
  ]);
  runTool("wasm-opt", [bound, "-O3", "--debuginfo", "-o", bound]);
  run(process.execPath, ["scripts/lean.js", bound, WHOLE]);
  rmSync(join(root, bound));
}

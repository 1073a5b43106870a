// Builds the core into www/pkg. The page, the tests and the benchmarks all use this one build.

import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.js";
import { output, root, run, runTool } from "./shell.js";

export const CORE = join(root, "www/pkg/flurry.wasm");
const BOUND = join(root, "www/pkg/flurry_bg.wasm");
/** Names the build that the core was made from. */
const STAMP = join(root, "www/pkg/stamp");

/** Where cargo puts what it builds. */
export function targetFolder() {
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version", "1"]);
  return /** @type {string} */ (JSON.parse(metadata ?? "{}").target_directory);
}

/** A quick build gives the same bits in a fraction of the time, and is larger and slower. */
export function buildWasm(isQuick = false) {
  const profile = isQuick ? "quick" : "release";
  // RUSTFLAGS would replace the flags in .cargo/config.toml, and silently turn SIMD off.
  const flags = process.env.RUSTFLAGS;
  delete process.env.RUSTFLAGS;
  run(
    "cargo",
    `rustc --locked --profile ${profile} --lib --crate-type cdylib --target ${WASM_TARGET}`.split(" "),
  );
  if (flags !== undefined) process.env.RUSTFLAGS = flags;

  const built = join(targetFolder(), WASM_TARGET, profile, "flurry.wasm");
  const stamp = `${profile} ${statSync(built).mtimeMs}`;
  if (existsSync(CORE) && existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp) return;
  const bindgen = "run --locked --profile tool --package flurry-bindgen --example bindgen --";
  run("cargo", [...bindgen.split(" "), built, "www/pkg"]);
  // In order of name, the copies of a generic function lie near enough for gzip to find what they share.
  if (!isQuick) runTool("wasm-opt", [BOUND, "--reorder-functions-by-name", "-O3", "-o", BOUND]);
  renameSync(BOUND, CORE);
  run(process.execPath, ["scripts/names.js"]);
  writeFileSync(STAMP, stamp);
}

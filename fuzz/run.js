// `node fuzz/run.js [SECONDS] [TARGET...]`: seeds each target, and fuzzes it for that long. Needs cargo-fuzz.

import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, root } from "../scripts/shell.js";
import { seeds } from "./seeds.js";

const [seconds = "600", ...chosen] = process.argv.slice(2);
const targets = chosen.length > 0 ? chosen : Object.keys(seeds);
if (!/^\d+$/.test(seconds) || !targets.every((target) => target in seeds)) {
  fail(`Give a number of seconds, and then any of: ${Object.keys(seeds).join(" ")}`);
}

// `cargo install --git` refuses a repository in which two packages have programs, so this one is not committed.
const programs = Object.keys(seeds).map((name) => `{ name = "${name}", path = "targets/${name}.rs" }`);
const manifest = `bin = [${programs.join(", ")}]
[workspace]
[package]
name = "flurry-fuzz"
edition = "2024"
metadata.cargo-fuzz = true
[dependencies]
data-encoding = "2"
flurry.path = ".."
libfuzzer-sys = "0.4"
miniz_oxide = "0.8"
`;
writeFileSync(join(root, "fuzz", "Cargo.toml"), manifest);
copyFileSync(join(root, "Cargo.lock"), join(root, "fuzz", "Cargo.lock"));

const failed = targets.filter((target) => {
  const corpus = join(root, "fuzz", "corpus", target);
  mkdirSync(corpus, { recursive: true });
  for (const [index, seed] of seeds[target].entries()) writeFileSync(join(corpus, `seed-${index}`), seed);
  const limits = [`-max_total_time=${seconds}`, "-timeout=120", "-rss_limit_mb=2048", "-print_final_stats=1"];
  // With no sanitiser it builds on stable Rust. The readers have no unsafe code for one to check.
  return !attempt("cargo", ["fuzz", "run", "-s", "none", "--codegen-units", "16", target, "--", ...limits]);
});
if (failed.length > 0) fail(`These failed: ${failed.join(" ")}. Any input that did it is in fuzz/artifacts.`);

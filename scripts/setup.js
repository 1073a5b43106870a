// Installs what is missing: the npm packages, and a Rust that can build for WebAssembly.

import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { attempt, fail, output, root, run, which } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const OLDEST_RUST_MINOR = 95;
const CONDA_RUST = "1.96.0";

function installPackages() {
  const installed = join(root, "node_modules", ".package-lock.json");
  const wanted = statSync(join(root, "package-lock.json")).mtimeMs;
  if (!existsSync(installed) || statSync(installed).mtimeMs + 1000 < wanted) {
    run("npm", ["ci", "--include=dev"]);
  }
}

function rustIsReady() {
  const minor = Number(output("rustc", ["--version"])?.split(".")[1]);
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return minor >= OLDEST_RUST_MINOR && libraries !== undefined && existsSync(libraries);
}

/** Puts the Rust in this folder first on PATH, if there is one. @param {string} prefix */
function useRustIn(prefix) {
  const bin = [join(prefix, "bin"), join(prefix, "Library", "bin")].find((path) => existsSync(path));
  if (bin) process.env.PATH = bin + delimiter + process.env.PATH;
  return bin !== undefined && rustIsReady();
}

function installRust() {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const prefix = join(cache, "flurry", `rust-${CONDA_RUST}`);
  if (rustIsReady() || useRustIn(prefix)) return;

  console.log("Flurry needs Rust's WebAssembly target. Installing it...");
  if (which(["rustup"]) && attempt("rustup", ["target", "add", WASM_TARGET]) && rustIsReady()) return;

  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
  const create = ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages];
  if (which(["micromamba"]) && attempt("micromamba", create) && useRustIn(prefix)) return;

  fail(
    `Flurry needs Rust 1.${OLDEST_RUST_MINOR} or later with the ${WASM_TARGET} target.\n` +
      "Install rustup from https://rustup.rs (or run `rustup update`), then try again.",
  );
}

/** Vite needs `require` to load modules, which Node.js 21 and the first 22s cannot. @param {string} version */
export function isNodeSupported(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major === 20 ? minor >= 19 : major * 100 + minor >= 2212;
}

export function setUp() {
  if (!isNodeSupported(process.versions.node))
    fail(`Flurry needs Node.js 20.19 or a later 20, or else 22.12 or later. This is ${process.version}.`);
  installPackages();
  installRust();
}

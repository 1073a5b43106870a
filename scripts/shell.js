// Running other programs from the project's root.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(`\n${message}\n`);
  process.exit(1);
}

/**
 * @param {string} command @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} options
 */
function spawn(command, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && command === "npm";
  return spawnSync(command, args, { cwd: root, shell, ...options });
}

/** Runs a command with its output shown, and says whether it succeeded.
 * @param {string} command @param {string[]} args */
export function attempt(command, args) {
  return spawn(command, args, { stdio: "inherit" }).status === 0;
}

/** Runs a command, and stops the script if it fails.
 * @param {string} command @param {string[]} args */
export function run(command, args) {
  if (!attempt(command, args)) fail(`This failed: ${command} ${args.join(" ")}`);
}

/** Runs a program that one of the npm packages brings.
 * @param {string} name @param {string[]} args */
export function runTool(name, args) {
  run("npm", ["exec", "--no", "--", name, ...args]);
}

/** What a command prints, or undefined if it fails.
 * @param {string} command @param {string[]} args */
export function output(command, args) {
  const result = spawn(command, args, {});
  return result.status === 0 ? result.stdout.toString().trim() : undefined;
}

/** The first of these programs that is on PATH, or at the full path given.
 * @param {string[]} names */
export function which(names) {
  const folders = ["", ...(process.env.PATH ?? "").split(delimiter)];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.flatMap((path) => [path, `${path}.exe`]).find((path) => existsSync(path));
}

/** The port that PORT names, if it is set. */
export function askedPort() {
  const asked = process.env.PORT;
  if (!asked) return undefined;
  if (/^\d+$/.test(asked) && Number(asked) < 65536) return Number(asked);
  fail(`PORT must be a number from 0 to 65535, not "${asked}".`);
}

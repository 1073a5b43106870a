// `node scripts/check-install.js [--reuse] [pack] [git] [cargo]`: installs the last commit as users would, outside
// the checkout, and uses it. Each way builds from nothing, which takes minutes. With `--reuse` they share what the
// checkout has built, and the command line is not optimised.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { CHROMIUM_FLAGS, findChromium } from "./browsers.js";
import { root } from "./shell.js";
import { targetFolder } from "./wasm.js";

const { values, positionals } = parseArgs({
  options: { reuse: { type: "boolean" } },
  allowPositionals: true,
});
if (values.reuse) process.env.CARGO_TARGET_DIR = targetFolder();

/** The frozen run of the classic flock, whose hash each installation must give. */
const [LINK, HASH] = readFileSync(join(root, "tests/fixtures/links-v1.txt"), "utf8")
  .split("\n")
  .filter((line) => /^scene=flock&.*preset=classic&/.test(line))
  .slice(-1)[0]
  .split(" ");
const STEPS = 60;
const PROGRAM = `import { Run } from "flurry-playground";
const run = await Run.open("${LINK}");
run.step(${STEPS});
console.log(run.hash());
`;

const scratch = mkdtempSync(join(tmpdir(), "flurry-install-"));
const clone = join(scratch, "clone");
const withoutRust = (process.env.PATH ?? "")
  .split(delimiter)
  .filter((folder) => !existsSync(join(folder, "cargo")))
  .join(delimiter);

/** @param {string} cwd @param {string} command @param {string[]} args */
function print(cwd, command, args, PATH = process.env.PATH) {
  const env = { ...process.env, PATH };
  return execFileSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).trim();
}

/** @param {string} name */
function emptyProject(name) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return folder;
}

/** @param {(page: import("@playwright/test").Page) => Promise<unknown>} job */
async function inBrowser(job) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  return job(await browser.newPage()).finally(() => browser.close());
}

/** @param {string} folder */
async function checkServedPage(folder) {
  const env = { ...process.env, PATH: withoutRust, PORT: "0" };
  const server = spawn("npx", ["--no", "flurry-playground"], { cwd: folder, env, detached: true });
  try {
    let address;
    for await (const line of createInterface(server.stdout)) {
      address = line.match(/http:\S+/)?.[0];
      if (address) break;
    }
    assert(address, "npx flurry-playground printed no address");
    const hash = await inBrowser(async (page) => {
      await page.goto(`${address}#${LINK}&paused=1`);
      return page.evaluate(`flurry.step(${STEPS}).then(flurry.hash)`);
    });
    assert.equal(hash, HASH);
  } finally {
    if (server.pid && server.exitCode === null) process.kill(-server.pid);
  }
}

/** @param {string} folder */
function checkTypes(folder) {
  const typed =
    "const polarity: number | null = run.metrics().polarity;\n// @ts-expect-error\nrun.step('1');\n";
  writeFileSync(join(folder, "typed.ts"), PROGRAM + typed);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  print(folder, join(root, "node_modules/.bin/tsc"), [...flags, "typed.ts"]);
}

/** @param {string} folder */
async function checkBundled(folder) {
  writeFileSync(join(folder, "index.html"), '<script type="module" src="./program.js"></script>');
  /** @type {import("vite").InlineConfig} */
  const options = {
    root: folder,
    configFile: false,
    logLevel: "warn",
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(options);
  const server = await preview(options);
  const hash = await inBrowser(async (page) => {
    const printed = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    return (await printed).text();
  }).finally(() => server.close());
  assert.equal(hash, HASH);
}

/** @param {string} folder */
async function checkPackage(folder) {
  writeFileSync(join(folder, "program.js"), PROGRAM);
  assert.equal(print(folder, process.execPath, ["program.js"], withoutRust), HASH);
  checkTypes(folder);
  await checkServedPage(folder);
  await checkBundled(folder);
}

/** @type {Record<string, () => Promise<void>>} */
const ways = {
  async pack() {
    const folder = emptyProject("packed");
    print(values.reuse ? root : clone, "npm", ["pack", "--pack-destination", folder]);
    const tarball = readdirSync(folder).find((name) => name.endsWith(".tgz"));
    print(folder, "npm", ["install", `./${tarball}`], withoutRust);
    await checkPackage(folder);
  },
  async git() {
    const folder = emptyProject("from-git");
    print(folder, "npm", ["install", "--allow-git=root", `git+${pathToFileURL(clone)}`]);
    await checkPackage(folder);
  },
  async cargo() {
    const folder = emptyProject("command-line");
    const unoptimised = ["--debug", "--config", "profile.dev.package.flurry.opt-level=0"];
    const install = ["install", "--locked", "--git", `${pathToFileURL(clone)}`, "--root", folder];
    print(folder, "cargo", [...install, ...(values.reuse ? unoptimised : [])]);
    const printed = print(folder, join(folder, "bin/flurry"), ["run", LINK, "--steps", `${STEPS}`, "--json"]);
    assert.equal(JSON.parse(printed).hash, HASH);
  },
};

const chosen = positionals.length > 0 ? positionals : Object.keys(ways);
try {
  assert(
    chosen.every((way) => way in ways),
    `The ways are: ${Object.keys(ways).join(" ")}`,
  );
  print(root, "git", ["clone", "--quiet", root, clone]);
  for (const way of chosen) {
    await ways[way]();
    console.log(`${way}: installed, and gave the frozen hash`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

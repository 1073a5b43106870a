// `node benches/cores.js`, after `npm run build`: how much faster two cores do a sweep than one.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "../scripts/browsers.js";
import { root, run } from "../scripts/shell.js";
import { targetFolder } from "../scripts/wasm.js";

const SEEDS = 12;
const SWEEP = `lab=sweep&lab_vary=alignment:0:2:11&lab_seeds=${SEEDS}&lab_steps=1000&scene=flock&count=400&seed=1`;
const ROUNDS = 3;

/** @param {string} name @param {(cores: number) => Promise<() => unknown>} prepare gives what is timed */
async function compare(name, prepare) {
  /** @type {number[][]} */
  const seconds = [[], []];
  for (let turn = 0; turn < 2 * ROUNDS; turn++) {
    const sweep = await prepare(1 + (turn % 2));
    const began = performance.now();
    await sweep();
    seconds[turn % 2].push((performance.now() - began) / 1000);
  }
  const [one, two] = seconds.map((own) => own.sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(`| ${name} | ${[one, two, one / two].map((figure) => figure.toFixed(2)).join(" | ")} |`);
}

const wanted = process.argv[2];
console.log("| | one core (s) | two cores (s) | ratio |\n|---|--:|--:|--:|");
if (wanted !== "page") {
  if (!process.env.FLURRY_BINARY) run("cargo", ["build", "--locked", "--release", "--quiet"]);
  const binary = process.env.FLURRY_BINARY ?? join(targetFolder(), "release", "flurry");
  const sweep = (/** @type {number} */ threads, /** @type {number} */ seeds) =>
    promisify(execFile)(binary, ["sweep", SWEEP, "--threads", `${threads}`, "--seeds", `${seeds}`]);
  await compare("command line", async (cores) => () => sweep(cores, SEEDS));
  // Processes that share nothing show what the machine itself allows.
  await compare(
    "separate processes",
    async (cores) => () => Promise.all(Array.from({ length: cores }, () => sweep(1, SEEDS / cores))),
  );
}
if (wanted !== "native") {
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  const page = await browser.newPage();
  await compare("page", async (cores) => {
    await page.goto("about:blank");
    await page.goto(`${pathToFileURL(join(root, "dist/flurry.html"))}#${SWEEP}`);
    await page.getByText("More settings").click();
    await page.getByLabel("Workers").selectOption(`${cores}`);
    // Playwright's own waiting polls, which would take time from the workers.
    return () =>
      page.getByRole("button", { name: "Start", exact: true }).evaluate(
        (/** @type {HTMLElement} */ start) =>
          new Promise((done) => {
            const check = () => document.querySelector("[data-state=done]") && done(undefined);
            new MutationObserver(check).observe(document.body, {
              subtree: true,
              attributeFilter: ["data-state"],
            });
            start.click();
          }),
      );
  });
  await browser.close();
}

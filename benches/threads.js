// `node benches/threads.js [native|page|parts]`, after `npm run build`: a program's step on one thread and on two.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "../scripts/browsers.js";
import { root, run } from "../scripts/shell.js";
import { targetFolder } from "../scripts/wasm.js";
import { flurry, median, open, time } from "./side-by-side/harness.js";

const LINK = "scene=flock&preset=starlings&count=20000&seed=1&paused=1";
const [WARM, TIMED, ROUNDS] = [30, 100, 3];
const NO_LIMIT = Number.MAX_SAFE_INTEGER;

/** @param {string} name @param {(threads: number) => Promise<{ taken: number, hash: string }>} timeSteps */
async function compare(name, timeSteps) {
  const turns = [];
  for (let turn = 0; turn < 2 * ROUNDS; turn++) turns.push(await timeSteps(1 + (turn % 2)));
  if (new Set(turns.map(({ hash }) => hash)).size > 1) throw new Error(`${name}: the hashes differ.`);
  const steps = turns.map(({ taken }) => taken / TIMED);
  const [one, two] = [0, 1].map((side) => median(steps.filter((_, turn) => turn % 2 === side)));
  // Amdahl's law, solved for the serial share (the Karp-Flatt metric).
  const serial = Math.round(100 * ((2 * two) / one - 1));
  const figures = [one.toFixed(1), two.toFixed(1), (one / two).toFixed(2), `${serial}%`];
  console.log(`| ${name} | ${figures.join(" | ")} |`);
}

/** The difference between a longer run and a shorter. */
async function natively() {
  if (!process.env.FLURRY_BINARY) run("cargo", ["build", "--locked", "--release", "--quiet"]);
  const binary = process.env.FLURRY_BINARY ?? join(targetFolder(), "release", "flurry");
  await compare("command line", async (threads) => {
    let hash = "";
    const [short, long] = [WARM, WARM + TIMED].map((steps) =>
      time(() => {
        const flags = ["--steps", `${steps}`, "--threads", `${threads}`, "--json"];
        ({ hash } = JSON.parse(execFileSync(binary, ["run", LINK, ...flags]).toString()));
      }),
    );
    return { taken: long - short, hash };
  });
}

/** The page is told that the machine has so many cores. Its own thread is one of them. */
async function inChromium() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  await compare("page", async (threads) => {
    const page = await browser.newPage({ viewport: { width: 400, height: 400 } });
    await page.addInitScript(
      `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${threads} })`,
    );
    await page.goto(`${pathToFileURL(join(root, "dist/flurry.html"))}#${LINK}`);
    const result = await page.evaluate(
      async ([warm, timed]) => {
        await window.flurry.step(warm);
        // With no GPU, drawing that last frame would take a core from the steps.
        await new Promise((done) => setTimeout(done, 1500));
        const began = performance.now();
        await window.flurry.step(timed);
        return { taken: performance.now() - began, hash: window.flurry.hash() };
      },
      [WARM, TIMED],
    );
    await page.close();
    return result;
  });
  await browser.close();
}

/** Plays both the page and a worker on this thread, and times each part of their step. */
function byParts() {
  const [core, worker] = [open(LINK), new flurry.ChunkRunner()];
  core.advance(WARM, NO_LIMIT);
  const state = new Uint8Array(core.stateBytes);
  const steps = Array.from({ length: TIMED }, () => {
    const parts = { chunks: 0, sort: 0, send: 0, receive: 0, merge: 0 };
    const { values, marks, program } = core.stepBrief();
    parts.sort += time(() => core.shareStep());
    parts.send += time(() => core.writeState(state));
    parts.receive += time(() => worker.begin(Float64Array.from(values), marks, program, state));
    // A chunk past the last is empty, so this only sorts, as a worker does while the page does.
    worker.advance(core.chunks, NO_LIMIT);
    for (let index = 0; index < core.chunks; index++) {
      const began = performance.now();
      const bytes = worker.advance(index, NO_LIMIT) ?? new Uint8Array();
      parts.chunks += performance.now() - began;
      parts.merge += time(() => core.receiveChunk(index, bytes));
    }
    parts.sort += time(() => core.advance(1, NO_LIMIT));
    return parts;
  });
  const names = /** @type {const} */ (["chunks", "sort", "send", "receive", "merge"]);
  const times = names.map((name) => median(steps.map((parts) => parts[name])));
  const [chunks, sort, send, receive, merge] = times;
  const serial = (/** @type {number} */ threads) => sort + (threads - 1) * send + receive + merge;
  console.log(`\nParts, in ms: ${names.map((name, at) => `${name} ${times[at].toFixed(2)}`).join(", ")}.`);
  for (const threads of [2, 8]) {
    const share = ((100 * serial(threads)) / (serial(threads) + chunks)).toFixed(1);
    const bound = ((sort + chunks) / (serial(threads) + chunks / threads)).toFixed(2);
    console.log(`On ${threads} threads ${share}% is serial, which allows ${bound} times the speed of one.`);
  }
}

const wants = (/** @type {string} */ part) => (process.argv[2] ?? part) === part;
if (process.argv[2] !== "parts")
  console.log("| | one thread (ms) | two threads (ms) | ratio | serial share |\n|---|--:|--:|--:|--:|");
if (wants("native")) await natively();
if (wants("page")) await inChromium();
if (wants("parts")) byParts();

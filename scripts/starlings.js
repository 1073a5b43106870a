// `node scripts/starlings.js [COUNT...]`: the table of docs/starlings.md, on fresh seeds. It fails if a figure is missed.
// FLURRY_BINARY names a built command line, SEEDS a list of seeds, and PROGRAM a file of rules to try instead.

import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { root } from "./shell.js";

const [SETTLING, SECONDS, STEP_RATE] = [10, 130, 30];

/** @param {number[]} values @param {number} share */
function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
}

/** A row is a quantile over time of one metric. @type {[string, string, number, string, number, number][]} */
const ROWS = [
  ["polarity", "polarity", 0.5, "0.96 ± 0.03", 0.93, 1],
  ["nearest neighbour, m", "nearest_neighbour", 0.5, "0.68–1.51", 0.7, 1.5],
  ["elongation", "elongation", 0.5, "5.6 ± 1.0", 3.6, 8],
  ["its 10th centile", "elongation", 0.1, "", 1, Number.POSITIVE_INFINITY],
  ["its 90th centile", "elongation", 0.9, "", 1, Number.POSITIVE_INFINITY],
  ["anisotropy", "anisotropy", 0.5, "about 0.85", 0.6, 1],
  ["largest group, at its least", "largest_group", 0, "", 0.9, 1],
];

/** Each row's figure for one run, from a sample a second. @param {string} count @param {string} seed */
function measure(count, seed) {
  const { FLURRY_BINARY, PROGRAM } = process.env;
  const [command, ...flags] = FLURRY_BINARY
    ? [FLURRY_BINARY]
    : "cargo run --quiet --release --bin flurry --".split(" ");
  flags.push("run", `preset=starlings&my_falcons=0&count=${count}&seed=${seed}`);
  flags.push("--steps", `${SECONDS * STEP_RATE}`, "--every", `${STEP_RATE}`);
  const metrics = [...new Set(ROWS.map(([, metric]) => metric))];
  flags.push("--metrics", metrics.join(), ...(PROGRAM ? ["--program", PROGRAM] : []));
  const lines = execFileSync(command, flags, { cwd: root, encoding: "utf8", stdio: "pipe" })
    .trim()
    .split("\n");
  const samples = lines.slice(1 + SETTLING).map((line) => line.split(",").slice(2).map(Number));
  return ROWS.map(([, metric, share]) =>
    quantile(
      samples.map((sample) => sample[metrics.indexOf(metric)]),
      share,
    ),
  );
}

const counts = process.argv.length > 2 ? process.argv.slice(2) : ["500", "2000", "8000"];
const seeds = process.env.SEEDS?.split(",") ?? [1, 2, 3].map(() => `${randomInt(1000, 1_000_000)}`);
const runs = counts.map((count) => seeds.map((seed) => measure(count, seed)));

console.log(`Seeds ${seeds.join(", ")}\n\n| measure | real | ${counts.join(" | ")} |`);
console.log(`|---|---|${"---|".repeat(counts.length)}`);
ROWS.forEach(([label, , , real, least, most], row) => {
  const cells = runs.map((bySeed) => {
    const ends = [0, 1].map((share) =>
      quantile(
        bySeed.map((figures) => figures[row]),
        share,
      ),
    );
    const isMet = ends[0] >= least && ends[1] <= most;
    if (!isMet) process.exitCode = 1;
    return [...new Set(ends.map((end) => end.toFixed(2)))].join("–") + (isMet ? "" : " (missed)");
  });
  console.log(`| ${label} | ${real} | ${cells.join(" | ")} |`);
});

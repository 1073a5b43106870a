// Runs each case in a process of its own, so that none inherits another's heap or compiled code.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { fail } from "../../scripts/shell.js";
import { hasData } from "./data.js";

const words = process.argv.slice(2);
const isBaseline = words.includes("baseline");
if (isBaseline && !process.env.FLURRY_BASELINE) fail("Set FLURRY_BASELINE to another checkout, built.");

const files = readdirSync(new URL("cases", import.meta.url)).map((file) => `./cases/${file}`);
/** @type {import("./harness.js").Case[]} */
const cases = [];
for (const file of isBaseline ? ["./baseline.js"] : files.sort()) cases.push(...(await import(file)).cases);

if (words[0] === "--one") {
  console.log(JSON.stringify(await cases[Number(words[1])].run()));
} else {
  if (!hasData) console.error("skipped: the navigation cases need the folder that FLURRY_DATA names");
  console.log(`\n${cpus()[0].model}, Node ${process.version}, one thread. Times are medians, in ms.\n`);
  console.log("| case | peer | Flurry | peer | ratio | notes |\n|---|---|--:|--:|--:|---|");
  // Processor time would count the threads that optimise in the background, so optimise at once.
  const program = [...(isBaseline ? ["--no-liftoff"] : []), fileURLToPath(import.meta.url)];
  for (const [index, { name, peer }] of cases.entries()) {
    if (!words.every((word) => `${name} ${peer}`.includes(word))) continue;
    const printed = execFileSync(process.execPath, [...program, "--one", String(index), ...words]);
    /** @type {import("./harness.js").Result} */
    const { ours, theirs = Number.NaN, ratio = theirs / ours, notes } = JSON.parse(printed.toString());
    const figures = [ours, theirs, ratio].map((figure) =>
      Number.isNaN(figure) ? "" : Number(figure.toPrecision(3)),
    );
    console.log(`| ${[name, peer, ...figures, notes].join(" | ")} |`);
  }
}

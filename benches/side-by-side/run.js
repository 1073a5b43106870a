// Runs each case in a process of its own, so that none inherits another's heap or compiled code.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

/** @type {import("./harness.js").Case[]} */
const cases = [];
for (const file of readdirSync(new URL("cases", import.meta.url)).sort()) {
  cases.push(...(await import(`./cases/${file}`)).cases);
}

const words = process.argv.slice(2);
if (words[0] === "--one") {
  console.log(JSON.stringify(await cases[Number(words[1])].run()));
} else {
  console.log(`\n${cpus()[0].model}, Node ${process.version}, one thread. Times are medians, in ms.\n`);
  console.log("| case | peer | Flurry | peer | ratio | target | notes |\n|---|---|--:|--:|--:|---|---|");
  for (const [index, { name, peer, target }] of cases.entries()) {
    if (!words.every((word) => `${name} ${peer}`.includes(word))) continue;
    const printed = execFileSync(process.execPath, [fileURLToPath(import.meta.url), "--one", String(index)]);
    /** @type {import("./harness.js").Result} */
    const { ours, theirs = Number.NaN, notes } = JSON.parse(printed.toString());
    const verdict = target === undefined ? "" : `${target}: ${theirs / ours >= target ? "met" : "MISSED"}`;
    const figures = [ours, theirs, theirs / ours].map((figure) =>
      Number.isNaN(figure) ? "" : Number(figure.toPrecision(3)),
    );
    console.log(`| ${[name, peer, ...figures, verdict, notes].join(" | ")} |`);
  }
}

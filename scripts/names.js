// Adds the core's names to its types in www/pkg, so that a wrong parameter, option or view does not compile.

import { appendFileSync, readFileSync } from "node:fs";
import { attachmentNames, initSync, Playground, viewNames } from "../www/pkg/flurry.js";

const PACKAGE = new URL("../www/pkg/", import.meta.url);
initSync({ module: readFileSync(new URL("flurry.wasm", PACKAGE)) });

const describe = (/** @type {string} */ pairs) => new Playground(`count=1&${pairs}`, true).describe();
const union = (/** @type {string[]} */ types) => [...new Set(types)].join(" | ");
const quoted = (/** @type {string[]} */ names) => names.map((name) => JSON.stringify(name));

/** Scenes share some names, such as `model`. @type {Record<string, string[]>} */
const types = Object.fromEntries(attachmentNames().map((name) => [name, ["string"]]));
for (const scene of describe("").scenes) {
  for (const { param } of describe(`scene=${scene.name}`).controls) {
    types[param.name] ??= [];
    types[param.name].push(...(param.kind === "choice" ? quoted(param.options) : ["number"]));
  }
}

appendFileSync(
  new URL("flurry.d.ts", PACKAGE),
  `
/** What each parameter and attachment takes. A program's sliders begin with \`my_\`. */
export interface Params {
${Object.entries(types)
  .map(([name, own]) => `    ${name}: ${union(own)};\n`)
  .join("")}    [slider: \`my_\${string}\`]: number;
}
export type ParamName = keyof Params;
export type ViewName = ${union(quoted(viewNames()))};
`,
);

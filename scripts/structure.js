// `node scripts/structure.js [folder…]`: checks that imports run one way, as ARCHITECTURE.md says.

import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fail, root } from "./shell.js";
import { filesIn, importsOf, rustSources } from "./structure/imports.js";

const CHECKED = [
  "src/class",
  "src/files",
  "src/flock",
  "src/program",
  "src/crowd",
  "src/snow",
  "src/space",
  "src/run",
  "src/lab",
  "src/lesson",
  "src/nav",
  "src/program",
  "src/scene",
  "www/src/core",
];
const NAMES_NO_SCENE = ["src/scene", "src/run", "src/lab"];
const PAGE_CORE = "www/src/core";

const sources = rustSources(root);
const imports = importsOf(sources);

/** The shortest chain of imports that leads from a file back to it. @param {string} start */
function ringFrom(start) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    for (const next of imports.get(file)?.keys() ?? []) {
      if (next === start) return chain;
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return [];
}

/** @param {string} file */
function rings(file) {
  const ring = ringFrom(file);
  const first = ring.indexOf([...ring].sort()[0]);
  const turned = [...ring.slice(first), ...ring.slice(0, first)];
  const uses = turned.map(
    (own, at) => `${own} uses ${imports.get(own)?.get(turned[(at + 1) % ring.length])} of`,
  );
  return ring.length === 0 ? [] : [`A ring: ${uses.join(" ")} the first`];
}

/** @param {string} file */
function scenesNamed(file) {
  const lines = sources.get(file)?.split("\n") ?? [];
  const naming = lines.filter((line) =>
    /(?<![a-zA-Z])(flock|crowd|snow|FLOCK|CROWD|SNOW)|Flock|Crowd|Snow/.test(line),
  );
  return naming.map((line) => `${file} names a scene: ${line.trim()}`);
}

/** @param {string} file */
function viewsImported(file) {
  const paths = [...readFileSync(join(root, file), "utf8").matchAll(/\b(?:from|import)\s*\(?"(\.[^"]*)"/g)];
  return paths
    .map(([, path]) => posix.join(posix.dirname(file), path))
    .filter((path) => path.startsWith("www/src/") && !path.startsWith(`${PAGE_CORE}/`))
    .map((path) => `${file} imports a view: ${path}`);
}

/** @param {string} folder */
function faultsOf(folder) {
  const files = filesIn(root, folder);
  if (folder === PAGE_CORE) return files.filter((file) => /\.tsx?$/.test(file)).flatMap(viewsImported);
  return [...files.flatMap(rings), ...(NAMES_NO_SCENE.includes(folder) ? files.flatMap(scenesNamed) : [])];
}

const asked = process.argv.slice(2).map((folder) => folder.replace(/\/$/, ""));
const faults = new Set((asked.length > 0 ? asked : CHECKED).flatMap(faultsOf));
if (faults.size > 0) fail([...faults].join("\n"));

// Builds what the package holds. npm runs this before it packs the project, or installs it from git.

import { realpathSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { root, runTool } from "./shell.js";

// npm also runs it after `npm install` or `npm ci` in a checkout, where a build would be a surprise.
const from = relative(root, realpathSync(process.env.INIT_CWD ?? root));
const isInCheckout = !from.startsWith("..") && !isAbsolute(from);
if (!isInCheckout || ["pack", "publish"].includes(process.env.npm_command ?? "")) {
  // These are meant for the npm that is installing the package, and not for those that the build starts.
  for (const name of ["global", "prefix", "location", "dry_run", "json"])
    delete process.env[`npm_config_${name}`];
  // `npm pack` prints the file's name and nothing else, which scripts rely on.
  console.log = console.error;
  await import("./build.js");
  runTool("tsc", ["--project", "api"]);
}

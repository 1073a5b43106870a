// A Vite plugin that writes the service worker, with the list of what it must store.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformWithOxc } from "vite";
import { root } from "../shell.js";

const SOURCE = join(root, "www/src/offline/sw.ts");

/** @param {string | Buffer} content */
function digest(content) {
  return createHash("sha256").update(content).digest("base64");
}

/** @returns {import("vite").Plugin} */
export function offline() {
  return {
    name: "flurry:offline",
    async writeBundle({ dir = "" }, bundle) {
      const page = readFileSync(join(dir, "index.html"), "utf8");
      const paths = Object.keys(bundle).filter((path) => path.startsWith("assets/"));
      const files = paths.sort().map((path) => [path, `sha256-${digest(readFileSync(join(dir, path)))}`]);
      const site = {
        version: digest(page + files).slice(0, 12),
        entry: paths.find((path) => bundle[path].type === "chunk" && bundle[path].isEntry),
        files: Object.fromEntries(files),
      };
      const { code } = await transformWithOxc(readFileSync(SOURCE, "utf8"), SOURCE);
      const script = code.replace("export {};", "");
      writeFileSync(join(dir, "sw.js"), `const SITE = ${JSON.stringify(site)};\n${script}`);
    },
  };
}

// A Vite plugin for what the page shows before any module has run: its still picture, and its preview in a chat.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { showStill } from "../../www/src/start/still.js";
import { root } from "../shell.js";

const STRINGS = join(root, "www/strings");

/** @returns {import("vite").Plugin} */
export function still() {
  return {
    name: "flurry:still",
    transformIndexHtml(_, { bundle = {} }) {
      const read = (/** @type {string} */ code) =>
        JSON.parse(readFileSync(join(STRINGS, code, "start.json"), "utf8"));
      const words = Object.fromEntries(readdirSync(STRINGS).map((code) => [code, read(code)]));
      // Most chat programs want the picture's whole address, which only the publisher knows.
      const preview = `${(process.env.FLURRY_ADDRESS ?? ".").replace(/\/$/, "")}/preview.jpg`;
      // The core then comes beside the script, and not after it.
      const cores = Object.keys(bundle).filter((path) => path.endsWith(".wasm"));
      return [
        { tag: "meta", attrs: { property: "og:image", content: preview }, injectTo: "head" },
        ...cores.map((path) => ({
          tag: "link",
          attrs: { rel: "preload", as: "fetch", crossorigin: true, href: `./${path}` },
          injectTo: /** @type {const} */ ("head"),
        })),
        { tag: "script", children: `(${showStill})(${JSON.stringify(words)})`, injectTo: "body" },
      ];
    },
  };
}

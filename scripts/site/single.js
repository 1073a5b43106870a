// A Vite plugin that folds the whole site into one HTML file.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

/** @returns {import("vite").Plugin} */
export function singleFile() {
  return {
    name: "flurry:single-file",
    config: () => ({
      build: {
        emptyOutDir: false,
        assetsInlineLimit: () => true,
        chunkSizeWarningLimit: 10_000,
        cssCodeSplit: false,
        modulePreload: false,
        rolldownOptions: { output: { codeSplitting: false } },
      },
    }),
    // Vite would leave the icon as a file, and have the page's own logo point at that.
    transformIndexHtml: {
      order: "pre",
      handler(html) {
        const icon = readFileSync(join(root, "www/icon.svg")).toString("base64");
        return html.replace("./icon.svg", `data:image/svg+xml;base64,${icon}`);
      },
    },
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const take = (/** @type {string} */ path) => {
          const file = bundle[path];
          delete bundle[path];
          return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
        };
        const source = take("index.html")
          .replace(
            /<link rel="stylesheet"[^>]* href="\.\/([^"]+)">/,
            (_, path) => `<style>${take(path)}</style>`,
          )
          .replace(/<script type="module"[^>]* src="\.\/([^"]+)">/, (_, path) => {
            // Within a script these two would end it or hide its end. They stand only in strings and patterns.
            return `<script type="module">${take(path).replace(/<(?=\/script|!--)/gi, "\\x3c")}`;
          });
        const left = Object.keys(bundle);
        if (left.length > 0) this.error(`These did not go into the single file: ${left.join(", ")}`);
        this.emitFile({ type: "asset", fileName: "flurry.html", source });
      },
    },
  };
}

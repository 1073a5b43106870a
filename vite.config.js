import { fileURLToPath } from "node:url";
import { offline } from "./scripts/site/offline.js";
import { singleFile } from "./scripts/site/single.js";
import { still } from "./scripts/site/still.js";

/** `--mode single` adds dist/flurry.html to the site. @type {import("vite").UserConfigFnObject} */
export default ({ mode }) => ({
  root: fileURLToPath(new URL("www", import.meta.url)),
  // Relative addresses let the site work under any path.
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    // The presets' small pictures would add to the first download.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  plugins: [still(), mode === "single" ? singleFile() : offline()],
  // Only classic workers start from file://.
  worker: { format: "iife" },
});

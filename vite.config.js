import { fileURLToPath } from "node:url";
import { lessons } from "./scripts/lessons/plugin.js";
import { cores } from "./scripts/site/cores.js";
import { offline } from "./scripts/site/offline.js";
import { singleFile } from "./scripts/site/single.js";

/** `--mode single` adds dist/flurry.html to the site. @type {import("vite").UserConfigFnObject} */
export default ({ mode }) => ({
  root: fileURLToPath(new URL("www", import.meta.url)),
  // Relative addresses let the site work under any path.
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  plugins: [lessons(), mode === "single" ? [cores(false), singleFile()] : [cores(true), offline()]],
  // Only classic workers start from file://.
  worker: { format: "iife", plugins: () => [cores(false)] },
});

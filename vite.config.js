import { fileURLToPath } from "node:url";
import { lessons } from "./scripts/lessons/plugin.js";

/** @type {import("vite").UserConfig} */
export default {
  root: fileURLToPath(new URL("www", import.meta.url)),
  // Relative addresses let the site work under any path.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  plugins: [lessons()],
  // Only classic workers start from file://.
  worker: { format: "iife" },
};

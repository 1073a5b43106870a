// Gives the page its lessons as `virtual:lessons`: for each language, a function that fetches them.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { FOLDER, languages, readLessons } from "./read.js";

const NAME = "virtual:lessons";

/** @returns {import("vite").Plugin} */
export function lessons() {
  return {
    name: "lessons",
    resolveId: (id) => (id.startsWith(NAME) ? `\0${id}` : undefined),
    load(id) {
      if (!id.startsWith(`\0${NAME}`)) return undefined;
      const language = id.slice(NAME.length + 2);
      if (!language)
        return `export default {${languages().map((code) => `"${code}": () => import("${NAME}-${code}")`)}}`;
      for (const file of readdirSync(FOLDER, { recursive: true })) this.addWatchFile(join(FOLDER, `${file}`));
      return `export default ${JSON.stringify(readLessons(language))}`;
    },
  };
}

// `node scripts/messages.js`: prints the core's messages by their codes, as a file to translate.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./shell.js";

/** The two literals that begin each `message!`. */
const MESSAGE = /message!\(\s*"([\w.-]+)",\s*"((?:\\[\s\S]|[^"\\])*)"/g;

/** Each use of a code, with its English. @returns {[string, string][]} */
export function coreMessages() {
  const files = readdirSync(join(root, "src"), { recursive: true }).map(String).sort();
  return files
    .filter((file) => file.endsWith(".rs") && !/^(bin|message\.rs)|\btests\b/.test(file))
    .flatMap((file) => [...readFileSync(join(root, "src", file), "utf8").matchAll(MESSAGE)])
    .map(([, code, literal]) => [code, literal.replace(/\\\n\s*/g, "").replace(/\\(["'\\])/g, "$1")]);
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(JSON.stringify(Object.fromEntries(coreMessages()), null, 2));

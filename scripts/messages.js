// `node scripts/messages.js`: prints every message that the core can give the page, as a core.json to translate.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./shell.js";

/** A comment, a character, or a string with what comes before it on its line. */
const TOKEN = /\/\/.*|'(?:\\.|[^'\\])'|r#"[\s\S]*?"#|"((?:\\[\s\S]|[^"\\])*)"/g;
/** What comes before a string that only a programmer reads. */
const INTERNAL =
  /(expect\(|panic!\(|unreachable!\(|assert\w*!\([^;]*|reason = |write(ln)?!\(\s*out,|\bb)\s*$/;

/**
 * Holes without a name are numbered, and their formats dropped: `{} of {most:.1}` becomes `{0} of {most}`.
 * @param {string} literal
 */
function sentence(literal) {
  let next = 0;
  const text = literal.replace(/\\\r?\n\s*/g, "").replace(/\\(["'\\])/g, "$1");
  return text.replace(/\{(\w*)(?::[^}]*)?\}/g, (_, name) => `{${name || next++}}`);
}

/** Two words in a row, outside holes, in something that is no link, mark or markup. @param {string} text */
function isProse(text) {
  return (
    /\p{L}[,:;”}]? [“{]?\p{L}/u.test(text) &&
    /(^|[^{\w])\p{L}{2}/u.test(text) &&
    !/^(place |remove |[<&, ]|\w+=)|\\n|=>|^[\w ]*_[\w ]*$/.test(text)
  );
}

export function coreMessages() {
  /** @type {Set<string>} */
  const found = new Set();
  const files = readdirSync(join(root, "src"), { recursive: true }).map(String).sort();
  for (const file of files.filter(
    (file) => file.endsWith(".rs") && !/^bin|\b(tests|testing|random_use)\b/.test(file),
  )) {
    const [code] = readFileSync(join(root, "src", file), "utf8").split(/#\[cfg\(test\)\]\s*mod \w+ \{/);
    for (const { 1: literal, index } of code.matchAll(TOKEN)) {
      if (
        literal &&
        isProse(sentence(literal)) &&
        !INTERNAL.test(code.slice(Math.max(0, index - 200), index))
      )
        found.add(sentence(literal));
    }
  }
  return [...found];
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(
    JSON.stringify(Object.fromEntries(coreMessages().map((message) => [message, message])), null, 2),
  );

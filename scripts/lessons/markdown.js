// Markdown to HTML for lessons: equations become MathML, and HTML in the text stays text.

import { Marked } from "marked";
import temml from "temml";

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

export const markdown = new Marked({
  renderer: { html: ({ text }) => escaped(text) },
  extensions: [
    {
      name: "equation",
      level: "inline",
      start: (source) => source.indexOf("$"),
      tokenizer(source) {
        const [raw, marks, tex] = /^(\$\$?)([^$]+)\1/.exec(source) ?? [];
        return raw ? { type: "equation", raw, tex, displayMode: marks === "$$" } : undefined;
      },
      renderer: ({ tex, displayMode }) => temml.renderToString(tex, { displayMode, throwOnError: true }),
    },
  ],
});

/**
 * Keeps a line from breaking before a sign that French sets off by a space, or between a number and its unit.
 * @param {string} text
 */
export function unbroken(text) {
  return text.replace(/ (?=[:;?!»%])|(?<=«) |(?<=\d) (?=(?:s|m|u|mg|m\/s|\d{3})\b)/g, "\u00a0");
}

// Translates what the core says. Its messages are English sentences with holes, such as "{count} more
// problems are not listed.", and strings/*/core.json gives each the sentence that replaces it.

import { computed } from "@preact/signals";
import { translation } from "./language";

const HOLE = /\{(\w*)\}/g;

interface Pattern {
  shape: RegExp;
  holes: string[];
  english: string;
  translated: string;
}

const patterns = computed((): Pattern[] => {
  const fixedLength = (english: string): number => english.replace(HOLE, "").length;
  const entries = Object.entries((translation("core") ?? {}) as Record<string, string>);
  // The sentence that says most is tried first.
  entries.sort(([a], [b]) => fixedLength(b) - fixedLength(a));
  return entries.map(([english, translated]) => ({
    shape: new RegExp(`^${english.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(HOLE, "(.*?)")}$`, "s"),
    holes: [...english.matchAll(HOLE)].map((hole) => hole[1]),
    english,
    translated,
  }));
});

/** A message from Rust in the present language. Any other text comes back as it is. */
export function fromCore(message: string): string {
  for (const { shape, holes, english, translated } of patterns.value) {
    const found = shape.exec(message);
    if (!found) continue;
    // A hole may hold another message, but what stands in quotes is the user's own.
    const fillings = holes.map((name, index) =>
      english.includes(`“{${name}}”`) || found[index + 1] === message
        ? found[index + 1]
        : fromCore(found[index + 1]),
    );
    // A pattern of mere punctuation, such as "{file}: {cause}.", fits much that is not from the core.
    const isKnown =
      /\p{L}/u.test(english.replace(HOLE, "")) || fillings.some((own, index) => own !== found[index + 1]);
    if (isKnown) return translated.replace(HOLE, (_, name: string) => fillings[holes.indexOf(name)]);
  }
  return message;
}

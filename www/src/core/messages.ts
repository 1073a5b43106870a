// Translates what the core says. Its messages are English sentences with holes, such as "{count} more
// problems are not listed.", and strings/*/core.json gives each the sentence that replaces it.

import { computed } from "@preact/signals";
import type { Arg, Message } from "../../pkg/flurry";
import { MESSAGE_FILES, translation } from "./language";
import { decimal, type Entry } from "./strings";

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

/** Where a parameter's label is looked for: in the present scene, and in each view that has controls of its own. */
export const labelSources: ((name: string) => Pick<Entry, "label" | "options"> | undefined)[] = [];

const templates = computed(
  (): Record<string, string> => Object.assign({}, ...MESSAGE_FILES.map((name) => translation(name))),
);

function wordArg(arg: Arg): string {
  const entry = (name: string) => labelSources.map((source) => source(name)).find(Boolean);
  switch (arg.kind) {
    case "text":
      return arg.value;
    case "number":
      return decimal(arg.value);
    case "param":
      return entry(arg.value)?.label ?? arg.value;
    case "choice":
      return entry(arg.value[0])?.options?.[arg.value[1]] ?? arg.value[1];
    case "message":
      return word(arg.value);
    case "list":
      return arg.value.map(wordArg).join(", ");
  }
}

/** A message of the core in the present language. Text is the page's own, and comes back as it is. */
export function word(message: Message | string): string {
  if (typeof message === "string") return message;
  const args = new Map(message.args.map(([name, arg]) => [name, wordArg(arg)]));
  const template = templates.value[message.code] ?? message.template;
  return template.replace(HOLE, (hole, name: string) => args.get(name) ?? hole);
}

/** What was thrown: the core's message if it has one, or else the error's text. */
export function thrown(error: unknown): Message | string {
  const { cause, message } = error as Error;
  return (cause as Message | undefined)?.template ? (cause as Message) : message;
}

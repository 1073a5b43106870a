// Words what the core says. A message comes as a code with arguments, and its English.

import { computed } from "@preact/signals";
import type { Arg, Message } from "../../pkg/flurry";
import { MESSAGE_FILES, translation } from "./language";
import { decimal, type Entry } from "./strings";

const HOLE = /\{(\w*)\}/g;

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

// Which language the page speaks. English is built in, and any other is a folder of www/strings.

import { signal } from "@preact/signals";

interface Tree {
  [key: string]: string | Tree;
}

const FOLDER = "../../strings/";
const files = import.meta.glob<Tree>(["../../strings/*/*.json", "!../../strings/en/*"], {
  import: "default",
});

export const LANGUAGES = ["en", ...new Set(Object.keys(files).map((path) => path.split("/")[3]))];

/** The files that translate the core's messages, which have no English twin. */
export const MESSAGE_FILES = [
  ...new Set(Object.keys(files).flatMap((path) => /messages-\w+/.exec(path) ?? [])),
];

/** It changes once the words of the new language have come. */
export const language = signal("en");

/** The files that have been fetched, by paths such as `fr/flock`. */
const fetched = signal<Record<string, Tree>>({});
/** The files that the code loaded so far reads. */
const inUse = new Set(MESSAGE_FILES);
let wanted = "en";

async function fetchFile(code: string, name: string): Promise<void> {
  const tree = await files[`${FOLDER}${code}/${name}.json`]?.();
  if (tree) fetched.value = { ...fetched.peek(), [`${code}/${name}`]: tree };
}

/** The first of these tags, such as `fr-CA`, that Flurry speaks. */
export function spoken(tags: readonly string[]): string | undefined {
  const codes = tags.flatMap((tag) => [
    tag.toLowerCase().replace("_", "-"),
    tag.toLowerCase().split(/[-_]/)[0],
  ]);
  return codes.find((code) => LANGUAGES.includes(code));
}

/** Fetches the words in use, and then changes them all at once. */
export async function speak(code: string): Promise<void> {
  wanted = code;
  await Promise.all([...inUse].map((name) => fetchFile(code, name)));
  if (wanted !== code) return;
  language.value = code;
  document.documentElement.lang = code;
}

/** One file in the present language, if it is not English. Reading it in a component follows it. */
export function translation(name: string): Tree | undefined {
  return fetched.value[`${language.value}/${name}`];
}

function follow(english: Tree, translated: () => string | Tree | undefined): Tree {
  const followed = {};
  for (const [key, own] of Object.entries(english)) {
    const other = (): string | Tree | undefined => (translated() as Tree | undefined)?.[key];
    const branch = typeof own === "string" ? undefined : follow(own, other);
    Object.defineProperty(followed, key, { enumerable: true, get: () => branch ?? other() ?? own });
  }
  return followed;
}

/**
 * The words of strings/en/NAME.json, each in the present language at the moment when it is read. So a
 * module may keep a branch in a constant, but not a word.
 */
export function localised<Words extends object>(name: string, english: Words): Words {
  inUse.add(name);
  // Without the file, its words stay English.
  fetchFile(wanted, name).catch(() => {});
  return follow(english as Tree, () => translation(name)) as Words;
}

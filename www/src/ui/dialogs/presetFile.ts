// The file in which saved presets go from one device to another. docs/sharing.md describes it.

import { isSaved, LONGEST_NAME, type Saved } from "../../core/saved";
import { fill } from "../../core/strings";
import { text } from "./words";

const FORMAT = "flurry-presets";
const VERSION = 1;
/** Browsers store about 5 MB for a site. */
const MOST_BYTES = 4_000_000;
export const MOST_PRESETS = 200;

export function writePresets(presets: Saved[]): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, presets }, null, 2)}\n`;
}

/** Windows editors may save as UTF-16, or in their own 8-bit encoding. */
function decode(bytes: Uint8Array): string {
  const isLittle = bytes[0] === 0xff || bytes[1] === 0;
  const encoding = isLittle ? "utf-16le" : bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Throws an error that names the file and what is wrong with it. */
export async function readPresets(file: File): Promise<Saved[]> {
  const fault = (words: string, more: Record<string, string | number> = {}): Error =>
    new Error(fill(words, { file: file.name, ...more }));
  if (file.size > MOST_BYTES) throw fault(text.presetsTooLarge);
  let parsed: { format?: unknown; version?: unknown; presets?: unknown } | null;
  try {
    parsed = JSON.parse(decode(new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    throw fault(text.presetsBroken, { cause: (error as Error).message });
  }
  if (parsed?.format !== FORMAT) throw fault(text.notPresets);
  if (Number(parsed.version) > VERSION) throw fault(text.presetsNewer);
  if (!Array.isArray(parsed.presets)) throw fault(text.notPresets);
  return parsed.presets.map((entry: unknown, index) => {
    if (!isSaved(entry)) throw fault(text.presetIncomplete, { number: index + 1 });
    const name = entry.name.replace(/[\s\p{Cc}]+/gu, " ").trim() || String(index + 1);
    return { name: name.slice(0, LONGEST_NAME), link: entry.link.trim() };
  });
}

/** Adds presets, and overwrites none: one whose name is taken gets a number. */
export function merge(own: Saved[], added: Saved[]): Saved[] {
  const all = [...own];
  for (const { name, link } of added) {
    let free = name;
    for (let number = 2; all.some((other) => other.name === free && other.link !== link); number++)
      free = `${name} (${number})`;
    if (!all.some((other) => other.name === free)) all.push({ name: free, link });
    if (all.length > MOST_PRESETS) throw new Error(fill(text.tooManyPresets, { count: MOST_PRESETS }));
  }
  return all;
}

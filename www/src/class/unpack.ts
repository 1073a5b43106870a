// From what a teacher drops to the plain files that the core searches for hand-ins.

import { unzipSync } from "fflate";
import { Playground } from "../../pkg/flurry";
import { thrown, word } from "../core/messages";
import { text } from "./words";

/** A file's bytes, or why there are none. */
export interface Part {
  name: string;
  content: Uint8Array | string;
}

/** Zips within zips. */
const DEEPEST = 4;
const MOST_UNZIPPED = 256 << 20;
/** More than a class takes, so that the core names its limit. */
const MOST_FILES = 5000;

function attempt(name: string, read: () => Uint8Array): Part {
  try {
    return { name, content: read() };
  } catch (error) {
    return { name, content: word(thrown(error)) };
  }
}

/** Each is inflated only when it is asked for, so that the page can draw between them. */
function filesIn(zip: Uint8Array): [name: string, read: () => Uint8Array][] {
  const all: [string, () => Uint8Array][] = [];
  let room = MOST_UNZIPPED;
  const list = (name: string, size: number) => (): Uint8Array => {
    Playground.checkFileSize(name, size);
    room -= size;
    if (room < 0) throw new Error(text.largeZip);
    return unzipSync(zip, { filter: (file) => file.name === name })[name];
  };
  unzipSync(zip, {
    filter({ name, originalSize }) {
      if (!name.endsWith("/") && all.length < MOST_FILES) all.push([name, list(name, originalSize)]);
      return false;
    },
  });
  return all;
}

/** A zip is so many files. A document or a spreadsheet is a zip too, but its parts make one file. */
export async function* unpack(part: Part, depth = 0): AsyncGenerator<Part> {
  const { name, content } = part;
  const isZip =
    typeof content !== "string" && String.fromCharCode(...content.subarray(0, 4)) === "PK\x03\x04";
  if (!isZip || depth === DEEPEST) return yield part;
  try {
    const files = filesIn(content);
    if (!files.some(([own]) => own === "[Content_Types].xml" || own === "mimetype")) {
      for (const [own, read] of files) yield* unpack(attempt(`${name}/${own}`, read), depth + 1);
      return;
    }
    const texts = files.filter(([own]) => /\.(xml|rels)$/.test(own)).map(([, read]) => read() as BlobPart);
    yield { name, content: new Uint8Array(await new Blob(texts).arrayBuffer()) };
  } catch (error) {
    yield { name, content: word(thrown(error)) };
  }
}

export async function partOf(file: File): Promise<Part> {
  try {
    Playground.checkFileSize(file.name, file.size);
    return { name: file.name, content: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    return { name: file.name, content: word(thrown(error)) };
  }
}

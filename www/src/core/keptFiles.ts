// The last files that were opened, by the hash that links know them by.

import { keep, recall } from "./database";

const MOST_KEPT = 5;

/** A scene's file, with those that it refers to, as they were given. */
export interface Given {
  names: string[];
  contents: Uint8Array[];
}

/** Says whether they reached the device. */
export async function keepFiles(id: string, given: Given): Promise<boolean> {
  const earlier = await recall("files");
  const ids = [...new Set([id, ...(Array.isArray(earlier) ? earlier : [])])];
  for (const old of ids.splice(MOST_KEPT)) await keep(`file.${old}`);
  return (await keep("files", ids)) && keep(`file.${id}`, given);
}

export async function recallFiles(id: string): Promise<Given | undefined> {
  const given = (await recall(`file.${id}`)) as Partial<Given> | undefined;
  return Array.isArray(given?.names) && Array.isArray(given.contents) ? (given as Given) : undefined;
}

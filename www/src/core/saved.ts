// The user's own presets: links with names, kept on the device.

import { stored } from "./storage";

export interface Saved {
  name: string;
  link: string;
}

export const LONGEST_NAME = 60;

export function isSaved(entry: unknown): entry is Saved {
  const { name, link } = (entry ?? {}) as Partial<Record<keyof Saved, unknown>>;
  return typeof name === "string" && name.trim() !== "" && typeof link === "string" && link.trim() !== "";
}

export const saved = stored<Saved[]>({
  name: "presets",
  version: 1,
  fallback: [],
  read: (parsed) => (Array.isArray(parsed) && parsed.every(isSaved) ? parsed : undefined),
});

// The words for links, replays and Undo.

import english from "../../strings/en/link.json";
import { localised } from "./language";
import { labelSources } from "./messages";

export const linkWords = localised("link", english);

const names: Record<string, string | undefined> = linkWords.names;
labelSources.push((name) => (names[name] ? { label: names[name] } : undefined));

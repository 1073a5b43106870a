// A program's file that was dropped or picked.

import type { Session } from "../core/session";
import { fill } from "../core/strings";
import { programOf } from "../scenes/flock/program/read";
import { openPreset } from "../ui/featured";
import { keepDraft } from "./drafts";
import { text as words } from "./words";

/** Far more than the longest program, so that the core can still say what its limit is. */
const MOST_BYTES = 200_000;

/** It runs at once. With a fault it becomes the draft, where that is marked. */
export async function openProgramFile(session: Session, file: File): Promise<void> {
  if (file.size > MOST_BYTES) throw new Error(fill(words.tooLarge, { most: MOST_BYTES / 1000 }));
  const text = await file.text();
  if (programOf(session) === undefined) openPreset(session, "flock", "program-start");
  const base = programOf(session);
  if (base === undefined) return;
  if (session.set("program", text).length > 0) keepDraft({ place: "", base, text });
  if (!session.framing("lesson")) session.frame({ editor: "open" });
}

// What a teacher adds to a link. It is a draft: their own page stays as it is, and each link that they copy has it.

import { signal } from "@preact/signals";
import type { Playground } from "../../pkg/flurry";
import { PRESETS, TOOLS } from "./access";
import { fullLink } from "./address";
import type { Session } from "./session";

export interface ClassDraft {
  title: string;
  task: string;
  paused: boolean;
  /** Nothing stands for all controls. */
  shown?: string[];
  locked: string[];
}

export const NO_DRAFT: ClassDraft = { title: "", task: "", paused: false, locked: [] };

/** A teacher who closes the dialog to try something finds their words again. */
let kept: { opened: number; scene: string; draft: ClassDraft } | undefined;

export function keepDraft(session: Session, draft: ClassDraft): void {
  kept = { opened: session.opened.peek(), scene: session.description.peek().scene, draft };
}

/** The draft, or else what the open link has. It names nothing that this run lacks, which no box could clear. */
export function draftOf(session: Session): ClassDraft {
  const { opensPaused, scene, controls, attachments } = session.description.peek();
  const [title, task] = ["title", "task"].map((name) => session.framing(name) ?? "");
  const [shown, locked = []] = ["controls", "locked"].map((name) => session.access.listed(name));
  const isClassLink = Boolean(title || task || shown || locked.length > 0);
  const holds = kept?.opened === session.opened.peek() || (kept?.scene === scene && !isClassLink);
  const draft = kept && holds ? kept.draft : { title, task, paused: opensPaused, shown, locked };
  const known = [...controls.map(({ param }) => param.name), ...attachments.map(([name]) => name), TOOLS];
  return {
    ...draft,
    shown: draft.shown?.filter((name) => name === PRESETS || known.includes(name)),
    locked: draft.locked.filter((name) => known.includes(name)),
  };
}

/** The draft as a link's names. */
function namesOf({ title, task, shown, locked }: ClassDraft): Record<string, string> {
  const controls = shown ? shown.join() || "none" : "";
  return { title: title.trim(), task: task.trim(), controls, locked: locked.join(), gallery: "" };
}

export function isForClass(draft: ClassDraft): boolean {
  return Object.values(namesOf(draft)).some(Boolean);
}

/** What `read` gives of the core, as if its link had the draft. */
export function drafted(session: Session, read: (core: Playground) => string): string {
  const draft = draftOf(session);
  return session.asIf(namesOf(draft), draft.paused, read);
}

/** Pairs that a view has shared in place of the present settings, as a lesson's step does. */
export const standIn = signal<string | undefined>(undefined);

/** The whole address of the present settings, for someone else. */
export function sharedLink(session: Session): string {
  const instead = isForClass(draftOf(session)) ? undefined : standIn.peek();
  return fullLink(instead ?? drafted(session, (core) => core.link(false)));
}

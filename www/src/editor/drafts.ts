// What the user has typed, kept on the device whether or not it runs.

import { stored } from "../core/storage";

const MOST_DRAFTS = 16;

interface Draft {
  /** Where it was typed: a lesson's step, or nothing for the editor's own section. */
  place: string;
  /** The program that was running then. The draft shows whenever that one runs. */
  base: string;
  text: string;
}

function isDraft({ place, base, text }: Draft): boolean {
  return [place, base, text].every((own) => typeof own === "string");
}

/** The newest comes first. */
const drafts = stored<Draft[]>({
  name: "programs",
  version: 1,
  fallback: [],
  read: (parsed) => (Array.isArray(parsed) && parsed.every(isDraft) ? parsed : undefined),
});

export function draftOf(place: string, base: string): string {
  return drafts.current.value.find((own) => own.place === place && own.base === base)?.text ?? base;
}

export function newestDraft(): Draft | undefined {
  return drafts.current.value.find(({ place }) => place === "");
}

/** `replaced` is the base that the draft had before it was applied. */
export function keepDraft(draft: Draft, replaced = draft.base): void {
  const isOther = ({ place, base }: Draft): boolean =>
    place !== draft.place || ![draft.base, replaced].includes(base);
  drafts.save([draft, ...drafts.current.peek().filter(isOther)].slice(0, MOST_DRAFTS));
}

/** What was typed in lessons is a pupil's work, and goes when that is erased. */
export function forgetStepDrafts(): void {
  drafts.save(drafts.current.peek().filter(({ place }) => place === ""));
}

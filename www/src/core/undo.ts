// What Undo can take back: edits of the marks, and whole runs that something has replaced.

import { signal } from "@preact/signals";
import type { KeptRun } from "../../pkg/flurry";
import type { Homes } from "./access";

const MOST_ENTRIES = 200;
/** So many runs are kept whole. Older ones come back from their address, at step 0. */
const MOST_KEPT = 3;

/** The actions that take back an edit, which was made when `step` steps were done. */
export interface Edit {
  actions: string[];
  step: number;
}

/** A run that was left. The edits below it on the stack are its own. */
export interface Checkpoint {
  /** The browser's history knows it by this. */
  id: number;
  address: string;
  kept?: KeptRun;
  asset?: Uint8Array;
  wasPlaying: boolean;
  homes?: Homes;
}

export type Entry = Edit | Checkpoint;

export const isEdit = (entry: Entry): entry is Edit => "actions" in entry;

function release(entry: Entry): void {
  if (isEdit(entry)) return;
  entry.kept?.free();
  entry.kept = undefined;
}

export class UndoStack {
  /** The newest is last. */
  readonly entries = signal<Entry[]>([]);

  push(entry: Entry): void {
    const all = [...this.entries.peek(), entry];
    const runs = all.filter((own) => !isEdit(own));
    for (const old of [...runs.slice(0, -MOST_KEPT), ...all.slice(0, -MOST_ENTRIES)]) release(old);
    this.entries.value = all.slice(-MOST_ENTRIES);
  }

  /** After a rewind, the edits that lie ahead have not been made yet. */
  madeBy(step: number): Entry[] {
    const entries = this.entries.value;
    const own = this.firstOwnEdit();
    return entries.filter((entry, index) => index < own || (entry as Edit).step <= step);
  }

  /** Takes off an entry, and all that came after it. */
  take(entry: Entry): void {
    const entries = this.entries.peek();
    const index = entries.indexOf(entry);
    if (index < 0) return;
    entries.slice(index + 1).forEach(release);
    this.entries.value = entries.slice(0, index);
  }

  /** For a run that gave way to another with no checkpoint. */
  dropEdits(): void {
    this.entries.value = this.entries.peek().slice(0, this.firstOwnEdit());
  }

  /** For a run that has started again, with its marks there from the start. */
  backdateEdits(): void {
    for (const edit of this.entries.peek().slice(this.firstOwnEdit())) (edit as Edit).step = 0;
  }

  /** For a core that has been replaced. What it held went with it. */
  forgetKept(): void {
    for (const entry of this.entries.peek()) if (!isEdit(entry)) entry.kept = undefined;
  }

  private firstOwnEdit(): number {
    return this.entries.peek().findLastIndex((entry) => !isEdit(entry)) + 1;
  }
}

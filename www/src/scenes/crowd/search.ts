// Paces the search on show. The search itself is the core's, and is only asked to go on.

import { signal } from "@preact/signals";
import type { SearchReport } from "../../../pkg/flurry";
import type { Player } from "../../core/player";

/** Operations for a frame: some milliseconds' worth. */
const FRAME_OPERATIONS = 6e6;
/** At the usual playback speed, a search that expands every node takes this many frames. */
const FRAMES = 600;

export const searchReport = signal<SearchReport | undefined>(undefined);

export class SearchPlayer {
  readonly running = signal(false);
  /** Nodes that are due to be expanded. */
  private owed = 0;
  private request?: number;

  constructor(private readonly player: Player) {
    this.running.value = player.playing.peek();
  }

  toggle(): void {
    if (searchReport.peek()?.state === "found") this.rewind(true);
    else this.running.value = !this.running.peek();
    this.wake();
  }

  rewind(running = false): void {
    this.player.session.core.rewindSearch();
    searchReport.value = this.player.session.core.search(0, 0);
    this.owed = 0;
    this.running.value = running;
    this.wake();
  }

  /** Pauses, after this many more nodes. */
  take(nodes: number): void {
    this.running.value = false;
    this.owed = nodes;
    this.wake();
  }

  wake(): void {
    this.request ??= requestAnimationFrame(() => this.frame());
  }

  stop(): void {
    cancelAnimationFrame(this.request ?? 0);
    searchReport.value = undefined;
  }

  private frame(): void {
    this.request = undefined;
    const { session } = this.player;
    const { scene, terrain } = session.description.peek();
    if (scene !== "crowd") return;
    const before = searchReport.peek();
    if (this.running.peek())
      this.owed = (this.owed % 1) + ((terrain?.nodes ?? 0) / FRAMES) * Number(session.get("tempo"));
    const report = session.core.search(Math.floor(this.owed), FRAME_OPERATIONS);
    // A question that the user has just changed is answered at once.
    if (report.isNew && before) this.running.value = true;
    const isSearching = report.state === "searching";
    if (!isSearching || report.isNew) this.owed = 0;
    else if (!this.running.peek()) this.owed -= report.expanded - (before?.expanded ?? 0);
    searchReport.value = report;
    this.player.wake();
    if (report.isComparing || (isSearching && (this.running.peek() || this.owed >= 1))) this.wake();
  }
}

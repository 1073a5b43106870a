// Paces the search on show. The search itself is the core's, and is only asked to go on.

import { signal } from "@preact/signals";
import type { SearchReport } from "../../../pkg/flurry";
import type { Player } from "../../core/player";
import { borrowedTransport, type Transport } from "../../core/transport";

/** Operations for a frame: some milliseconds' worth. */
const FRAME_OPERATIONS = 6e6;
/** At the usual playback speed, a search that expands every node takes this many frames. */
const FRAMES = 600;

export const searchReport = signal<SearchReport | undefined>(undefined);

export class SearchPlayer implements Transport {
  /** Nodes that are due to be expanded. */
  private owed = 0;
  private request?: number;

  constructor(private readonly player: Player) {}

  /** Takes over the page's Play, Step and Restart, until the function that it gives is called. */
  begin(): () => void {
    const { playing, session } = this.player;
    borrowedTransport.value = this;
    const endings = [
      session.runs.subscribe(() => this.rewind()),
      session.description.subscribe(() => this.wake()),
      playing.subscribe(() => this.wake()),
    ];
    return () => {
      for (const end of endings) end();
      cancelAnimationFrame(this.request ?? 0);
      [borrowedTransport.value, searchReport.value] = [undefined, undefined];
    };
  }

  isRunning(): boolean {
    return this.player.playing.value && searchReport.value?.state !== "found";
  }

  toggle(): void {
    if (this.isRunning()) {
      this.player.pause();
      return;
    }
    if (searchReport.peek()?.state === "found") this.rewind();
    this.player.session.forgetPause();
    this.player.play();
  }

  /** Pauses, after this many more nodes. */
  step(nodes = 1): void {
    this.owed = (this.player.playing.peek() ? 0 : this.owed) + nodes;
    this.player.pause();
    this.wake();
  }

  private rewind(): void {
    const { core } = this.player.session;
    core.rewindSearch();
    searchReport.value = core.search(0, 0);
    this.owed = 0;
    this.wake();
  }

  private wake(): void {
    this.request ??= requestAnimationFrame(() => this.frame());
  }

  private frame(): void {
    this.request = undefined;
    const { session } = this.player;
    const { scene, terrain } = session.description.peek();
    if (scene !== "crowd") return;
    const before = searchReport.peek();
    const isPlaying = this.player.playing.peek();
    if (isPlaying)
      this.owed = (this.owed % 1) + ((terrain?.nodes ?? 0) / FRAMES) * Number(session.get("tempo"));
    const report = session.core.search(Math.floor(this.owed), FRAME_OPERATIONS);
    const isSearching = report.state === "searching";
    if (isPlaying || !isSearching || report.isNew) this.owed = isSearching ? this.owed % 1 : 0;
    else this.owed -= report.expanded - (before?.expanded ?? 0);
    searchReport.value = report;
    this.player.wake();
    if (report.isComparing || (isSearching && (isPlaying || this.owed >= 1))) this.wake();
  }
}

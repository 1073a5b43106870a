// Has a worker make the walk graph whenever the run is waiting for one.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Message } from "../../pkg/flurry";
import { compiled } from "./engine";
import { startJob } from "./jobs";
import type { Session } from "./session";

export class Baker {
  /** How much of the bake is done, from 0 to 1. Nothing while none is going on. */
  readonly share = signal<number | undefined>(undefined);
  private readonly key = computed(() => this.session.description.value.terrain?.waitsFor);
  private stop?: () => void;

  constructor(private readonly session: Session) {
    effect(() => {
      this.key.value;
      untracked(() => this.start());
    });
  }

  /** Whether the run lacks its graph, because the bake is going on or was cancelled. */
  get isWaiting(): boolean {
    return this.key.peek() !== undefined;
  }

  /** Resolves once no bake is going on. */
  settled(): Promise<void> {
    return new Promise((done) => {
      const stop = effect(() => {
        if (this.share.value === undefined) queueMicrotask(() => done(stop()));
      });
    });
  }

  start(): void {
    const key = this.key.peek();
    if (key === undefined) {
      this.cancel();
      return;
    }
    const { session } = this;
    const asset = session.description.peek().terrain?.file ? session.asset : undefined;
    this.stop?.();
    this.share.value = 0;
    this.stop = startJob(compiled, { link: session.core.link(false), asset }, (report) => {
      if (typeof report === "number") this.share.value = report;
      // With no worker the page does the bake itself, and stands still meanwhile.
      else
        session.deliver(
          key,
          (report as Uint32Array | Message | string | undefined) ?? session.core.bake(() => {}),
        );
    });
  }

  cancel(): void {
    this.stop?.();
    this.share.value = undefined;
  }
}

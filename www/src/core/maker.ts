// Has the core make a heavy scene a slice at a time, so that the controls answer meanwhile.

import { batch, signal } from "@preact/signals";
import type { Description } from "../../pkg/flurry";
import type { Session } from "./session";

/** Operations between two of the page's own turns. */
const SLICE = 4_000_000;

export class Maker {
  /** While it is, the scene has no agents, and the picture stays as it was. */
  readonly isBusy = signal(false);
  private readonly turns = new MessageChannel();
  private isTurnDue = false;
  private afterwards?: () => void;

  constructor(private readonly session: Session) {
    this.turns.port1.onmessage = () => {
      this.isTurnDue = false;
      this.work(SLICE);
    };
  }

  /** Describes the run, and starts on its scene if that is not made. Until it is, the last floor stands in. */
  describe(last: Description): Description {
    const { core } = this.session;
    // No other floor can stand in for a file's.
    if (core.isMaking && core.describe().fileId !== last.fileId) core.make(Number.MAX_SAFE_INTEGER);
    const now = core.describe();
    if (!core.isMaking) return now;
    this.isBusy.value = true;
    this.requestTurn();
    const terrain = now.scene === last.scene ? last.terrain : undefined;
    return { ...now, stage: last.stage, timeStep: last.timeStep, terrain };
  }

  /** Calls `job` once the scene is made, unless another has taken its place by then. */
  whenMade(job: () => void): void {
    this.afterwards = this.session.core.isMaking ? job : undefined;
    if (!this.afterwards) job();
  }

  finish(): void {
    this.work(Number.MAX_SAFE_INTEGER);
  }

  private requestTurn(): void {
    if (!this.isTurnDue) this.turns.port2.postMessage(null);
    this.isTurnDue = true;
  }

  private work(operations: number): void {
    if (!this.isBusy.peek()) return;
    if (!this.session.core.make(operations)) {
      this.requestTurn();
      return;
    }
    const { afterwards } = this;
    this.afterwards = undefined;
    batch(() => {
      this.isBusy.value = false;
      this.session.refresh();
      afterwards?.();
    });
  }
}

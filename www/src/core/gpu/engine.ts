// `engine=gpu`: puts each new run on the graphics card, or else has the core say why not.

import { batch, effect, signal, untracked } from "@preact/signals";
import type { GpuTrouble } from "../../../pkg/flurry";
import type { Session } from "../session";
import type { GpuRun } from "./run";

export const HAS_WEBGPU = "gpu" in navigator;

/** Each fetches code that a run on the card needs, such as that which draws it. */
export const gpuNeeds: (() => Promise<void>)[] = [];

export class GpuEngine {
  /** The run on the card, from the moment that the core has handed it over. */
  readonly run = signal<GpuRun | undefined>(undefined);
  /** Goes up each time that the core has been given the card's state, or the card has become ready. */
  readonly news = signal(0);
  /** While a card is being sought for this run. */
  private opening?: Promise<void>;

  constructor(private readonly session: Session) {
    effect(() => {
      session.runs.value;
      untracked(() => this.start());
    });
  }

  /** Whether no step may be taken yet. */
  get isWaiting(): boolean {
    return this.opening !== undefined;
  }

  /** The step whose state the core holds. On the card it lags behind the run. */
  get heldStep(): number {
    return this.run.peek()?.copiedAt ?? this.session.core.steps;
  }

  /** What to wait for before another step can be taken. Nothing if one can be now. */
  get delay(): Promise<void> | undefined {
    return this.opening ?? this.run.peek()?.delay;
  }

  /** Resolves once the core holds the state after all the steps so far. */
  async settled(): Promise<void> {
    while (this.opening) await this.opening;
    await this.run.peek()?.copy();
  }

  private start(): void {
    const { session } = this;
    this.stop();
    if (session.get("engine") !== "gpu" || session.get("model") === "tracks" || session.core.steps > 0)
      return;
    if (session.description.peek().replay) this.leave("replay");
    else if (!HAS_WEBGPU) this.leave("absent");
    else {
      const opening: Promise<void> = this.open(() => this.opening === opening).finally(() => {
        if (this.opening === opening) this.opening = undefined;
        this.news.value++;
      });
      this.opening = opening;
    }
  }

  private async open(isWanted: () => boolean): Promise<void> {
    const { session } = this;
    const [parts] = await Promise.all([import("./run"), ...gpuNeeds.map((load) => load())]).catch(() => []);
    const device = await parts?.findDevice();
    await this.made();
    if (!isWanted()) return;
    if (!parts || !device) return this.leave("absent");
    if (!session.core.gpuStart(parts.largestBuffer(device))) return this.leave();
    session.refresh();
    await this.made();
    if (!isWanted()) return;
    const listener = { hear: () => this.news.value++, leave: this.leave.bind(this) };
    const run = new parts.GpuRun(session.core, device, listener);
    // A run may leave as it is made.
    this.publish(run.isStopped ? undefined : run);
    await run.delay;
    if (isWanted()) session.notify(...session.core.takeNotices());
  }

  private made(): Promise<void> {
    return new Promise((done) => {
      const stop = effect(() => {
        if (!this.session.maker.isBusy.value) queueMicrotask(() => done(stop()));
      });
    });
  }

  private stop(): void {
    this.opening = undefined;
    this.run.peek()?.stop();
    this.run.value = undefined;
  }

  /** With no trouble named, the core has already found one. */
  private leave(trouble?: GpuTrouble, detail = ""): void {
    if (trouble) this.session.core.gpuLeave(trouble, detail);
    this.publish(undefined);
  }

  private publish(run?: GpuRun): void {
    batch(() => {
      this.run.value = run;
      this.session.notify(...this.session.core.takeNotices());
      this.session.refresh();
      this.news.value++;
    });
  }
}

// A run whose steps the graphics card takes. The core plans each step, and now and then gets a copy of the state.
//
// Nothing bounds an animal's neighbours, so each gets only so much fuel, and a dispatch only so many animals. A step in
// which one runs out halts, with all that follow it, and is taken again with more fuel in smaller dispatches.

import type { GpuPlan, GpuReport, GpuTrouble, Playground } from "../../../pkg/flurry";
import { MOST_WORK, Pipeline, Trouble } from "./pipeline";

export { findDevice, largestBuffer } from "./device";

/** In tests of a candidate neighbour. Beyond the most, a single thread could hold up the screen. */
const [LEAST_FUEL, MOST_FUEL] = [2 ** 10, 2 ** 19];
/** The card is given about so many milliseconds of work ahead, and at most so many steps. */
const AHEAD = { milliseconds: 50, steps: 32 };
/** Between copies of the state lie at least so many milliseconds, and so many times what the last one cost the page. */
const COPYING = { milliseconds: 100, rest: 12 };

export interface Listener {
  /** The core has a new copy of the state, or there is something new to draw. Without it, none is made unasked. */
  hear?(): void;
  /** The run cannot go on here. With no trouble named, the core has found one. */
  leave(trouble?: GpuTrouble, detail?: string): void;
}

export class GpuRun {
  /** Nothing until its shaders are compiled. */
  pipeline?: Pipeline;
  /** The step whose state the core holds. */
  copiedAt = 0;
  /** The watched animal's position and velocity, as last heard. */
  sighting?: { id: number; step: number; motion: number[] };
  /** Milliseconds from giving steps to hearing of them, for each step. */
  stepTime?: number;
  isStopped = false;

  /** The steps that the core has planned and the card has not confirmed. The first `submitted` are on the card. */
  private readonly pending: { uniforms: Uint32Array; watched: number }[] = [];
  private submitted = 0;
  private watched = 0;
  private isSubmitting = false;
  private confirmed = 0;
  private fuels: number[] = [];
  private needsPlan = true;
  private isCopyWanted = false;
  private nextCopy = 0;
  private idleTimer?: number;
  /** What the card is being waited for. */
  private task?: Promise<void>;

  private readonly onError = ({ error }: GPUUncapturedErrorEvent): void =>
    this.fail(error instanceof GPUOutOfMemoryError ? new Trouble("memory") : error);

  /** `amend` lets a benchmark put another shader in the place of the core's. */
  constructor(
    private readonly core: Playground,
    private readonly device: GPUDevice,
    private readonly listener: Listener,
    private readonly amend = (plan: GpuPlan): GpuPlan => plan,
  ) {
    void device.lost.then(() => this.fail(new Trouble("lost")));
    device.addEventListener("uncapturederror", this.onError);
    this.work();
  }

  /** A slow step is submitted part by part, so that the card's queue stays short. */
  private get isSlow(): boolean {
    return (this.stepTime ?? Number.POSITIVE_INFINITY) > AHEAD.milliseconds;
  }

  /** How many more steps it can be given now. */
  private get room(): number {
    const ahead = this.isSlow
      ? 1
      : Math.min(Math.round(AHEAD.milliseconds / Number(this.stepTime)), AHEAD.steps);
    return this.needsPlan ? 0 : ahead - this.pending.length;
  }

  /** What to wait for, if it has no room. */
  get delay(): Promise<void> | undefined {
    return this.room > 0 ? undefined : this.task;
  }

  /** Has the card tell of one animal after every step. */
  watch(id: number): void {
    this.watched = id;
  }

  /** Takes up to `most` steps. The core counts them at once, and whatever is drawn next shows them. */
  advance(most: number): void {
    const steps = Math.min(most, this.room);
    if (steps > 0) this.pipeline?.setTerrain(this.core.gpuTerrain());
    for (let step = 0; step < steps && !this.needsPlan; step++) {
      const uniforms = this.core.gpuStep();
      if (uniforms) this.pending.push({ uniforms, watched: this.watched });
      else this.needsPlan = true;
    }
    if (!this.isSlow && !this.isSubmitting) Array.from(this.submit());
    this.work();
  }

  /** Resolves once the card has taken all the steps so far. */
  async finished(): Promise<void> {
    while (this.pending.length > 0 && !this.isStopped) await this.task;
  }

  /** Resolves once the core holds the state after all the steps so far, or the run has left the card. */
  async copy(): Promise<void> {
    for (const { steps } = this.core; this.copiedAt < steps && !this.isStopped; await this.task) {
      this.isCopyWanted = true;
      this.work();
    }
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.idleTimer);
    this.device.removeEventListener("uncapturederror", this.onError);
    this.pipeline?.destroy();
    this.pipeline = undefined;
  }

  private fail(error: { message: string }): void {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    if (this.isStopped) return;
    this.stop();
    this.listener.leave(error instanceof Trouble ? error.kind : "failed", error.message.split("\n")[0]);
  }

  /** Starts whatever is to be done next, unless something is under way. */
  private work(): void {
    if (this.task || this.isStopped) return;
    const isStale = this.copiedAt < this.confirmed;
    const mustRead = this.pending.length > 0 || (isStale && (this.isCopyWanted || this.needsPlan));
    if (mustRead || this.needsPlan) {
      clearTimeout(this.idleTimer);
      this.idleTimer = undefined;
      this.task = (mustRead ? this.confirm() : this.prepare())
        .catch((error) => this.fail(error))
        .finally(() => {
          this.task = undefined;
          this.work();
        });
    } else if (isStale && this.listener.hear)
      this.idleTimer ??= window.setTimeout(() => void this.copy(), COPYING.milliseconds);
  }

  /** Compiles the present program, and gives the card the core's animals. */
  private async prepare(): Promise<void> {
    const plan = this.core.gpuPlan();
    if (!plan) {
      this.stop();
      return this.listener.leave();
    }
    const pipeline = await Pipeline.create(this.device, this.amend(plan));
    if (this.isStopped) return pipeline.destroy();
    this.pipeline?.destroy();
    const columns = new Float32Array(plan.fields * pipeline.count);
    this.core.gpuLend(columns);
    pipeline.load(columns);
    [this.pipeline, this.needsPlan, this.stepTime] = [pipeline, false, undefined];
    this.fuels = plan.counts.map(leastFuel);
    this.listener.hear?.();
  }

  private *submit(): Generator<void> {
    this.isSubmitting = true;
    for (; this.pipeline && this.submitted < this.pending.length; this.submitted++) {
      const { uniforms, watched } = this.pending[this.submitted];
      yield* this.pipeline.submitStep(uniforms, this.fuels, watched);
    }
    this.isSubmitting = false;
  }

  /** Submits what is pending, and hears how it went. */
  private async confirm(): Promise<void> {
    const began = performance.now();
    for (const _ of this.submit()) {
      await this.device.queue.onSubmittedWorkDone();
      if (this.isStopped) return;
    }
    const hasColumns =
      this.isCopyWanted || this.needsPlan || (!!this.listener.hear && began >= this.nextCopy);
    await this.pipeline?.read(hasColumns, (words, columns) => {
      const report = this.isStopped ? undefined : this.core.gpuReport(words);
      if (!report) return;
      const heard = performance.now();
      this.takeReport(report, heard - began);
      if (!columns || report.halted) return;
      this.core.gpuTakeBack(columns);
      [this.copiedAt, this.isCopyWanted] = [this.confirmed, false];
      this.listener.hear?.();
      const now = performance.now();
      this.nextCopy = now + Math.max(COPYING.milliseconds, COPYING.rest * (now - heard));
    });
  }

  private takeReport({ done, halted, peaks, watched: motion }: GpuReport, milliseconds: number): void {
    const last = this.pending.splice(0, done).at(-1);
    this.confirmed += done;
    this.submitted = halted ? 0 : this.submitted - done;
    if (last && motion.length > 0) this.sighting = { id: last.watched, step: this.confirmed, motion };
    if (done > 0) this.stepTime = milliseconds / done;
    if (halted) this.pipeline?.rollBack();
    this.fuels = this.fuels.map((fuel, species) => {
      const [peak, least] = [peaks[species], leastFuel(this.pipeline?.plan.counts[species] ?? 1)];
      if (peak > MOST_FUEL) throw new Trouble("crowded");
      // One that ran out has told only of its first need that it could not pay for.
      const wanted = peak > fuel ? 4 * peak : peak > 0 || halted ? Math.max(fuel, 2 * peak) : 0.9 * fuel;
      return Math.ceil(Math.min(Math.max(wanted, least), MOST_FUEL));
    });
  }
}

/** So many animals fit in one dispatch with this much each. */
function leastFuel(count: number): number {
  return Math.min(Math.max(Math.floor(MOST_WORK / Math.max(count, 1)), LEAST_FUEL), MOST_FUEL);
}

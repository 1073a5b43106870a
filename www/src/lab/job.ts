// An experiment that has been started. It goes on, and keeps its results, while the lab is closed.

import { batch, signal } from "@preact/signals";
import { type Form, LabExperiment, type Report } from "../../pkg/flurry";
import { compiled } from "../core/engine";
import type { Notice } from "../core/session";
import { agentsOf } from "./draft";
import { keepJob, recallJob } from "./keptJobs";
import { Pool } from "./pool";

/** The results are drawn at most every so many milliseconds, and for a small share of the time. */
const INTERVAL = 200;
const REST = 10;
/** The workers together hold no more agents than this, which is under a gigabyte. */
const MOST_AGENTS = 4_000_000;

export const CORES = Math.min(navigator.hardwareConcurrency || 2, 16);
export const workers = signal(CORES);
/** The last job of each method. */
export const jobs = signal<Record<string, Job>>({});

export interface Findings {
  report: Report;
  /** Links of runs to be watched side by side. */
  rivals: string[];
  /** The link of the tuned or trained run. */
  result?: string;
}

export class Job {
  readonly experiment: LabExperiment;
  readonly form: Form;
  readonly total: number;
  readonly state = signal<"running" | "stopped" | "done">("stopped");
  /** Why it stopped, unless it was cancelled. */
  readonly trouble = signal<Notice | undefined>(undefined);
  readonly isKept = signal(true);
  readonly progress = signal({ done: 0, share: 0, secondsLeft: Number.NaN, seconds: 0 });
  readonly findings = signal<Findings | undefined>(undefined);
  /** The place in `form.measured` of the metric on show. */
  readonly metric = signal(0);

  private pool?: Pool;
  private began = { time: 0, share: 0, seconds: 0 };
  private timer?: number;
  private restUntil = 0;
  private saving?: Promise<void>;
  private isUnsaved = false;

  constructor(link: string) {
    this.experiment = new LabExperiment(link, [], []);
    this.form = this.experiment.form();
    this.total = this.experiment.progress()[1];
    this.publish();
  }

  /** Starts, or goes on from where it stopped. `asset` is the file that a crowd walks on. */
  async run(asset?: Uint8Array): Promise<void> {
    const greeting = { module: compiled, asset };
    for (const job of Object.values(jobs.peek())) job.cancel();
    jobs.value = { ...jobs.peek(), [this.form.method]: this };
    const size = Math.max(
      1,
      Math.min(workers.peek(), this.total, Math.floor(MOST_AGENTS / agentsOf(this.form)[1])),
    );
    this.began = { ...this.progress.peek(), time: performance.now() };
    this.trouble.value = undefined;
    this.state.value = "running";
    this.pool = new Pool(this.experiment, greeting, size, {
      changed: () => {
        const wait = Math.max(INTERVAL, this.restUntil - performance.now());
        this.timer ??= window.setTimeout(() => this.publish(), wait);
      },
      ended: (cause) => this.end(cause ? "stopped" : "done", cause),
    });
    this.pool.start();
  }

  cancel(): void {
    if (!this.pool) return;
    this.pool.stop();
    this.end("stopped");
  }

  show(metric: number): void {
    this.metric.value = metric;
    this.publish();
  }

  /** One write at a time, and one more for whatever came meanwhile. */
  private save(): void {
    this.isUnsaved = this.saving !== undefined;
    if (this.saving || jobs.peek()[this.form.method] !== this) return;
    const kept = {
      link: this.form.link,
      numbers: this.experiment.save(),
      seconds: this.progress.peek().seconds,
    };
    this.saving = keepJob(String(this.form.method), kept).then((isKept) => {
      this.isKept.value = isKept;
      this.saving = undefined;
      if (this.isUnsaved) this.save();
    });
  }

  /** The method's last job from before the page was loaded, if there is one and it is whole. */
  static async recall(method: string): Promise<void> {
    const kept = await recallJob(method);
    if (!kept || jobs.peek()[method]) return;
    const job = new Job(kept.link);
    if (job.form.link !== kept.link || !job.experiment.resume(kept.numbers)) return job.experiment.free();
    const [done] = job.experiment.progress();
    job.progress.value = { ...job.progress.peek(), done, share: done / job.total, seconds: kept.seconds };
    job.end(done === job.total ? "done" : "stopped");
    jobs.value = { ...jobs.peek(), [method]: job };
  }

  private end(state: "stopped" | "done", cause?: Notice): void {
    batch(() => {
      this.state.value = state;
      this.trouble.value = cause;
      try {
        this.publish();
      } finally {
        this.pool = undefined;
      }
    });
  }

  private publish(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { experiment, pool, began } = this;
    const now = performance.now();
    batch(() => {
      const [done] = experiment.progress();
      const report = experiment.report(this.metric.peek());
      this.findings.value = { report, rivals: experiment.rivals(), result: experiment.result() };
      if (!pool) return;
      const [share, seconds] = [(done + pool.underWay) / this.total, (now - began.time) / 1000];
      const secondsLeft = (seconds * (1 - share)) / (share - began.share);
      this.progress.value = { done, share, secondsLeft, seconds: began.seconds + seconds };
      this.save();
    });
    // By then the results have been drawn too.
    setTimeout(() => {
      this.restUntil = now + REST * Math.min(performance.now() - now, 300);
    });
  }
}

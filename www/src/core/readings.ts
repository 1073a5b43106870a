// Samples the metrics as the run goes, and keeps their history for the plot.

import { computed, effect, signal, untracked } from "@preact/signals";
import { backfill } from "./backfill";
import type { Session } from "./session";

/** Simulated seconds between samples. Slow motion shortens it, so that quick changes get their points. */
const INTERVAL = 0.2;
/** The most work that one sample may take. A metric that needs more is left blank. */
export const LIVE_OPERATIONS = 120_000_000;
/** Sampling waits this many times as long as it took, which holds it to a small share of the time. */
const REST = 40;
/** At this length every other sample is dropped, so the plot always spans the whole run. */
export const MOST_SAMPLES = 1200;
/** A run that is broken off within so many simulated seconds was a false start, and not one to compare with. */
const FALSE_START = 2;
const PAST_SAMPLES = 200;

export interface Sample {
  step: number;
  time: number;
  /** NaN where a metric could not be measured. One that was not yet followed is missing. */
  values: Record<string, number>;
}

export interface PastRun {
  samples: Sample[];
  /** Simulated seconds, to the step if it `finished`. */
  time: number;
  finished: boolean;
}

export class Readings {
  readonly history = signal<Sample[]>([]);
  /** The run before the last restart. Opening a link forgets it. */
  readonly previous = signal<PastRun | undefined>(undefined);
  /** Another run, whose curve takes the place of that. `ownName` is then the legend of this one's. */
  readonly beside = signal<{ ownName: string; name: string; samples: Sample[] } | undefined>(undefined);
  /** Whether samples have been dropped to keep within the bound. */
  readonly thinned = signal(false);
  /** The share of the run that a newly followed metric has been measured for, while that goes on. */
  readonly filled = signal<number | undefined>(undefined);
  /** The preset's own metrics, with commas. The link's `plot` takes their place. */
  readonly usual = signal("");
  /** The metrics that a lesson's step asks for, which may be none. */
  readonly asked = signal<string[] | undefined>(undefined);
  /** The metrics that mean something in this run. */
  readonly offered = computed(() => {
    const { metrics, unusedMetrics } = this.session.description.value;
    return metrics.filter(({ name }) => !unusedMetrics.includes(name));
  });
  /** As text, which compares by value. */
  private readonly choice = computed(() => {
    const among = (metrics: { name: string }[], names: string[] = []): string[] =>
      names.filter((name) => metrics.some((metric) => metric.name === name));
    const { metrics } = this.session.description.value;
    const linked = among(metrics, this.session.access.listed("plot"));
    if (this.asked.value) return `${[...new Set([...linked, ...among(metrics, this.asked.value)])]}`;
    const usual = among(this.offered.value, this.usual.value.split(","));
    return `${[linked, usual].find(({ length }) => length > 0) ?? this.offered.value[0]?.name ?? ""}`;
  });
  /** The metrics on show. They are sampled, and so are the scene's live ones. */
  readonly followed = computed(() => [...new Set(this.choice.value.split(",").filter(Boolean))]);
  readonly plotted = computed(() => this.followed.value.at(0));
  /** The samples after the present, which a rewind has left and may come back to. */
  private ahead: Sample[] = [];
  /** When the run finished. A script may step it on after that. */
  private endedAt?: number;
  private restUntil = 0;
  private stopReplay?: () => void;

  constructor(private readonly session: Session) {
    let opened = session.opened.peek();
    effect(() => {
      session.runs.value;
      untracked(() => this.startAgain(opened === session.opened.value));
      opened = session.opened.value;
    });
    effect(() => {
      session.description.value;
      // A change after a rewind has taken away what was ahead.
      if (session.core.farthest === session.core.steps) this.ahead = [];
    });
    effect(() => {
      this.followed.value;
      session.runs.value;
      if (session.maker.isBusy.value) return;
      // After the frame that shows the change, so that a large scene's controls answer first.
      const timer = setTimeout(() => {
        this.sample();
        this.fillIn();
      });
      return () => {
        clearTimeout(timer);
        this.stopFilling();
      };
    });
  }

  /** Plots a metric, and goes on following the others. */
  follow(name: string): void {
    this.session.frame({ plot: `${[...new Set([name, ...this.followed.peek()])]}` });
  }

  drop(name: string): void {
    this.session.frame({ plot: `${this.followed.peek().filter((other) => other !== name)}` });
  }

  stopFilling(): void {
    this.stopReplay?.();
    this.stopReplay = undefined;
    this.filled.value = undefined;
  }

  private fillIn(): void {
    const samples = [...this.history.peek(), ...this.ahead];
    const names = this.followed.peek().filter((name) => samples.some(({ values }) => !(name in values)));
    if (names.length === 0 || !this.session.description.peek().repeatable) return;
    this.filled.value = 0;
    this.stopReplay = backfill(this.session, samples, names, LIVE_OPERATIONS, (share) => {
      this.history.value = [...this.history.peek()];
      if (share === undefined) this.stopFilling();
      else this.filled.value = share;
    });
  }

  private startAgain(isSameLink: boolean): void {
    const finished = this.endedAt !== undefined;
    const samples = this.history.value.filter(({ step }) => step <= (this.endedAt ?? step));
    const time = samples.at(-1)?.time ?? 0;
    if (!isSameLink) this.previous.value = undefined;
    else if (time >= FALSE_START || (time > 0 && (finished || !this.previous.value)))
      this.previous.value = { samples, time, finished };
    // A run that Undo brings back has a past, which a replay then measures.
    const [{ steps }, { timeStep }] = [this.session.core, this.session.description.value];
    const past = new Set(
      Array.from({ length: steps && PAST_SAMPLES }, (_, i) => Math.floor((i * steps) / PAST_SAMPLES)),
    );
    this.history.value = [...past].map((step) => ({ step, time: step * timeStep, values: {} }));
    this.thinned.value = false;
    this.ahead = [];
    this.endedAt = undefined;
  }

  sampleIfDue(): void {
    const last = this.history.peek().at(-1);
    const time = this.session.gpu.heldStep * this.session.description.peek().timeStep;
    const interval = INTERVAL * Math.min(1, Number(this.session.core.get("tempo")));
    if (last && time - last.time >= interval * 0.999 && performance.now() >= this.restUntil) this.sample();
  }

  sample(): void {
    const began = performance.now();
    const { core, description } = this.session;
    if (core.isMaking) return;
    const { metrics, timeStep } = description.peek();
    const names = metrics
      .filter(({ name, live }) => live || this.followed.peek().includes(name))
      .map(({ name }) => name);
    const numbers = core.measure(names, LIVE_OPERATIONS);
    const step = this.session.gpu.heldStep;
    const known = [...this.history.peek(), ...this.ahead];
    // Beyond the end of a run that was changed, they tell of another one.
    this.ahead = known.filter((sample) => sample.step > step && sample.step <= core.farthest);
    let kept = known.filter((sample) => sample.step < step);
    if (kept.length >= MOST_SAMPLES) {
      this.thinned.value = true;
      const slot = (index: number): number => Math.floor((kept[index].step * MOST_SAMPLES) / (2 * step));
      kept = kept.filter((_, index) => index === 0 || slot(index) !== slot(index - 1));
    }
    const values = Object.fromEntries(names.map((name, i) => [name, numbers[i]]));
    this.endedAt = core.finished ? Math.min(this.endedAt ?? step, step) : undefined;
    this.history.value = [...kept, { step, time: step * timeStep, values }];
    this.restUntil = performance.now() + REST * (performance.now() - began);
  }
}

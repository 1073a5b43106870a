// Samples the metrics as the run goes, and keeps their history for the plot.

import { effect, signal, untracked } from "@preact/signals";
import type { Session } from "./session";

/** Simulated seconds between samples. Slow motion shortens it, so that quick changes get their points. */
const INTERVAL = 0.2;
/** The most work that one sample may take. A metric that needs more is left blank. */
export const LIVE_OPERATIONS = 120_000_000;
/** Sampling waits this many times as long as it took, which holds it to a small share of the time. */
const REST = 40;
/** At this length every other sample is dropped, so the plot always spans the whole run. */
export const MOST_SAMPLES = 1200;

export interface Sample {
  time: number;
  /** NaN where a metric was not measured. */
  values: Record<string, number>;
}

export class Readings {
  readonly history = signal<Sample[]>([]);
  /** Metrics that are followed besides the live ones, because they are on show. */
  readonly extra = signal<string[]>([]);
  /** Whether samples have been dropped to keep within the bound. */
  readonly thinned = signal(false);
  /** The samples after the present, which a rewind has left and may come back to. */
  private ahead: Sample[] = [];
  private restUntil = 0;

  constructor(private readonly session: Session) {
    effect(() => {
      session.runs.value;
      this.history.value = [];
      this.thinned.value = false;
      this.ahead = [];
    });
    effect(() => {
      session.description.value;
      // A change after a rewind has taken away what was ahead.
      if (session.core.farthest === session.core.steps) this.ahead = [];
    });
    effect(() => {
      this.extra.value;
      session.runs.value;
      // After the frame that shows the change, so that a large scene's controls answer first.
      const timer = setTimeout(() => untracked(() => this.sample()));
      return () => clearTimeout(timer);
    });
  }

  private time(): number {
    return this.session.core.steps * this.session.description.peek().timeStep;
  }

  sampleIfDue(): void {
    const last = this.history.peek().at(-1);
    const interval = INTERVAL * Math.min(1, Number(this.session.core.get("tempo")));
    if (last && this.time() - last.time >= interval * 0.999 && performance.now() >= this.restUntil)
      this.sample();
  }

  sample(): void {
    const began = performance.now();
    const { metrics, timeStep } = this.session.description.peek();
    const names = metrics
      .filter(({ name, live }) => live || this.extra.peek().includes(name))
      .map(({ name }) => name);
    const numbers = this.session.core.measure(names, LIVE_OPERATIONS);
    const time = this.time();
    const end = this.session.core.farthest * timeStep;
    const known = [...this.history.peek(), ...this.ahead];
    // Beyond the end of a run that was changed, they tell of another one.
    this.ahead = known.filter((sample) => sample.time > time && sample.time <= end);
    let kept = known.filter((sample) => sample.time < time);
    if (kept.length >= MOST_SAMPLES) {
      this.thinned.value = true;
      const spacing = (2 * time) / MOST_SAMPLES;
      const slot = (index: number): number => Math.floor(kept[index].time / spacing);
      kept = kept.filter((_, index) => index === 0 || slot(index) !== slot(index - 1));
    }
    this.history.value = [
      ...kept,
      { time, values: Object.fromEntries(names.map((name, i) => [name, numbers[i]])) },
    ];
    this.restUntil = performance.now() + REST * (performance.now() - began);
  }
}

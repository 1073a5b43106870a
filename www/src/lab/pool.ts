// Workers that take an experiment's trials as fast as they can do them. One that dies is replaced.

import type { LabExperiment } from "../../pkg/flurry";
import type { Notice } from "../core/session";
import { fill } from "../core/strings";
import { text } from "./words";
import type { Order, Reply } from "./worker";
import LabWorker from "./worker?worker&inline";

/** Each worker is sent this many milliseconds of work ahead, so that a busy page does not starve it. */
const AHEAD = 50;
const MOST_AHEAD = 16;
/** After so many deaths for each worker, with no trial finished between them, the pool gives up. */
const LIVES = 3;
/** Seconds of silence after which a worker counts as dead. It doubles each time, as a bake is silent too. */
const PATIENCE = 30;

interface Hand {
  worker: Worker;
  /** The trials that it has been sent and has not finished, the present one first. */
  trials: number[];
  share: number;
  silence: number;
}

interface Listener {
  changed(): void;
  /** With no cause, all trials are done. */
  ended(cause?: Notice): void;
}

export class Pool {
  private readonly hands = new Set<Hand>();
  private readonly watchdog = setInterval(() => this.checkSilence(), 1000);
  private ahead = 1;
  private deaths = 0;
  private patience = PATIENCE;

  constructor(
    private readonly experiment: LabExperiment,
    private readonly greeting: Order,
    private readonly size: number,
    private readonly listener: Listener,
  ) {}

  /** The parts of trials that are done, beyond the whole ones. */
  get underWay(): number {
    return [...this.hands].reduce((sum, { share }) => sum + share, 0);
  }

  start(): void {
    this.guarded(() => this.deal());
  }

  /** The trials that were out can be asked for again. */
  stop(): void {
    clearInterval(this.watchdog);
    const hands = [...this.hands];
    for (const hand of hands) this.dismiss(hand);
    for (const { trials } of hands) for (const id of trials) this.experiment.recall(id);
  }

  private dismiss(hand: Hand): void {
    Object.assign(hand.worker, { onmessage: null, onerror: null }).terminate();
    this.hands.delete(hand);
  }

  /** Some sites forbid workers, and a crash of the page's own core takes the experiment with it. */
  private guarded(job: () => void): void {
    try {
      job();
    } catch (error) {
      this.end(fill(text.workersFailed, { cause: (error as Error).message }));
    }
  }

  private end(cause?: Notice): void {
    try {
      this.stop();
    } finally {
      this.listener.ended(cause);
    }
  }

  private hire(): void {
    const hand: Hand = { worker: new LabWorker(), trials: [], share: 0, silence: 0 };
    hand.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.guarded(() => this.hear(hand, data));
    hand.worker.onerror = (event) => {
      event.preventDefault();
      this.guarded(() => this.replace(hand, event.message ?? text.workerBlocked));
    };
    hand.worker.postMessage(this.greeting);
    this.hands.add(hand);
  }

  private deal(): void {
    while (this.hands.size < this.size) this.hire();
    for (;;) {
      const hand = [...this.hands].reduce((a, b) => (b.trials.length < a.trials.length ? b : a));
      const trial = hand.trials.length < this.ahead ? this.experiment.ask() : undefined;
      if (!trial) break;
      hand.trials.push(trial.id);
      hand.worker.postMessage(trial satisfies Order);
    }
    if ([...this.hands].every(({ trials }) => trials.length === 0)) this.end();
  }

  private hear(hand: Hand, reply: Reply): void {
    hand.silence = 0;
    if ("crash" in reply) this.replace(hand, reply.crash);
    else if ("refusal" in reply) this.end(reply.refusal);
    else {
      const { id, share, values, milliseconds } = reply;
      if (values) this.experiment.tell(id, values, milliseconds !== undefined);
      hand.share = milliseconds === undefined ? share : 0;
      this.listener.changed();
      if (milliseconds === undefined) return;
      hand.trials.shift();
      this.deaths = 0;
      this.ahead = Math.min(Math.round(1 + AHEAD / milliseconds), MOST_AHEAD);
      this.deal();
    }
  }

  private replace(hand: Hand, cause: string): void {
    this.dismiss(hand);
    for (const id of hand.trials) this.experiment.recall(id);
    if (++this.deaths < LIVES * this.size) this.deal();
    else this.end(fill(text.workersFailed, { cause }));
  }

  private checkSilence(): void {
    for (const hand of this.hands) hand.silence = hand.trials.length > 0 ? hand.silence + 1 : 0;
    const silent = [...this.hands].find(({ silence }) => silence > this.patience);
    if (!silent) return;
    this.patience *= 2;
    this.guarded(() => this.replace(silent, text.workerSilent));
  }
}

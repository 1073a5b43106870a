// Shares a program's step with workers, by work stealing. Each worker goes through a stretch of chunks from its
// front, and the page takes from the back of the longest. The page never waits, so a worker that is slow or dead
// needs no timeout: its chunks are simply done by the others.

import type { Playground } from "../../pkg/flurry";
import type { Order, Reply, Stretch } from "./chunkWorker";
import { compiled } from "./engine";
import CoreWorker from "./worker?worker&inline";

/** Each one costs the page a copy of the state in every step, so more would gain little. */
const MOST_WORKERS = 7;
/** Of all those copies together. It bounds the workers' memory too. */
const MOST_BYTES = 64 << 20;
/** Milliseconds with no step to share, after which the workers are ended. */
const LONGEST_REST = 30_000;
/** Operations between two looks for replies. */
const SLICE = 500_000;

interface Helper {
  worker: Worker;
  /** The array that carries its state. It is away until the worker has read the last, so orders cannot pile up. */
  carrier?: Uint8Array<ArrayBuffer>;
  /** Its own, once it has the present step. */
  stretch?: Stretch;
}

interface Step {
  core: Playground;
  ticket: number;
  /** Every chunk that is not done lies in one of these, or is the page's own. */
  stretches: Stretch[];
  own?: number;
}

const length = ({ next, end }: Stretch): number => end - next;

function longest({ stretches }: Step): Stretch {
  return stretches.reduce((a, b) => (length(b) > length(a) ? b : a));
}

export class ChunkPool {
  private readonly helpers = new Set<Helper>();
  /** The workers that were started since the last rest. One that died is not replaced before the next. */
  private started = 0;
  private step?: Step;
  private restTimer?: number;

  /** A crash replaces the core, so it is asked for each time. */
  constructor(private readonly session: { readonly core: Playground }) {}

  /** Whether the step that was last dealt is still the coming one. */
  get isUnderWay(): boolean {
    const { core } = this.session;
    return this.step?.core === core && this.step.ticket === core.shareStep();
  }

  /** Whether that step has chunks left. */
  get hasWork(): boolean {
    return this.step !== undefined && (this.step.own !== undefined || length(longest(this.step)) > 0);
  }

  /** Deals the coming step out, if it is worth that and has not been dealt. */
  deal(): void {
    if (this.isUnderWay) return;
    const { core } = this.session;
    const ticket = core.shareStep();
    this.step = undefined;
    if (ticket === undefined) return;
    const room = Math.min(MOST_WORKERS, Math.floor(MOST_BYTES / core.stateBytes));
    const wanted = Math.min(navigator.hardwareConcurrency || 1, core.usefulThreads) - 1;
    while (this.started < Math.min(wanted, room)) this.hire();
    for (const helper of [...this.helpers].slice(room)) {
      this.dismiss(helper);
      this.started--;
    }
    clearTimeout(this.restTimer);
    this.restTimer = window.setTimeout(() => this.rest(), LONGEST_REST);
    if (this.helpers.size === 0) return;

    const undealt = { next: 0, end: core.chunks };
    const step = { core, ticket, stretches: [undealt] };
    this.step = step;
    for (const helper of this.helpers) helper.stretch = undefined;
    const ready = [...this.helpers].filter(({ carrier }) => carrier);
    for (const [index, helper] of ready.entries()) this.give(helper, step, undealt, ready.length - index);
  }

  /** Does a slice of the coming step on the page's thread. Says `false` if there was no chunk to work on. */
  work(): boolean {
    this.deal();
    const { step } = this;
    if (!step || !this.hasWork) return false;
    step.own ??= --longest(step).end;
    if (step.core.advanceChunk(step.own, SLICE)) step.own = undefined;
    return true;
  }

  /** Cuts the last of so many parts off a stretch, for this worker. */
  private give(helper: Helper, step: Step, from: Stretch, parts: number): void {
    const { core, stretches } = step;
    const stretch = { next: from.end - Math.floor(Math.max(length(from), 0) / parts), end: from.end };
    from.end = stretch.next;
    stretches.push(stretch);
    const order: Order = { ...stretch };
    if (!helper.stretch && helper.carrier) {
      const bytes = core.stateBytes;
      const state = helper.carrier.length >= bytes ? helper.carrier : new Uint8Array(bytes);
      core.writeState(state);
      order.step = { ...core.stepBrief(), state };
      helper.carrier = undefined;
    }
    helper.stretch = stretch;
    helper.worker.postMessage(order, order.step ? [order.step.state.buffer] : []);
  }

  private hear(helper: Helper, reply: Reply): void {
    const { stretch } = helper;
    const step = this.isUnderWay ? this.step : undefined;
    if (reply instanceof Uint8Array) {
      helper.carrier = reply;
      if (step && !stretch && this.hasWork) this.give(helper, step, longest(step), 2);
    } else if (step && stretch && helper.carrier) {
      // Messages keep their order, so whatever came before the carrier was of an earlier step.
      step.core.receiveChunk(reply.chunk, reply.bytes);
      if (reply.chunk === stretch.next) stretch.next++;
      if (length(stretch) <= 0) this.give(helper, step, longest(step), 2);
    }
  }

  private hire(): void {
    this.started++;
    try {
      const worker = new CoreWorker();
      const helper = { worker };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => this.hear(helper, data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.dismiss(helper);
      };
      worker.postMessage([compiled]);
      this.helpers.add(helper);
    } catch {
      // Some sites forbid workers.
    }
  }

  private dismiss(helper: Helper): void {
    helper.worker.terminate();
    this.helpers.delete(helper);
  }

  private rest(): void {
    for (const helper of this.helpers) this.dismiss(helper);
    [this.started, this.step] = [0, undefined];
  }
}

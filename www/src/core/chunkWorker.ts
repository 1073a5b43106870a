// A worker's part in a program's steps: it goes through the chunks that it is given, and sends each back.

import { ChunkRunner, type StepBrief } from "../../pkg/flurry";

/** The chunks from `next` up to `end`. */
export interface Stretch {
  next: number;
  end: number;
}

/** It replaces the last one. With a `step`, it is of a new step. */
export interface Order extends Stretch {
  step?: StepBrief & { state: Uint8Array<ArrayBuffer> };
}

/** A chunk that is done, or the array that brought a state, for the next one. */
export type Reply = { chunk: number; bytes: Uint8Array } | Uint8Array<ArrayBuffer>;

/** Operations between two looks for a new order. */
const SLICE = 500_000;

function reply(message: Reply, { buffer }: Uint8Array): void {
  postMessage(message, { transfer: [buffer] });
}

/** Takes over the worker's own messages. Over a MessagePort, Chromium would copy the arrays that are transferred. */
export function runChunks(): void {
  const runner = new ChunkRunner();
  const { port1, port2 } = new MessageChannel();
  let stretch: Stretch = { next: 0, end: 0 };
  let isWorking = false;
  const goOn = (): void => {
    if (isWorking || stretch.next >= stretch.end) return;
    isWorking = true;
    port2.postMessage(null);
  };
  port1.onmessage = () => {
    isWorking = false;
    const bytes = stretch.next < stretch.end && runner.advance(stretch.next, SLICE);
    if (bytes) reply({ chunk: stretch.next++, bytes }, bytes);
    goOn();
  };
  self.onmessage = ({ data: { step, next, end } }: MessageEvent<Order>) => {
    stretch = { next, end };
    if (step) {
      runner.begin(Float64Array.from(step.values), step.marks, step.program, step.state);
      reply(step.state, step.state);
    }
    goOn();
  };
  postMessage(new Uint8Array() satisfies Reply);
}

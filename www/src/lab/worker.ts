// Does the trials that it is sent, one after another, in a core of its own.

import { initSync, LabBench, type Message } from "../../pkg/flurry";

export type Order = { module: WebAssembly.Module; asset?: Uint8Array } | { id: number; order: string };

/** How far a trial has come, with its numbers so far; or why it cannot be done; or that the core broke. */
export type Reply =
  | { id: number; share: number; values?: Float64Array; milliseconds?: number }
  | { refusal: Message }
  | { crash: string };

/** Milliseconds between reports of progress. */
const INTERVAL = 150;

let bench: LabBench;

function work(id: number, order: string): Reply {
  const began = performance.now();
  let last = began;
  const values = bench.work(order, (share, values) => {
    if (!values && performance.now() - last < INTERVAL) return;
    last = performance.now();
    postMessage({ id, share, values } satisfies Reply);
  });
  if (!(values instanceof Float64Array)) return { refusal: values };
  return { id, share: 1, values, milliseconds: performance.now() - began };
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  try {
    if ("id" in data) return postMessage(work(data.id, data.order));
    initSync({ module: data.module });
    bench = new LabBench(data.asset);
  } catch (error) {
    postMessage({ crash: (error as Error).message } satisfies Reply);
  }
});

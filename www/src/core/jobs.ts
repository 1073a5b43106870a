import type { Job, Report } from "./worker";
import CoreWorker from "./worker?worker&inline";

/** A worker that the system has ended says nothing. It counts as dead after this many silent milliseconds. */
const LONGEST_SILENCE = 60_000;

/**
 * Starts a job in a worker, and gives a function that cancels it. `hear` is told of progress and then
 * of the outcome, which is nothing if the worker died or the site forbids workers.
 */
export function startJob(module: WebAssembly.Module, job: Job, hear: (report?: Report) => void): () => void {
  let worker: Worker | undefined;
  let watchdog: number | undefined;
  let isOver = false;
  const stop = (): void => {
    isOver = true;
    clearTimeout(watchdog);
    worker?.terminate();
  };
  const pass = (report?: Report): void => {
    if (isOver) return;
    if (typeof report === "number") watch();
    else stop();
    hear(report);
  };
  const watch = (): void => {
    clearTimeout(watchdog);
    watchdog = window.setTimeout(() => pass(), LONGEST_SILENCE);
  };
  try {
    worker = new CoreWorker();
    worker.onmessage = ({ data }: MessageEvent<Report | undefined>) => pass(data);
    worker.onerror = (event) => {
      event.preventDefault();
      pass();
    };
    worker.postMessage([module, job]);
    watch();
  } catch {
    queueMicrotask(pass);
  }
  return stop;
}

import type { Job, Report } from "./worker";
import CoreWorker from "./worker?worker&inline";

/**
 * Starts a job in a worker, and gives a function that cancels it. `hear` is told of progress and then
 * of the outcome, which is nothing where the site forbids workers.
 */
export function startJob(module: WebAssembly.Module, job: Job, hear: (report?: Report) => void): () => void {
  const worker = new CoreWorker();
  const stop = (): void => {
    worker.onmessage = null;
    worker.onerror = null;
    worker.terminate();
  };
  worker.onmessage = ({ data }: MessageEvent<Report>) => {
    if (typeof data !== "number") stop();
    hear(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    stop();
    hear();
  };
  worker.postMessage([module, job]);
  return stop;
}

// The slow jobs, each in a core of its own: reading files, and making a walk graph.

import { initSync, Playground, readFiles } from "../../pkg/flurry";

export type Job = { names: string[]; contents: Uint8Array[] } | { link: string; parcel?: Uint8Array };

/** The share that is done, then a parcel of files or a graph. Text says why there is none. */
export type Report = number | Uint8Array | Uint32Array | string;

function work(job: Job, progress: (share: number) => void): Report {
  if ("names" in job) return readFiles(job.names, job.contents);
  const core = new Playground("scene=crowd&plan=drawn&count=1", true);
  if (job.parcel) core.openParcel(job.parcel);
  core.open(job.link);
  return core.bake(progress);
}

addEventListener("message", ({ data: [module, job] }: MessageEvent<[WebAssembly.Module, Job]>) => {
  const report = (message: Report): void => postMessage(message);
  try {
    initSync({ module });
    report(work(job, report));
  } catch (error) {
    report((error as Error).message);
  }
});

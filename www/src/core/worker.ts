// The slow jobs, each in a core of its own: reading files, making a walk graph, and timing the device.

import { initSync, type Message, Playground, readFiles } from "../../pkg/flurry";
import { type Capacity, findCapacity } from "./capacity";

/** With `timeShare`, a link is timed. Without, its graph is made. */
export type Job =
  { names: string[]; contents: Uint8Array[] } | { link: string; asset?: Uint8Array; timeShare?: number };

/** The share that is done, then a serialised asset, a graph or a capacity. A message or text says why there is none. */
export type Report = number | Uint8Array | Uint32Array | Capacity | Message | string;

function work(job: Job, progress: (share: number) => void): Report {
  if ("names" in job) return readFiles(job.names, job.contents);
  const core = new Playground(job.asset ? "scene=crowd&plan=drawn&count=1" : job.link, !job.timeShare);
  if (job.asset) {
    core.openAsset(job.asset);
    core.open(job.link);
  }
  return job.timeShare ? findCapacity(core, job.timeShare, progress) : core.bake(progress);
}

addEventListener("message", ({ data: [module, job] }: MessageEvent<[WebAssembly.Module, Job]>) => {
  const report = (message: Report): void => postMessage(message);
  try {
    initSync({ module });
    report(work(job, report));
  } catch (error) {
    const { cause, message } = error as Error;
    report((cause as Message | undefined) ?? message);
  }
});

// The slow jobs, each in a core of its own: reading files, making a walk graph, timing the device, and
// running a lesson's checks. Given no job, it helps with the page's steps.

import {
  type Assessment,
  assessStep,
  confirmClaim,
  initSync,
  type Lesson,
  lessonChecks,
  type Message,
  Playground,
  PoolStep,
  type Proof,
  readFiles,
  type Step,
  type Verdict,
  verifyLesson,
} from "../../pkg/flurry";
import { type Capacity, findCapacity } from "./capacity";
import { runChunks } from "./chunkWorker";

/** A teacher's whole lesson, or a pupil's settings in an assignment. */
export type LessonJob = { lesson: Lesson } | { step: Step; settings: Record<string, string> };

/** A challenge that a pupil says is met, or a run of which a pooled point is wanted. */
type ClassJob = { claimed: Step; proof: Proof } | { pooled: Step; pairs: string };

/** With `timeShare`, a link is timed. Without, its graph is made. */
export type Job =
  | { names: string[]; contents: Uint8Array[] }
  | { link: string; asset?: Uint8Array; timeShare?: number }
  | LessonJob
  | ClassJob;

/**
 * The share that is done, then a serialised asset, a graph, a capacity, what checks found or a mean.
 * A message or text says why there is none.
 */
export type Report =
  | number
  | Uint8Array
  | Uint32Array
  | Capacity
  | Verdict[]
  | Assessment[]
  | { mean: number }
  | Message
  | string;

function work(job: Job, progress: (share: number) => void): Report {
  if ("names" in job) return readFiles(job.names, job.contents);
  if ("step" in job) return assessStep(job.step, Object.keys(job.settings), Object.values(job.settings));
  if ("pooled" in job) return { mean: new PoolStep(job.pooled).mean(job.pairs, progress) };
  if ("claimed" in job) {
    const { settings, replay, seen } = job.proof;
    const [names, values] = [0, 1].map((side) => settings.map((pair) => pair[side]));
    return confirmClaim(job.claimed, names, values, replay, Float64Array.from(seen));
  }
  if ("lesson" in job)
    return lessonChecks(job.lesson).map((check, index, all) => {
      progress(index / all.length);
      return verifyLesson(job.lesson, check);
    });
  const core = new Playground(job.asset ? "scene=crowd&plan=drawn&count=1" : job.link, !job.timeShare);
  if (job.asset) {
    core.openAsset(job.asset);
    core.open(job.link);
    core.make(Number.MAX_SAFE_INTEGER);
  }
  return job.timeShare ? findCapacity(core, job.timeShare, progress) : core.bake(progress);
}

self.onmessage = ({ data: [module, job] }: MessageEvent<[WebAssembly.Module, Job?]>) => {
  if (!job) {
    initSync({ module });
    runChunks();
    return;
  }
  const report = (message: Report): void => postMessage(message);
  try {
    initSync({ module });
    report(work(job, report));
  } catch (error) {
    const { cause, message } = error as Error;
    report((cause as Message | undefined) ?? message);
  }
};

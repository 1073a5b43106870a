// The last experiment of each method, as far as it came, for after a reload.

import { keep, recall } from "../core/database";

export interface KeptJob {
  link: string;
  /** What the core's `save` gave. */
  numbers: Float64Array;
  seconds: number;
}

/** Says whether it reached the device. */
export function keepJob(method: string, job: KeptJob): Promise<boolean> {
  return keep(`lab.${method}`, job);
}

export async function recallJob(method: string): Promise<KeptJob | undefined> {
  const job = (await recall(`lab.${method}`)) as Partial<KeptJob> | undefined;
  return typeof job?.link === "string" && job.numbers instanceof Float64Array ? (job as KeptJob) : undefined;
}

import { useEffect, useState } from "preact/hooks";
import { compiled } from "../core/engine";
import { startJob } from "../core/jobs";
import type { LessonJob } from "../core/worker";
import { text } from "./words";

interface Progress<Result> {
  /** How much is done, from 0 to 1. */
  share?: number;
  outcome?: Result[];
  failure?: string;
}

/** Runs checks in a worker, and stops them when the job changes or the component goes. */
export function useJob<Result>(job: LessonJob | undefined): Progress<Result> {
  const [state, setState] = useState<Progress<Result> & { job?: LessonJob }>({});
  useEffect(
    () =>
      job &&
      startJob(compiled, job, (report) => {
        if (typeof report === "number") setState({ job, share: report });
        else if (Array.isArray(report)) setState({ job, outcome: report as Result[] });
        else setState({ job, failure: text.checksStopped });
      }),
    [job],
  );
  return state.job === job ? state : {};
}

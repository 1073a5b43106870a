// The size of an experiment, Start and Cancel, its progress, and its results as a file.

import type { ComponentChildren, VNode } from "preact";
import { downloadCsv } from "../core/csv";
import { word } from "../core/messages";
import type { Session } from "../core/session";
import { fill, formatNumber, page } from "../core/strings";
import { agentsOf, type Draft } from "./draft";
import { Job } from "./job";
import { text, timeText } from "./words";

interface Props {
  session: Session;
  draft: Draft;
  job?: Job;
  children: ComponentChildren;
}

function Progress({ job }: { job: Job }): VNode {
  const { done, share, secondsLeft, seconds } = job.progress.value;
  const state = job.state.value;
  const values = { done: formatNumber(done), total: formatNumber(job.total), time: timeText(seconds) };
  const left = Number.isFinite(secondsLeft) ? fill(text.timeLeft, { time: timeText(secondsLeft) }) : "";
  return (
    <p class="progress" data-state={state}>
      {state !== "done" && <progress value={share} aria-label={text.progress} />}
      <span>{state === "running" && `${fill(text.running, values)} ${left}`}</span>
      <span role="status">{state !== "running" && fill(text[state], values)}</span>
    </p>
  );
}

export function RunBar({ session, draft: { form, runs, steps }, job, children }: Props): VNode {
  const state = job?.state.value;
  const current = job?.form.link === form.link ? job : undefined;
  const start = (): void => {
    // From here on the address holds every value of the experiment.
    session.frame({ experiment: form.pairs });
    const asset = session.description.peek().fileName ? session.asset : undefined;
    const next = current && state === "stopped" ? current : new Job(form.link);
    next
      .run(asset)
      .catch((error: Error) => session.notify(fill(text.workersFailed, { cause: error.message })));
  };
  const label =
    state === "running"
      ? page("cancel")
      : !current
        ? text.start
        : state === "done"
          ? text.again
          : text.resume;
  const agents = [...new Set(agentsOf(form))].map(formatNumber).join("–");
  const size = { runs: formatNumber(runs), steps: formatNumber(steps), agents };
  return (
    <>
      <div class="bar">
        <button
          type="button"
          class="button primary"
          onClick={state === "running" ? () => job?.cancel() : start}
        >
          {label}
        </button>
        {job && (current || state === "running") ? (
          <Progress job={job} />
        ) : (
          <p class="progress">{fill(text.size, size)}</p>
        )}
        {children}
        {job && (
          <button
            type="button"
            class="button"
            onClick={() => downloadCsv(`flurry-${form.method}.csv`, job.experiment.csv())}
          >
            {text.saveCsv}
          </button>
        )}
      </div>
      {job?.isKept.value === false && <p class="trouble">{text.notKept}</p>}
      {job?.trouble.value && (
        <p class="trouble" role="alert">
          {word(job.trouble.value)}
        </p>
      )}
    </>
  );
}

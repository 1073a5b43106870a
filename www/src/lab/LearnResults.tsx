// The policy and the measures as training goes on, and the learned policy beside other prey.

import type { VNode } from "preact";
import type { LearnReport } from "../../pkg/flurry";
import { openPolicy, savePolicy } from "../core/policyFile";
import type { Session } from "../core/session";
import { fill, words } from "../core/strings";
import PolicyDial from "../scenes/flock/PolicyDial";
import { Curves } from "./charts/Curves";
import { type Draft, leaveFor, setting } from "./draft";
import type { Job } from "./job";
import { Race } from "./Race";
import { Table } from "./Table";
import { estimateText, metricName, metricWords, text } from "./words";

function behaviourName(behaviour: string): string {
  return words.flock.params.behaviour.options?.[behaviour] ?? behaviour;
}

export function LearnResults({
  job: { form },
  report: { rounds, checks, dial },
}: {
  job: Job;
  report: LearnReport;
}): VNode {
  const last = Number(setting(form, "rounds"));
  // The interval of two runs is so wide that it would flatten the curve.
  const band = Number(setting(form, "seeds")) > 2 ? {} : { margin: undefined };
  const chart = (name: string, metric: number): VNode => {
    const training = {
      name: text.inTraining,
      points: rounds.map((own, round) => ({ at: round + 1, ...own[metric], ...band })),
    };
    const levels = checks
      .filter(([behaviour]) => form.watched.slice(0, -1).includes(behaviour))
      .map(([behaviour, own]) => ({
        name: behaviourName(behaviour),
        points: [0, last].map((at) => ({ at, ...own[metric] })),
      }));
    const x = { name: text.round, low: 0, high: last };
    return (
      <div key={name}>
        <Curves
          title={metricWords(form, name).label}
          x={x}
          yName={metricName(form, name)}
          curves={[training, ...levels]}
          shape={0.66}
        />
        <p class="help">{metricWords(form, name).help}</p>
      </div>
    );
  };
  return (
    <section class="results" aria-label={text.results}>
      <div class="charts">
        <PolicyDial dial={dial} />
        {form.measured.map(chart)}
      </div>
      {checks.length > 0 && (
        <Table
          caption={fill(text.onUnseen, { seeds: setting(form, "unseen_seeds") ?? "" })}
          head={[text.prey, ...form.measured.map((name) => metricName(form, name))]}
          rows={checks.map(([behaviour, own]) => [behaviourName(behaviour), ...own.map(estimateText)])}
        />
      )}
    </section>
  );
}

/** The policy that has just been trained, or else the one that the run was given. */
export function PolicyRace({
  session,
  draft,
  job,
}: {
  session: Session;
  draft: Draft;
  job?: Job;
}): VNode | null {
  if (job?.state.value === "running") return null;
  const isLoaded = draft.rivals.length > 0 && job?.form.link !== draft.form.link;
  const [{ form }, { rivals: links }] =
    !isLoaded && job?.findings.value ? [job, job.findings.value] : [draft, draft];
  const learned = links.at(-1);
  return (
    <>
      <div class="row">
        {learned && (
          <>
            <button type="button" class="button primary" onClick={() => leaveFor(session, learned)}>
              {text.applyPolicy}
            </button>
            <button type="button" class="button" onClick={() => savePolicy(learned)}>
              {text.savePolicy}
            </button>
          </>
        )}
        <label class="button">
          {text.loadPolicy}
          <input
            type="file"
            class="unseen"
            onChange={({ currentTarget }) => {
              for (const file of currentTarget.files ?? []) void openPolicy(session, file);
              currentTarget.value = "";
            }}
          />
        </label>
      </div>
      {learned && (
        <Race session={session} form={form} links={links} names={form.watched.map(behaviourName)} />
      )}
    </>
  );
}

// The search as it goes, what it found, and how that does on seeds that it never saw.

import type { VNode } from "preact";
import type { Trace, TuneReport } from "../../pkg/flurry";
import type { Session } from "../core/session";
import { fill } from "../core/strings";
import { type Curve, Curves } from "./charts/Curves";
import { leaveFor, setting } from "./draft";
import type { Findings, Job } from "./job";
import { Race } from "./Race";
import { Table } from "./Table";
import { WeightSpace } from "./WeightSpace";
import { estimateText, metricName, optimiserName, paramName, text, valueName } from "./words";

interface Props {
  session: Session;
  job: Job;
  findings: Findings;
  report: TuneReport;
}

/** The least cost so far, as a staircase. */
function convergence({ optimiser, candidates }: Trace): Curve {
  const points = candidates.flatMap(({ best }, index) => {
    const before = candidates[Math.max(index - 1, 0)].best;
    const matters = best === index || index === candidates.length - 1;
    return matters ? [before, best].map((own) => ({ at: index + 1, mean: candidates[own].cost })) : [];
  });
  return { name: optimiserName(optimiser), points };
}

export function TuneResults({ session, job, findings: { rivals, result }, report }: Props): VNode {
  const { form } = job;
  const { best, check } = report;
  const evaluations = Number(setting(form, "evaluations"));
  const untuned = {
    name: text.untuned,
    points: [0, evaluations].map((at) => ({ at, mean: report.untunedCost })),
  };
  const isRunning = job.state.value === "running";
  return (
    <section class="results" aria-label={text.results}>
      <WeightSpace form={form} report={report}>
        <Curves
          title={text.convergence}
          x={{ name: text.evaluations, low: 0, high: evaluations }}
          yName={text.leastCost}
          curves={[...report.traces.map(convergence), untuned]}
          shape={0.72}
          fromZero={false}
        />
      </WeightSpace>
      {!best && job.state.value === "done" && (
        <p class="trouble" role="alert">
          {text.noCost}
        </p>
      )}
      {best && result && (
        <div class="tables">
          <div>
            <Table
              caption={text.found}
              head={[text.parameter, text.untuned, text.tuned]}
              rows={form.axes.map(({ param }, axis) => [
                paramName(form, param),
                ...[report.untunedValues, best.values].map((values) => valueName(form, param, values[axis])),
              ])}
            />
            <button type="button" class="button primary" onClick={() => leaveFor(session, result)}>
              {text.applyTuned}
            </button>
          </div>
          {check && (
            <Table
              caption={fill(text.onUnseen, { seeds: setting(form, "unseen_seeds") ?? "" })}
              head={[text.metric, text.untuned, text.tuned]}
              rows={[text.cost, ...form.measured.map((name) => metricName(form, name))].map((name, index) => [
                name,
                ...[check.untuned, check.tuned].map((own) => estimateText(own[index])),
              ])}
            />
          )}
        </div>
      )}
      {best && !isRunning && (
        <Race session={session} form={form} links={rivals} names={[text.untuned, text.tuned]} />
      )}
    </section>
  );
}

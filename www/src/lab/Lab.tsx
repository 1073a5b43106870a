// The lab's view: the method, its set-up, the Start button and the results.

import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { draftOf, sharedLink } from "../core/classLink";
import { word } from "../core/messages";
import type { Player } from "../core/player";
import type { Session } from "../core/session";
import { LinkButtons } from "../ui/dialogs/LinkButtons";
import { type Draft, edit, faults, readDraft } from "./draft";
import { Job, jobs } from "./job";
import { LearnResults, PolicyRace } from "./LearnResults";
import { Race } from "./Race";
import { RunBar } from "./RunBar";
import { Setup } from "./Setup";
import { SweepResults } from "./SweepResults";
import { TuneResults } from "./TuneResults";
import { examples, methods, paramName, text, valueName } from "./words";
import "./lab.css";

/** The value that the Lab button gives the link's name `lab`. */
const JUST_OPENED = "open";
const METHOD_FOR_MODEL: Record<string, string> = { troop: "tune", prey: "learn" };

/** What the lab showed last, and for which kind of run. */
let last: { subject: string; lab?: string; experiment?: string } | undefined;

/** Comes back to the last experiment, and drops one that was made for another scene, model or thing to learn. */
function useFittingPairs(session: Session): boolean {
  const model = String(session.get("model"));
  // Other senses or another reward have a usual training of their own.
  const problem = model === "prey" ? `${session.get("senses")} ${session.get("reward")}` : "";
  const subject = `${session.description.value.scene} ${model} ${problem}`;
  const [lab, experiment] = [session.framing("lab"), session.framing("experiment")];
  const isLeftOver = experiment !== undefined && experiment === last?.experiment && subject !== last.subject;
  useLayoutEffect(() => {
    const earlier = last?.subject === subject ? last : undefined;
    if (lab === JUST_OPENED)
      session.frame({
        lab: earlier?.lab ?? METHOD_FOR_MODEL[model] ?? "sweep",
        experiment: earlier?.experiment,
      });
    else if (isLeftOver)
      session.frame({ lab: lab === "learn" && !problem ? "sweep" : lab, experiment: undefined });
    else if (lab) last = { subject, lab, experiment };
  });
  return lab !== undefined && lab !== JUST_OPENED && !isLeftOver;
}

function Examples({ session, draft }: { session: Session; draft: Draft }): VNode | null {
  if (!session.access.offersPresets) return null;
  return (
    <section class="examples" aria-label={text.examples}>
      <h3>{text.examples}</h3>
      <div>
        {draft.form.examples.map(({ name, link }) => (
          <button type="button" key={name} onClick={() => session.openScene(readDraft(link).form.link)}>
            <strong>{examples[name].label}</strong>
            <span class="help">{examples[name].help}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function Results({ player, job }: { player: Player; job: Job }): VNode | null {
  const findings = job.findings.value;
  if (!findings) return null;
  const { report } = findings;
  if (report.kind === "sweep") return <SweepResults player={player} job={job} report={report} />;
  const shared = { session: player.session, job, findings };
  return report.kind === "tune" ? (
    <TuneResults {...shared} report={report} />
  ) : (
    <LearnResults {...shared} report={report} />
  );
}

function Comparison({ session, draft: { form, rivals } }: { session: Session; draft: Draft }): VNode {
  const [{ param, from, to }] = form.axes;
  const names = [from, to].map((value) => `${paramName(form, param)}: ${valueName(form, param, value)}`);
  return <Race session={session} form={form} links={rivals} names={names} plots />;
}

/** A click may fold the set-up or fill in a chart, and so put something else under the second of a double click. */
function useSingleClicks(): (event: MouseEvent) => void {
  const first = useRef<EventTarget | null>(null);
  return (event) => {
    if (event.detail <= 1) first.current = event.target;
    else if (event.target !== first.current || (event.target as Element).matches(".primary")) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
}

function Experiment({ player }: { player: Player }): VNode {
  const { session } = player;
  // The address changes together with the description.
  const address = useComputed(() => session.description.value && session.address).value;
  const draft = useMemo(() => readDraft(address), [address]);
  const { form } = draft;
  const job = jobs.value[form.method];
  const isCurrent = job?.form.link === form.link;
  // The set-up folds away while its results are on show, until the user says otherwise.
  const [unfoldedFor, unfold] = useState<Job>();
  const showsSetup = !isCurrent || unfoldedFor === job;
  useEffect(() => void Job.recall(String(form.method)), [form.method]);
  const notices = faults.value?.link === form.link ? faults.value.notices : [];
  const link = (): string => {
    // From here on the address holds every value of the experiment.
    session.frame({ experiment: form.pairs });
    return sharedLink(session);
  };
  return (
    <div class="experiment" onClickCapture={useSingleClicks()}>
      <div class="bar heading">
        <nav class="segments" aria-label={text.method}>
          {form.methods.map((method) => (
            <button
              type="button"
              key={method}
              aria-pressed={method === form.method}
              hidden={method === "learn" && session.get("model") !== "prey" && !session.access.offersPresets}
              onClick={() => {
                const earlier = jobs.peek()[method]?.form;
                if (earlier?.origin === form.origin)
                  session.frame({ lab: method, experiment: earlier.pairs });
                else edit(session, { lab: method });
              }}
            >
              {methods[method].label}
            </button>
          ))}
        </nav>
        <LinkButtons link={link} title={draftOf(session).title} />
      </div>
      {[...draft.notices, ...notices].map((notice) => (
        <p class="trouble" role="alert" key={word(notice)}>
          {word(notice)}
        </p>
      ))}
      {showsSetup && <Setup key={form.method} session={session} form={form} />}
      {form.method === "compare" ? (
        <Comparison session={session} draft={draft} />
      ) : (
        <RunBar session={session} draft={draft} job={job}>
          {isCurrent && (
            <button
              type="button"
              class="button"
              aria-expanded={showsSetup}
              onClick={() => unfold(showsSetup ? undefined : job)}
            >
              {text.setup}
            </button>
          )}
        </RunBar>
      )}
      {job && !isCurrent && (
        <p class="trouble">
          {text.earlierResults}{" "}
          <button type="button" class="button" onClick={() => session.openScene(job.form.link)}>
            {text.backToThem}
          </button>
        </p>
      )}
      {job && <Results key={job.form.link} player={player} job={job} />}
      {form.method === "learn" && <PolicyRace session={session} draft={draft} job={job} />}
      <Examples session={session} draft={draft} />
    </div>
  );
}

export default function Lab({ player }: { player: Player }): VNode | null {
  return useFittingPairs(player.session) ? <Experiment player={player} /> : null;
}

// The experiment that the address describes: the page's own run, with the link's `lab` pairs.

import { signal } from "@preact/signals";
import { type Form, LabExperiment, type Message, type Value } from "../../pkg/flurry";
import type { Session } from "../core/session";

export interface Draft {
  form: Form;
  notices: Message[];
  runs: number;
  /** The most that all runs take together. */
  steps: number;
  rivals: string[];
}

/** What was wrong with the last change to the set-up. The next change replaces it. */
export const faults = signal<{ link: string; notices: Message[] } | undefined>(undefined);

/** `changes` are named as in the link, such as `lab_seeds`. */
export function readDraft(link: string, changes: Record<string, Value> = {}): Draft {
  const experiment = new LabExperiment(link, Object.keys(changes), Object.values(changes).map(String));
  const [, runs, steps] = experiment.progress();
  const draft = {
    form: experiment.form(),
    notices: experiment.notices(),
    runs,
    steps,
    rivals: experiment.rivals(),
  };
  experiment.free();
  return draft;
}

/** Changes the experiment in the address. Learning needs prey, so that may also change the run. */
export function edit(session: Session, changes: Record<string, Value>): void {
  const { form, notices } = readDraft(session.address, changes);
  const { scene, preset } = session.description.peek();
  const isOtherRun = form.scene !== scene || form.preset !== preset;
  if (isOtherRun) session.openScene(form.link);
  else session.frame({ lab: String(form.method), experiment: form.pairs });
  faults.value = isOtherRun ? undefined : { link: form.link, notices };
}

/** Closes the lab on a run. The Back button leads to the lab again. */
export function leaveFor(session: Session, link: string): void {
  const before = session.opened.peek();
  session.openScene(link);
  // A lock may have refused it.
  if (session.opened.peek() !== before) session.frame({ lab: undefined, experiment: undefined });
}

/** The fewest and the most agents in a run. */
export function agentsOf({ axes, agents }: Form): number[] {
  const axis = axes.find(({ param }) => param.name === "count");
  return (axis ? [+axis.from, +axis.to] : [agents, agents]).sort((a, b) => a - b);
}

export function setting(form: Form, name: string): Value | undefined {
  return form.fields.find(({ param }) => param.name === name)?.value;
}

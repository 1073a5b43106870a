// What the editor takes from the scene on show.

import type { Description, Step } from "../../../pkg/flurry";
import { runPairs } from "../../core/runPairs";
import type { Session } from "../../core/session";
import { programOf } from "../../scenes/flock/program/read";

/** A step keeps its program as text, beside its link. */
export function sceneOnShow(session: Session): Pick<Step, "link" | "program"> {
  const program = programOf(session);
  const pairs = runPairs(session.core, false).split("&");
  return { link: pairs.filter((pair) => !pair.startsWith("program=")).join("&"), program };
}

export function metricsOf({ metrics, unusedMetrics }: Description): string[] {
  return metrics.map(({ name }) => name).filter((name) => !unusedMetrics.includes(name));
}

/**
 * How the scene on show differs from the step's, as a check's changes. A program is given by `name`, and
 * added to the step under it.
 */
export function takeChanges(session: Session, written: Description, step: Step, name: string): string[] {
  const { controls, attachments, marks } = session.description.peek();
  const [before, now] = [new Map(written.attachments), new Map(attachments)];
  const changed = (kind: string): boolean => now.has(kind) && now.get(kind) !== before.get(kind);
  if (changed("program"))
    step.programs = [
      ...step.programs.filter((own) => own.name !== name),
      { name, source: now.get("program") ?? "" },
    ];
  const values = new Map(written.controls.map(({ param, value }) => [param.name, value]));
  const placing = ({ id, kind, numbers }: Description["marks"][number]): string =>
    `place ${id} ${kind} ${numbers.join(" ")}`;
  return [
    ...(changed("program") ? [`program=${name}`] : []),
    ...(changed("formula") ? [`formula=${now.get("formula")}`] : []),
    ...controls
      .filter(
        ({ param, value, base }) => param.applies !== "display" && value !== (values.get(param.name) ?? base),
      )
      .map(({ param, value }) => `${param.name}=${value}`),
    ...written.marks
      .filter(({ id }) => !marks.some((mark) => mark.id === id))
      .map(({ id }) => `remove ${id}`),
    ...marks.map(placing).filter((action) => !written.marks.map(placing).includes(action)),
  ];
}

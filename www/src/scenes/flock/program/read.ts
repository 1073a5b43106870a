// What the page knows of the program that is running.

import type { ProgramTrace, Species } from "../../../../pkg/flurry";
import { LIVE_OPERATIONS } from "../../../core/readings";
import type { Session } from "../../../core/session";
import { probe } from "../probes";

/** Its text, if the flock runs one. */
export function programOf(session: Session): string | undefined {
  return session.get("model") === "program"
    ? String(session.get("program") ?? session.core.asProgram() ?? "")
    : undefined;
}

/** Whether its text has one of these words, outside its comments. */
export function mentions(session: Session, words: RegExp): boolean {
  return words.test(programOf(session)?.replace(/#.*/g, "") ?? "");
}

/** Each with its number now. The animals' arrays hold them in this order. */
export function readSpecies(session: Session): (Species & { count: number })[] {
  const all = probe(session, "species");
  const names = all.map(({ name }) => `count_${name.toLowerCase()}`);
  const counts = session.core.measure(names, LIVE_OPERATIONS);
  return all.map((species, index) => ({ ...species, count: counts[index] || 0 }));
}

/** Whether the first species looks like starlings, and flies in space. Such a flock is drawn to scale. */
export function isMurmuration(session: Session): boolean {
  return session.description.value.stage.size[2] > 0 && probe(session, "species")[0]?.look === "starling";
}

/** The selected animal's coming step. */
export function readTrace(session: Session): ProgramTrace | undefined {
  return Number(session.get("selected")) > 0 ? probe(session, "trace") : undefined;
}

/** A program that measures `score` and `time_left` is a game. */
export function isGame(session: Session): boolean {
  const { metrics, unusedMetrics } = session.description.value;
  const has = (name: string): boolean =>
    metrics.some((own) => own.name === name) && !unusedMetrics.includes(name);
  return has("my_score") && has("my_time_left");
}

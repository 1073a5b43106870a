// Checks a challenge against the live metrics.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Condition, Goal, Step } from "../../pkg/flurry";
import type { Player } from "../core/player";
import type { Sample } from "../core/readings";
import { decimal, fill, formatNumber } from "../core/strings";
import { conditionInWords, text } from "./words";
import { amend, evidence, workOn } from "./work";

function reading(sample: Sample | undefined, metric: string): number {
  return (metric === "time" ? sample?.time : sample?.values[metric]) ?? Number.NaN;
}

function holds({ metric, sign, value, margin }: Condition, sample: Sample | undefined): boolean {
  const found = reading(sample, metric);
  return { "<": found < value, ">": found > value, "=": Math.abs(found - value) <= margin }[sign];
}

/** The times of the last readings, as far back as the goal has held without a break. */
function heldAt({ conditions }: Goal, history: Sample[]): number[] {
  const broken = history.findLastIndex((sample) => !conditions.every((term) => holds(term, sample)));
  return history.slice(broken + 1).map(({ time }) => time);
}

interface Props {
  player: Player;
  lesson: string;
  step: Step;
  goal: Goal;
  /** Whether the run on show is the pupil's own. */
  counts: boolean;
}

export function Challenge({ player: { session, readings }, lesson, step, goal, counts }: Props): VNode {
  const history = readings.history.value;
  const times = heldAt(goal, history);
  const held = times.length > 0 ? times[times.length - 1] - times[0] : undefined;
  const isMet = counts && held !== undefined && held >= goal.hold;
  const isSolved = step.id in workOn(lesson).solved;
  useEffect(() => {
    if (!isMet || isSolved) return;
    const from = times.findLastIndex((time) => times[times.length - 1] - time >= goal.hold);
    const proof = {
      ...evidence(session, step),
      seen: times.slice(from).map((time) => Number(time.toFixed(4))),
    };
    amend(lesson, ({ solved }) => ({ solved: { ...solved, [step.id]: proof } }));
  }, [isMet]);
  return (
    <div class="goal">
      <ul>
        {goal.conditions.map((term) => {
          const now = holds(term, history.at(-1));
          return (
            <li key={term.metric + term.sign} class={now ? "met" : ""}>
              <b role="img" aria-label={now ? text.met : text.notMet}>
                {now ? "✓" : "○"}
              </b>
              {conditionInWords(session.description.value.scene, term)}
              <span>{fill(text.now, { value: formatNumber(reading(history.at(-1), term.metric)) })}</span>
            </li>
          );
        })}
      </ul>
      {goal.hold > 0 && !isSolved && (
        <label class="help">
          {fill(text.hold, { seconds: decimal(goal.hold) })}
          <progress max={goal.hold} value={held ?? 0} />
        </label>
      )}
      <p role="status" class={isSolved ? "solved" : ""}>
        {isSolved && text.solved}
      </p>
    </div>
  );
}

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

/** For how many seconds the goal has now held without a break; nothing if it does not hold. */
function heldFor({ conditions }: Goal, history: Sample[]): number | undefined {
  const broken = history.findLastIndex((sample) => !conditions.every((term) => holds(term, sample)));
  const first = history[broken + 1];
  return first && history[history.length - 1].time - first.time;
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
  const held = heldFor(goal, history);
  const isMet = counts && held !== undefined && held >= goal.hold;
  const isSolved = step.id in workOn(lesson).solved;
  useEffect(() => {
    if (isMet && !isSolved)
      amend(lesson, ({ solved }) => ({ solved: { ...solved, [step.id]: evidence(session, step) } }));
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

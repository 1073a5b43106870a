// A challenge that is checked in fresh runs of the pupil's work, and shows which checks pass.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Assessment, Step } from "../../pkg/flurry";
import { word } from "../core/messages";
import type { Player } from "../core/player";
import { fill } from "../core/strings";
import { LayoutSketch } from "./LayoutSketch";
import { useJob } from "./useJob";
import { conditionInWords, text } from "./words";
import { amend, type Evidence, evidence, workOn } from "./work";

interface Props {
  player: Player;
  lesson: string;
  step: Step;
  /** Whether the run on show is the pupil's own. */
  counts: boolean;
}

export function Assignment({ player: { session }, lesson, step, counts }: Props): VNode {
  const [tried, setTried] = useState<Evidence>();
  const { outcome, failure } = useJob<Assessment>(
    useMemo(() => tried && { step, settings: tried.settings }, [tried]),
  );
  useEffect(() => {
    if (tried && counts && outcome?.every(({ passed }) => passed))
      amend(lesson, ({ solved }) => ({ solved: { ...solved, [step.id]: tried } }));
  }, [outcome]);
  const { scene } = session.description.value;
  const { goal, layouts, forbidden } = step.checks;
  const isRunning = tried !== undefined && !outcome && !failure;
  const isStale =
    outcome && JSON.stringify(tried?.settings) !== JSON.stringify(evidence(session, step).settings);
  const isSolved = step.id in workOn(lesson).solved;
  const passed = outcome?.filter(({ passed }) => passed).length ?? 0;
  return (
    <div class="goal">
      {goal && (
        <p class="help">
          {goal.conditions.map((own) => conditionInWords(scene, own)).join(" · ")}
          {goal.hold > 0 && ` · ${fill(text.hold, { seconds: goal.hold })}`}
        </p>
      )}
      {forbidden.length > 0 && <p class="help">{fill(text.forbidden, { words: forbidden.join(", ") })}</p>}
      <div class="layouts">
        {layouts.map((layout, index) => (
          <LayoutSketch key={index} layout={layout} number={index + 1} />
        ))}
      </div>
      <button
        type="button"
        class="button"
        onClick={() => setTried(isRunning ? undefined : evidence(session, step))}
      >
        {isRunning ? text.stopChecks : text.runChecks}
      </button>
      {isRunning && <progress aria-label={text.runChecks} />}
      <p role="status">
        {failure}{" "}
        {outcome && fill(isStale ? text.passedBefore : text.passed, { passed, count: outcome.length })}
      </p>
      <ul class="verdicts">
        {outcome?.map(({ name, passed, found }, index) => (
          <li key={index} class={passed ? "passed" : "failed"}>
            <b role="img" aria-label={passed ? text.met : text.notMet}>
              {passed ? "✓" : "✗"}
            </b>
            {fill(text.checked, { name: word(name), found: word(found) })}
          </li>
        ))}
      </ul>
      <p role="status" class={isSolved ? "solved" : ""}>
        {isSolved && text.solved}
      </p>
    </div>
  );
}

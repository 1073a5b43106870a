// How an answer or a challenge came out.

import type { VNode } from "preact";
import type { StepMarks } from "../../pkg/flurry";
import { word } from "../core/messages";
import { fill } from "../core/strings";
import { text as lessonText } from "../lessons/words";
import type { Roll, Verdict } from "./roll";
import { text } from "./words";

export function verdictOf(roll: Roll, { claim }: StepMarks): Verdict {
  return claim === undefined
    ? { outcome: "unmet", checks: [] }
    : (roll.verdicts.value[claim] ?? { outcome: "unchecked", checks: [] });
}

export function Tick({ isRight }: { isRight: boolean }): VNode {
  return (
    <b role="img" class={isRight ? "right" : "wrong"} aria-label={isRight ? text.right : text.wrong}>
      {isRight ? "✓" : "✗"}
    </b>
  );
}

export function Outcome({ verdict: { outcome, checks } }: { verdict: Verdict }): VNode {
  const passed = checks.filter(({ passed }) => passed).length;
  return (
    <span class={`standing ${outcome}`}>
      {text.outcomes[outcome]}
      {checks.length > 1 && passed < checks.length && ` ${passed}/${checks.length}`}
    </span>
  );
}

export function Checks({ verdict }: { verdict: Verdict }): VNode | null {
  if (verdict.outcome === "unmet" && verdict.checks.length === 0) return null;
  return (
    <div class="checks">
      <Outcome verdict={verdict} />
      {verdict.checks.map(({ name, passed, found }, index) => (
        <div key={index}>
          <Tick isRight={passed} /> {fill(lessonText.checked, { name: word(name), found: word(found) })}
        </div>
      ))}
    </div>
  );
}

import type { ComponentChildren, VNode } from "preact";
import type { Step } from "../../pkg/flurry";
import { fill } from "../core/strings";
import { text } from "./words";

interface Props {
  steps: Step[];
  current: number;
  onGo(index: number): void;
  /** Buttons that come first. */
  before: ComponentChildren;
  children?: ComponentChildren;
}

/** A button for each step. */
export function Steps({ steps, current, onGo, before, children }: Props): VNode {
  return (
    <nav class="steps" aria-label={text.steps}>
      {before}
      {steps.map(({ title }, index) => (
        <button
          type="button"
          key={index}
          title={title}
          aria-label={`${fill(text.step, { number: index + 1, count: steps.length })}: ${title}`}
          aria-current={index === current && "step"}
          onClick={() => onGo(index)}
        >
          {index + 1}
        </button>
      ))}
      {children}
    </nav>
  );
}

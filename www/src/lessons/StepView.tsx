// One step of a lesson: read, predict, try, explain.

import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { type Block, isAssignment, type Step } from "../../pkg/flurry";
import type { Player } from "../core/player";
import { lazy } from "../ui/Lazy";
import { Assignment } from "./Assignment";
import { Controls, metricsOf } from "./Bench";
import { Captures } from "./Captures";
import { Challenge } from "./Challenge";
import { Prose } from "./Prose";
import { Question, useLockedPredictions } from "./Question";
import { text } from "./words";

const RecordPoint = lazy(() => import("../class/RecordPoint"));

interface Props {
  player: Player;
  lesson: string;
  step: Step;
  /** Whether the run on show is the pupil's own. */
  counts: boolean;
}

/** It sticks to the top of the column, and tells the controls how far to keep clear of it when they take the focus. */
function Instruction({ children }: { children: VNode }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const own = element.current as HTMLElement;
    const observer = new ResizeObserver(() =>
      own.parentElement?.style.setProperty("--instruction", `${own.offsetHeight}px`),
    );
    observer.observe(own);
    return () => observer.disconnect();
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long one scrolls, which must work by keyboard
    <div class="instruction" tabIndex={0} ref={element}>
      {children}
    </div>
  );
}

export function StepView(props: Props): VNode {
  const { player, lesson, step } = props;
  const { goal, still } = step.checks;
  const isAssigned = useMemo(() => isAssignment(step), [step]);
  const bench = useRef<HTMLDivElement>(null);
  const isPlaying = player.playing.value;
  useLockedPredictions(player, lesson, step);
  // Play may be pressed on the picture while the instruction is still below the fold.
  useEffect(() => {
    const column = bench.current?.closest(".content");
    const isBelow =
      column &&
      bench.current &&
      bench.current.getBoundingClientRect().bottom > column.getBoundingClientRect().bottom - 60;
    if (isPlaying && isBelow && player.session.core.steps < 30)
      bench.current?.scrollIntoView({ block: "start" });
  }, [isPlaying]);
  const show = ({ kind, key, text: source, picture, answer }: Block, index: number): VNode => {
    if (kind === "text") return <Prose key={key} text={source} />;
    if (kind === "picture") return <img key={key} src={picture} alt={source} />;
    if (kind === "hint" || kind === "equations")
      return (
        <details key={key}>
          <summary>{text.kinds[kind]}</summary>
          <Prose text={source} />
        </details>
      );
    return (
      <div key={key} class={`ask ${kind}`}>
        <h4>{text.kinds[kind]}</h4>
        <Prose text={source} id={`ask-${index}`} />
        {answer && <Question lesson={lesson} name={key} answer={answer} askedBy={`ask-${index}`} />}
      </div>
    );
  };
  const blocks = step.blocks.map(show);
  // The controls follow the last instruction, which stays in sight for as long as they do. Its hints come next.
  const instruction = step.blocks.findLastIndex(({ kind }) => kind === "try" || kind === "challenge");
  const at = instruction < 0 ? blocks.length : instruction;
  const after = step.blocks.findIndex(({ kind }, index) => index > at && kind !== "hint");
  const end = after < 0 ? blocks.length : after;
  return (
    <>
      {blocks.slice(0, at)}
      <div class="bench" ref={bench}>
        {instruction >= 0 && <Instruction>{blocks[at]}</Instruction>}
        <Controls {...props} />
        {isAssigned ? <Assignment {...props} /> : goal && <Challenge {...props} goal={goal} />}
        {step.checks.pool && <RecordPoint {...props} />}
        {blocks.slice(at + 1, end)}
      </div>
      {metricsOf(step).length > 0 && !still && <Captures {...props} />}
      {blocks.slice(end)}
    </>
  );
}

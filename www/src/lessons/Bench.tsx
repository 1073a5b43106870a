// Where the student tries things: the step's controls, its plot, and the plots that were captured.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Player } from "../core/player";
import { fill, page } from "../core/strings";
import { SceneControl } from "../ui/Control";
import { ICONS, IconButton } from "../ui/Icon";
import type { Step } from "./lesson";
import { Sketch } from "./Sketch";
import { text } from "./words";
import { amend, type Capture, evidence, workOn } from "./work";

const MOST_POINTS = 150;
/** In one step. It keeps a student's work well inside the browser's storage. */
const MOST_CAPTURES = 8;

interface Props {
  player: Player;
  lesson: string;
  step: Step;
}

function Controls({ player, step }: Props): VNode {
  const { session } = player;
  const { controls } = session.description.value;
  const control = (name: string): VNode | undefined => {
    const row = controls.find(({ param, relevant }) => relevant && param.name === name);
    // A reset goes back to where the step began, and not to the preset.
    const start = new URLSearchParams(step.link).get(name) ?? row?.base ?? "";
    const base = row?.param.kind === "choice" ? start : Number(start);
    return row && <SceneControl key={name} row={{ ...row, base }} session={session} />;
  };
  return <div>{step.controls.map(control)}</div>;
}

function Captures({ player: { session, readings }, lesson, step }: Props): VNode {
  const [removed, setRemoved] = useState<Capture>();
  const own = workOn(lesson).captures.filter((capture) => capture.step === step.id);
  const add = (capture: Capture): void => {
    amend(lesson, ({ captures }) => ({ captures: [...captures, capture] }));
    setRemoved(undefined);
  };
  const remove = (capture: Capture): void => {
    amend(lesson, ({ captures }) => ({ captures: captures.filter((other) => other !== capture) }));
    setRemoved(capture);
  };
  const metric = readings.plotted.value ?? "";
  const samples = readings.history.value.filter(({ values }) => Number.isFinite(values[metric]));
  const capture = (): void => {
    const stride = Math.ceil(samples.length / MOST_POINTS);
    const round = (number: number): number => Number(number.toPrecision(5));
    add({
      ...evidence(session, step),
      step: step.id,
      metric,
      unit: session.description.peek().metrics.find(({ name }) => name === metric)?.unit ?? "",
      points: samples
        .filter((_, index) => (samples.length - 1 - index) % stride === 0)
        .map(({ time, values }) => [round(time), round(values[metric])]),
    });
  };
  const isFull = own.length >= MOST_CAPTURES;
  return (
    <>
      <div class="buttons">
        <button type="button" class="button" disabled={samples.length < 2 || isFull} onClick={capture}>
          {text.capture}
        </button>
        {removed && (
          <button type="button" class="button" onClick={() => add(removed)}>
            {page("undo")}
          </button>
        )}
      </div>
      <p class="help" role="status">
        {own.length > 0 && fill(isFull ? text.capturesFull : text.captured, { count: own.length })}
      </p>
      {own.map((capture, index) => (
        <div class="captured" key={index}>
          <Sketch capture={capture} />
          <IconButton icon={ICONS.close} label={text.removeCapture} onClick={() => remove(capture)} />
        </div>
      ))}
    </>
  );
}

/** `children` stand above the controls. */
export function Bench({ children, ...props }: Props & { children: ComponentChildren }): VNode {
  const { player, step } = props;
  const goals = step.goal?.terms.map(({ metric }) => metric).filter((metric) => metric !== "time") ?? [];
  const metrics = [...new Set([...step.plotted, ...goals])];
  useEffect(() => {
    player.readings.asked.value = metrics;
    return () => {
      player.readings.asked.value = undefined;
    };
  }, [metrics.join()]);
  const element = useRef<HTMLDivElement>(null);
  const isPlaying = player.playing.value;
  // Play may be pressed on the picture while the controls are still below the fold.
  useEffect(() => {
    if (isPlaying && player.session.core.steps < 30) element.current?.scrollIntoView({ block: "nearest" });
  }, [isPlaying]);
  return (
    <div class={step.still ? "bench still" : "bench"} ref={element}>
      {children}
      <Controls {...props} />
      {metrics.length > 0 && !step.still && <Captures {...props} />}
    </div>
  );
}

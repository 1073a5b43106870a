// The plots that a pupil keeps, to hand in.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Step } from "../../pkg/flurry";
import type { Player } from "../core/player";
import { fill, page } from "../core/strings";
import { ICONS, IconButton } from "../ui/Icon";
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

export function Captures({ player: { session, readings }, lesson, step }: Props): VNode {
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

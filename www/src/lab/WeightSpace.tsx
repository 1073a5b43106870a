// An optimiser's candidates, generation by generation, seen two parameters at a time.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Candidate, Form, TuneReport } from "../../pkg/flurry";
import { fill } from "../core/strings";
import type { Area } from "../ui/chart/Axes";
import { axisOver, pen } from "../ui/chart/scale";
import { Chart } from "./charts/Chart";
import { dots } from "./charts/Curves";
import { Input } from "./inputs";
import { paramAxis } from "./SweepResults";
import { optimiserName, text } from "./words";

/** Milliseconds that a replay gives each generation, and the longest that it takes in all. */
const BEAT = 500;
const LONGEST = 12_000;

const STAR = "M0-1 .27-.33.95-.31.42.14.59.81 0 .42-.59.81-.42.14-.95-.31-.27-.33z";
const marks = {
  present: (em: number): VNode => <circle r={0.36 * em} fill={pen(0).stroke} />,
  earlier: (em: number): VNode => <circle r={0.18 * em} fill={pen(3).stroke} opacity="0.45" />,
  best: (em: number): VNode => <path d={STAR} transform={`scale(${0.85 * em})`} fill={pen(1).stroke} />,
  untuned: (em: number): VNode => (
    <path
      d="M-1-1H1V1H-1z"
      transform={`scale(${0.36 * em})`}
      fill="none"
      stroke={pen(2).stroke}
      stroke-width="0.5"
    />
  ),
};

export function WeightSpace({
  form,
  report,
  children,
}: {
  form: Form;
  report: TuneReport;
  children: VNode;
}): VNode {
  const [chosen, choose] = useState(0);
  // Nothing follows the latest generation.
  const [held, hold] = useState<number>();
  const [replays, replay] = useState(false);
  const { candidates, optimiser } = report.traces[chosen];
  const latest = candidates.at(-1)?.generation ?? 0;
  const generation = Math.min(held ?? latest, latest);
  useEffect(() => {
    if (!replays) return;
    const next = (): void => (generation < latest ? hold(generation + 1) : replay(false));
    const timer = setTimeout(next, Math.min(BEAT, LONGEST / latest));
    return () => clearTimeout(timer);
  }, [replays, generation, latest]);

  const present = candidates.filter((own) => own.generation === generation);
  const earlier = candidates.filter((own) => own.generation < generation);
  const best = present.length > 0 ? candidates[present[present.length - 1].best] : undefined;
  const axes = form.axes.map((axis) => paramAxis(form, axis));
  const plane = (first: number): VNode => {
    // An odd one out is shown against the first, and a lone one against the cost.
    const second = (first + 1) % axes.length;
    const isLone = axes.length === 1;
    const y = isLone
      ? axisOver(text.cost, [report.untunedCost, ...candidates.map(({ cost }) => cost)], false)
      : axes[second];
    const draw = (area: Area): VNode => {
      const place = ({ values, cost }: Pick<Candidate, "values" | "cost">): number[] => [
        Math.min(Math.max(area.x(values[first]), area.left), area.right),
        Math.min(Math.max(area.y(isLone ? cost : values[second]) || 0, area.top), area.bottom),
      ];
      const mark = (
        key: string,
        kind: keyof typeof marks,
        own: Pick<Candidate, "values" | "cost">,
      ): VNode => (
        <g key={key} class={`mover ${kind}`} style={{ transform: `translate(${place(own).join("px,")}px)` }}>
          {marks[kind](area.em)}
        </g>
      );
      return (
        <>
          <path
            d={dots(earlier.map(place))}
            stroke={pen(3).stroke}
            stroke-width={0.36 * area.em}
            stroke-linecap="round"
            opacity="0.45"
          />
          {mark("untuned", "untuned", { values: report.untunedValues, cost: report.untunedCost })}
          {present.map((own, index) => mark(`${index}`, "present", own))}
          {best && mark("best", "best", best)}
        </>
      );
    };
    const legend = (["present", "earlier", "best", "untuned"] as const).map(
      (kind): [string, (em: number) => VNode] => [text[kind], marks[kind]],
    );
    return (
      <Chart
        key={first}
        title={`${optimiserName(optimiser)} · ${fill(text.generationNumber, { number: generation + 1 })}`}
        x={axes[first]}
        y={y}
        shape={0.72}
        legend={legend}
        keyWidth={1}
      >
        {draw}
      </Chart>
    );
  };
  return (
    <>
      <div class="charts">
        {axes.flatMap((_, index) => (index % 2 === 0 ? plane(index) : []))}
        {children}
      </div>
      <div class="row">
        {report.traces.length > 1 && (
          <Input
            label={text.candidatesOf}
            value={chosen}
            options={report.traces.map(({ optimiser }, index) => [index, optimiserName(optimiser)])}
            change={(index) => choose(Number(index))}
          />
        )}
        <button
          type="button"
          class="button"
          onClick={() => {
            if (!replays) hold(0);
            replay(!replays);
          }}
        >
          {replays ? text.pause : text.replaySearch}
        </button>
        <input
          type="range"
          aria-label={text.generation}
          min={1}
          max={latest + 1}
          value={generation + 1}
          style={{ "--filled": `${(100 * generation) / Math.max(latest, 1)}%` }}
          onInput={({ currentTarget: { valueAsNumber } }) =>
            hold(valueAsNumber > latest ? undefined : valueAsNumber - 1)
          }
        />
      </div>
    </>
  );
}

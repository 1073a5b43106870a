// Lines, each with its confidence band where it has one.

import type { ComponentChildren, VNode } from "preact";
import type { Area } from "../../ui/chart/Axes";
import { type Axis, axisOver, pen } from "../../ui/chart/scale";
import { Chart, type Picker } from "./Chart";

export interface Curve {
  name: string;
  /** A point whose mean is not a number is left out. */
  points: { at: number; mean: number; margin?: number; values?: number[] }[];
  /** Marks each mean, and each value behind it. */
  dotted?: boolean;
}

interface Props {
  title: string;
  x: Axis;
  yName: string;
  curves: Curve[];
  shape: number;
  fromZero?: boolean;
  /** What the measure cannot pass, which the axis always shows. */
  bounds?: number[];
  picker?: Picker;
  overlay?(area: Area): ComponentChildren;
}

/** Dots for a path with round caps. */
export function dots(places: number[][]): string {
  return places.map(([x, y]) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join("");
}

function draw({ points: all, dotted }: Curve, index: number, area: Area, isChoice: boolean): VNode {
  const { x, y, em } = area;
  const points = all.filter(({ mean }) => Number.isFinite(mean));
  const banded = points.filter(({ margin }) => Number.isFinite(margin));
  const edge = (side: number): string[] =>
    banded.map(({ at, mean, margin = 0 }) => `${x(at)} ${y(mean + side * margin)}`);
  const means = points.map(({ at, mean }) => [x(at), y(mean)]);
  const values = points.flatMap(({ at, values = [] }) =>
    values.filter(Number.isFinite).map((value) => [x(at), y(value)]),
  );
  const { stroke } = pen(index);
  const bars = edge(1).map((upper, point) => `M${upper}L${edge(-1)[point]}`);
  return (
    <g key={index} fill="none" stroke-linecap="round" stroke-linejoin="round">
      {isChoice ? (
        <path d={bars.join("")} stroke={stroke} stroke-width={2 * em} stroke-linecap="butt" opacity="0.2" />
      ) : (
        <>
          <polygon
            class="band"
            points={[...edge(1), ...edge(-1).reverse()].join()}
            fill={stroke}
            opacity="0.18"
          />
          <polyline points={means.join()} {...pen(index)} stroke-width={0.19 * em} />
        </>
      )}
      {dotted && <path d={dots(values)} stroke={stroke} stroke-width={0.32 * em} opacity="0.45" />}
      {dotted && <path d={dots(means)} stroke={stroke} stroke-width={0.62 * em} />}
    </g>
  );
}

export function Curves({ curves, yName, fromZero, bounds = [], overlay, ...chart }: Props): VNode {
  const points = curves.flatMap(({ points }) => points);
  const seen = points.flatMap(({ mean, margin = 0, values = [] }) => [
    mean,
    mean - margin,
    mean + margin,
    ...values,
  ]);
  const key = ({ name }: Curve, index: number): [string, (em: number) => VNode] => [
    name,
    (em) => <path d={`M${-em} 0H${em}`} {...pen(index)} stroke-width={0.19 * em} />,
  ];
  const isChoice = chart.x.ticks !== undefined;
  return (
    <Chart {...chart} y={axisOver(yName, [...seen, ...bounds], fromZero)} legend={curves.map(key)}>
      {(area) => [
        ...curves.map((curve, index) => draw(curve, index, area, isChoice)).reverse(),
        overlay?.(area),
      ]}
    </Chart>
  );
}

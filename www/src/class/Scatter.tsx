// Recorded points, and the lab's curve over them.

import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { type Pool, PoolStep, type RecordedPoint, type Step } from "../../pkg/flurry";
import { fill } from "../core/strings";
import { type Curve, Curves } from "../lab/charts/Curves";
import { asWritten } from "../lessons/stepRun";
import { metricLabel, paramLabel } from "../lessons/words";
import { extent, pen } from "../ui/chart/scale";
import { text } from "./words";
import "./pool.css";

/** The core's view of a step that has a `pool`. */
export function usePoolStep(step: Step): PoolStep {
  const pool = useMemo(() => new PoolStep(step), [step]);
  useEffect(() => () => pool.free(), [pool]);
  return pool;
}

interface Props {
  step: Step;
  points: RecordedPoint[];
  curve?: Curve["points"];
  /** The height over the width. */
  shape: number;
}

export function Scatter({ step, points, curve, shape }: Props): VNode {
  const { metric, param, low, high } = step.checks.pool as Pool;
  const { scene, metrics, controls } = useMemo(() => asWritten(step.start).description, [step.start]);
  const measured = metrics.find(({ name }) => name === metric);
  const withUnit = (label: string, unit?: string): string => (unit ? `${label} (${unit})` : label);
  const [xName, yName] = [paramLabel(scene, param), metricLabel(scene, metric)];
  const [least, most] = extent([low, high, ...points.map(({ value }) => value)]);
  const room = (most - least) * 0.03;
  const unit = controls.find((row) => row.param.name === param)?.param.unit;
  return (
    <div class="scatter">
      <Curves
        title={fill(text.against, { metric: yName, param: xName })}
        x={{ name: withUnit(xName, unit), low: least - room, high: most + room }}
        yName={withUnit(yName, measured?.unit)}
        curves={curve ? [{ name: text.labCurve, points: curve }] : []}
        shape={shape}
        bounds={extent([...(measured?.bounds ?? [0]), ...points.map(({ mean }) => mean)])}
        overlay={({ x, y, em, ink }) =>
          points.map(({ value, mean, seat }, index) => (
            <circle
              class="point"
              key={index}
              cx={x(value)}
              cy={y(mean)}
              r={0.42 * em}
              fill={pen(1).stroke}
              stroke={ink}
            >
              {seat && <title>{fill(text.seatNumber, { seat })}</title>}
            </circle>
          ))
        }
      />
    </div>
  );
}

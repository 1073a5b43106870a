// A captured plot. It is SVG and not a canvas, so that it prints sharply and can be saved in a page.

import type { VNode } from "preact";
import { fromCore } from "../core/messages";
import { decimal, formatNumber } from "../core/strings";
import { metricLabel, settingsInWords, text } from "./words";
import type { Capture } from "./work";

const [LEFT, RIGHT, TOP, BOTTOM] = [46, 306, 22, 118];

/** Round numbers from at most `low` to at least `high`. */
function ticks(low: number, high: number): number[] {
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 2.5, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / gap);
  const count = Math.max(2, Math.ceil(high / gap) - first + 1);
  return Array.from({ length: count }, (_, index) => Number(((first + index) * gap).toPrecision(6)));
}

export function Sketch({ capture }: { capture: Capture }): VNode {
  const { scene, metric, unit, points, settings } = capture;
  const [xs, ys] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return ticks(Math.min(0, ...values), Math.max(axis === 1 && !unit ? 1 : 0, ...values));
  });
  const share = (value: number, all: number[]): number => (value - all[0]) / (all[all.length - 1] - all[0]);
  const x = (value: number): string => (LEFT + (RIGHT - LEFT) * share(value, xs)).toFixed(1);
  const y = (value: number): string => (BOTTOM + (TOP - BOTTOM) * share(value, ys)).toFixed(1);
  const [lastTime, last] = points[points.length - 1];
  const title = `${metricLabel(scene, metric)}${unit && ` (${fromCore(unit)})`} → ${formatNumber(last)}`;
  return (
    <figure class="sketch">
      <svg viewBox="0 0 320 150" role="img" aria-label={title}>
        <text x="2" y="12" font-weight="bold">
          {title}
        </text>
        {ys.map((tick) => (
          <g key={tick}>
            <path d={`M${LEFT} ${y(tick)}H${RIGHT}`} />
            <text x={LEFT - 5} y={y(tick)} dy="4" text-anchor="end">
              {decimal(tick)}
            </text>
          </g>
        ))}
        {xs.map((tick) => (
          <text key={tick} x={x(tick)} y={BOTTOM + 14} text-anchor="middle">
            {decimal(tick)}
          </text>
        ))}
        <text x={(LEFT + RIGHT) / 2} y="146" text-anchor="middle">
          {text.time}
        </text>
        <polyline points={points.map(([time, value]) => `${x(time)},${y(value)}`).join(" ")} />
        <circle cx={x(lastTime)} cy={y(last)} r="2.5" />
      </svg>
      <figcaption>{settingsInWords(scene, settings)}</figcaption>
    </figure>
  );
}

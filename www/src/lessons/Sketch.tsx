// A captured plot. It is SVG and not a canvas, so that it prints sharply and can be saved in a page.

import type { VNode } from "preact";
import { formatNumber, unitName } from "../core/strings";
import { Axes } from "../ui/chart/Axes";
import { axisOver } from "../ui/chart/scale";
import { metricLabel, settingsInWords, text } from "./words";
import type { Capture } from "./work";

export function Sketch({ capture }: { capture: Omit<Capture, "step"> }): VNode {
  const { scene, metric, unit, points, settings } = capture;
  const [lastTime, last] = points[points.length - 1];
  return (
    <figure class="sketch">
      <Axes
        title={`${metricLabel(scene, metric)}${unit && ` (${unitName(unit)})`} → ${formatNumber(last)}`}
        x={{ name: text.time, low: 0, high: lastTime }}
        y={axisOver("", [unit ? 0 : 1, ...points.map(([, value]) => value)])}
        width={320}
        height={90}
        em={11}
      >
        {({ x, y, ink }) => (
          <>
            <polyline
              points={points.map(([time, value]) => `${x(time).toFixed(1)},${y(value).toFixed(1)}`).join(" ")}
            />
            <circle cx={x(lastTime)} cy={y(last)} r="2.5" fill={ink} />
          </>
        )}
      </Axes>
      <figcaption>{settingsInWords(scene, settings)}</figcaption>
    </figure>
  );
}

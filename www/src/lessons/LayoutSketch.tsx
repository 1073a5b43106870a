// A fixed layout: each animal as an arrowhead, and how the first one should steer.

import type { VNode } from "preact";
import type { SteeringCheck } from "../../pkg/flurry";
import { fill } from "../core/strings";
import { text } from "./words";

/** Of the drawing's half width of 50: where the farthest animal stands, and the length of the steering's arrow. */
const [REACH, ARROW] = [38, 26];

export function LayoutSketch({
  layout: { animals, expected },
  number,
}: {
  layout: SteeringCheck;
  number: number;
}): VNode {
  const [[x0, y0]] = animals;
  const scale = REACH / Math.max(...animals.map(([x, y]) => Math.hypot(x - x0, y - y0)), 1e-9);
  const turn = (x: number, y: number): string => `rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
  const name = fill(text.layout, { number });
  return (
    <figure class="layout-sketch">
      <svg
        viewBox="-50 -50 100 100"
        role="img"
        aria-label={fill(text.layoutPicture, { name, x: expected[0], y: expected[1] })}
      >
        <g transform="scale(1 -1)">
          {expected.some(Boolean) && (
            <path
              class="steering"
              d={`M0 0H${ARROW}m-6 -4l6 4l-6 4`}
              transform={turn(expected[0], expected[1])}
            />
          )}
          {animals.map(([x, y, across, up], index) => (
            <path
              key={index}
              class={index === 0 ? "tested" : undefined}
              d="M7 0L-6 5L-3 0L-6 -5z"
              transform={`translate(${(x - x0) * scale} ${(y - y0) * scale}) ${turn(across, up)}`}
            />
          ))}
        </g>
      </svg>
      <figcaption class="help">{name}</figcaption>
    </figure>
  );
}

// Speed against density at the counting line, over the measurements of real people.

import type { VNode } from "preact";
import type { Session } from "../../core/session";
import { decimal, words } from "../../core/strings";
import { probe } from "./space";

const { text } = words.crowd;
/** The plot's edges in the picture. */
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 264, 8, 138];
const [DENSITIES, SPEEDS] = [
  [0, 1, 2, 3, 4, 5],
  [0, 0.5, 1, 1.5, 2],
];

const across = (density: number): number => LEFT + ((RIGHT - LEFT) * Math.min(density, 5)) / 5;
const up = (speed: number): number => BOTTOM - ((BOTTOM - TOP) * Math.min(Math.max(speed, 0), 2)) / 2;
const diamond = (x: number, y: number): string => `M${x} ${y - 4}l4 4-4 4-4-4z`;

/** It is drawn again whenever `moment` changes. */
export function FundamentalDiagram({ session }: { session: Session; moment: string }): VNode {
  const [ours, theirs] = ["diagram", "measured"].map((name) => probe(session, name, 2));
  return (
    <figure class="card note diagram">
      <svg viewBox="0 0 272 168" role="img" aria-label={`${text.diagramY}, ${text.diagramX}`}>
        {DENSITIES.map((density) => (
          <g key={density} transform={`translate(${across(density)})`}>
            <path class="rule" d={`M0 ${TOP}V${BOTTOM}`} />
            <text y={BOTTOM + 12}>{density}</text>
          </g>
        ))}
        {SPEEDS.map((speed) => (
          <g key={speed} transform={`translate(0 ${up(speed)})`}>
            <path class="rule" d={`M${LEFT} 0H${RIGHT}`} />
            <text x={LEFT - 12} y="3">
              {decimal(speed)}
            </text>
          </g>
        ))}
        <text x={(LEFT + RIGHT) / 2} y="164">
          {text.diagramX}
        </text>
        <text transform={`translate(9 ${(TOP + BOTTOM) / 2}) rotate(-90)`}>{text.diagramY}</text>
        {ours.map(([density, speed], index) => (
          <circle key={index} class="ours" cx={across(density)} cy={up(speed)} r="2.5" />
        ))}
        <path
          class="theirs"
          d={theirs.map(([density, speed]) => diamond(across(density), up(speed))).join("")}
        />
        <g text-anchor="start" transform="translate(140 20)">
          <circle class="ours" cy="-3" r="2.5" />
          <text x="9">{text.diagramOurs}</text>
          <path class="theirs" d={diamond(0, 11)} />
          <text x="9" y="14">
            {text.diagramTheirs}
          </text>
        </g>
      </svg>
      {probe(session, "line", 6).length === 0 && <figcaption>{text.diagramNeedsLine}</figcaption>}
    </figure>
  );
}

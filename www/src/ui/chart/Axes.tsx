// A chart that stands still, as SVG: title, legend and axes, round whatever is drawn in it.
// It needs no style sheet, so it can be saved, printed or put in another page. Live data goes in Plot.

import type { ComponentChildren, RefObject, VNode } from "preact";
import { type Axis, type Scale, scale, ticks } from "./scale";

export interface Area {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** The size of the type, which every other size follows. */
  em: number;
  ink: string;
}

export interface Paint {
  ink: string;
  muted: string;
  line: string;
  surface: string;
  font: string;
}

export interface AxesProps {
  title: string;
  x: Axis;
  y: Axis;
  /** Each name with a drawing about the origin, for a space `keyWidth` ems wide. */
  legend?: [string, (em: number) => VNode][];
  keyWidth?: number;
  /** Ems kept free on the right. */
  margin?: number;
  children(area: Area): ComponentChildren;
}

interface Props extends AxesProps {
  width: number;
  /** Of the area within the axes. */
  height: number;
  em: number;
  paint?: Paint;
  element?: RefObject<SVGSVGElement | null>;
}

/** In the colour of the text round it. */
const INHERITED: Paint = {
  ink: "currentcolor",
  muted: "currentcolor",
  line: "#8886",
  surface: "none",
  font: "inherit",
};

export function Axes(props: Props): VNode {
  const { title, x, y, width, em, legend = [], keyWidth = 2, margin = 1.4 } = props;
  const { ink, muted, line, surface, font } = props.paint ?? INHERITED;
  const length = (words: string): number => 0.56 * em * words.length;
  /** A long name is set smaller, and not cut. */
  const sizeFor = (words: string, room: number): number => em * Math.min(1, room / (1.1 * length(words)));
  let [across, down] = [Number.POSITIVE_INFINITY, 1.2 * em];
  const keys = legend.map(([name, draw]) => {
    if (across + length(name) + (keyWidth + 0.4) * em > width) [across, down] = [0, down + 1.5 * em];
    const transform = `translate(${across + (keyWidth / 2) * em} ${down})`;
    across += length(name) + (keyWidth + 1.3) * em;
    return (
      <g key={name} transform={transform}>
        {draw(em)}
        <text x={(keyWidth / 2 + 0.4) * em} dy="0.35em" fill={ink}>
          {name}
        </text>
      </g>
    );
  });
  const top = down + 1.4 * em;
  const bottom = top + props.height;
  const rows = ticks(y, Math.floor(props.height / (2.6 * em)));
  const left = (y.name ? 2.4 : 1) * em + Math.max(1.7 * em, ...rows.map(([, words]) => length(words)));
  const [right, height] = [width - margin * em, bottom + 3.4 * em];
  const widest = Math.max(4 * em, ...(x.ticks ?? []).map(([, words]) => length(words)));
  const area = { x: scale(x, left, right), y: scale(y, bottom, top), left, right, top, bottom, em, ink };
  return (
    <svg
      ref={props.element}
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-size={em}
      font-family={font}
      role="img"
      aria-label={`${title}. ${[x.name, y.name].filter(Boolean).join(", ")}`}
    >
      <rect width={width} height={height} fill={surface} />
      <text y={1.2 * em} font-size={sizeFor(title, width - 3 * em)} font-weight="650" fill={ink}>
        {title}
      </text>
      {keys}
      {ticks(x, Math.floor((right - left) / widest)).map(([value, words]) => (
        <g key={value} transform={`translate(${area.x(value)} 0)`}>
          <path d={`M0 ${top}V${bottom}`} stroke={line} />
          <text y={bottom + 1.3 * em} text-anchor="middle" fill={muted}>
            {words}
          </text>
        </g>
      ))}
      {rows.map(([value, words]) => (
        <g key={value} transform={`translate(0 ${area.y(value)})`}>
          <path d={`M${left} 0H${right}`} stroke={line} />
          <text x={left - 0.5 * em} dy="0.35em" text-anchor="end" fill={muted}>
            {words}
          </text>
        </g>
      ))}
      <path d={`M${left} ${top}V${bottom}H${right}`} stroke={muted} fill="none" />
      <g text-anchor="middle" fill={ink} font-weight="550">
        <text x={(left + right) / 2} y={bottom + 2.9 * em} font-size={sizeFor(x.name, right - left)}>
          {x.name}
        </text>
        <text
          transform={`translate(${em} ${(top + bottom) / 2}) rotate(-90)`}
          font-size={sizeFor(y.name, props.height + 3 * em)}
        >
          {y.name}
        </text>
      </g>
      {props.children(area)}
    </svg>
  );
}

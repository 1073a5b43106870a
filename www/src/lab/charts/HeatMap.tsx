// A grid of means, coloured by value, with its colour scale.

import type { VNode } from "preact";
import { formatNumber } from "../../core/strings";
import type { Area } from "../../ui/chart/Axes";
import { type Axis, extent, heat, scale, ticks } from "../../ui/chart/scale";
import { Chart, type Picker } from "./Chart";

/** Cells of one shade share a path, so that even 40,000 are quick to draw. */
const SHADES = 64;

interface Props {
  title: string;
  /** The name of each axis, and the words for each of its levels. */
  axes: { name: string; levels: string[] }[];
  valueName: string;
  /** The second axis changes fastest. */
  means: number[];
  cursor: number;
  picker: Picker;
}

function ColourScale({ axis, area: { right, top, bottom, em, ink } }: { axis: Axis; area: Area }): VNode {
  const [y, step] = [scale(axis, bottom, top), (bottom - top) / SHADES];
  return (
    <g transform={`translate(${right + em} 0)`} fill={ink} shape-rendering="crispEdges">
      {Array.from({ length: SHADES }, (_, shade) => (
        <rect
          key={shade}
          y={bottom - (shade + 1) * step}
          width={em}
          height={step + 0.5}
          fill={heat(shade / (SHADES - 1))}
        />
      ))}
      {ticks(axis, 6).map(([value, words]) => (
        <text key={value} x={1.4 * em} y={y(value)} dy="0.35em">
          {words}
        </text>
      ))}
      <text
        transform={`translate(${5.6 * em} ${(top + bottom) / 2}) rotate(-90)`}
        text-anchor="middle"
        font-weight="550"
      >
        {axis.name}
      </text>
    </g>
  );
}

export function HeatMap({ title, axes, valueName, means, cursor, picker }: Props): VNode {
  const [x, y] = axes.map(
    ({ name, levels }): Axis => ({
      name,
      low: -0.5,
      high: levels.length - 0.5,
      ticks: [...levels.entries()],
    }),
  );
  const [low, high] = extent(means);
  const colours = { name: valueName, low, high };
  const [share, rows] = [scale(colours, 0, 1), axes[1].levels.length];
  const draw = (area: Area): VNode => {
    const [width, height] = [area.x(1) - area.x(0), area.y(0) - area.y(1)];
    const middle = (point: number): number[] => [area.x(Math.floor(point / rows)), area.y(point % rows)];
    const cell = (point: number): string =>
      `M${middle(point)}m${-width / 2} ${-height / 2}h${width}v${height}h${-width}z`;
    const known = [...means.entries()].filter(([, mean]) => Number.isFinite(mean));
    const paths = Array.from({ length: SHADES }, () => "");
    for (const [point, mean] of known) paths[Math.round(share(mean) * (SHADES - 1))] += cell(point);
    const hasRoom = width > 3.2 * area.em && height > 1.6 * area.em;
    return (
      <>
        <g class="cells" shape-rendering="crispEdges">
          {paths.map(
            (path, shade) => path && <path key={shade} d={path} fill={heat(shade / (SHADES - 1))} />,
          )}
        </g>
        {hasRoom &&
          known.map(([point, mean]) => (
            <text
              key={point}
              transform={`translate(${middle(point)})`}
              dy="0.35em"
              text-anchor="middle"
              font-size="0.85em"
              fill={share(mean) > 0.54 ? "#000" : "#fff"}
            >
              {formatNumber(mean)}
            </text>
          ))}
        <g class="cursor" visibility="hidden" fill="none">
          <path d={cell(cursor)} stroke="#fff" stroke-width="5" />
          <path d={cell(cursor)} stroke="#000" stroke-width="2" />
        </g>
        <ColourScale axis={colours} area={area} />
      </>
    );
  };
  return (
    <Chart title={title} x={x} y={y} shape={0.6} margin={7} picker={picker}>
      {draw}
    </Chart>
  );
}

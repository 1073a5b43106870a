// A live plot, drawn by uPlot on a canvas. It fills its place. A chart that stands still goes in Axes.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { language } from "../../core/language";
import { theme } from "../../core/theme";
import { extent, tickText } from "./scale";

export interface Series {
  /** The legend names those that have a name. */
  name?: string;
  style: "line" | "dashed" | "dots" | "rings" | "bars";
  x: number[];
  /** A value that is no number leaves a gap. */
  y: number[];
}

type Range = [low: number, high: number];

interface Props {
  xLabel: string;
  yLabel: string;
  series: Series[];
  /** Without a range, an axis holds the values. The y axis also holds zero, so that small changes look small. */
  xRange?: Range;
  yRange?: Range;
  logarithmic?: boolean;
  /** Stands in the place of the y axis's name, where that is already on show. */
  heading?: ComponentChildren;
}

function rangeOf({ series, xRange, yRange, logarithmic }: Props, axis: "x" | "y"): Range {
  const fixed = axis === "x" ? xRange : yRange;
  if (fixed) return fixed;
  const values = series.flatMap((own) => own[axis]);
  if (logarithmic) return uPlot.rangeLog(...extent(values.filter((value) => value > 0)), 10, false) as Range;
  const [low, high] = extent(axis === "x" ? values : [0, ...values.map((value) => 1.08 * value)]);
  return [low, high > low ? high : low + 1];
}

/** The powers of ten in a range, or every other one where they are many. */
function decades(low: number, high: number): number[] {
  const [first, last] = [Math.ceil(Math.log10(low)), Math.floor(Math.log10(high))];
  const stride = last - first > 3 ? 2 : 1;
  return Array.from({ length: (last - first) / stride + 1 }, (_, index) => 10 ** (first + stride * index));
}

function dataOf({ series }: Props): uPlot.AlignedData {
  const own = series.map(({ x, y }) => [x, y.map((value) => (Number.isFinite(value) ? value : null))]);
  // uPlot's types know only of series that share their x values.
  return [null, ...own] as unknown as uPlot.AlignedData;
}

function create(element: HTMLElement, latest: () => Props): uPlot {
  const style = getComputedStyle(element);
  const [accent, muted, line, ink] = ["accent", "muted", "line", "ink"].map((name) =>
    style.getPropertyValue(`--${name}`),
  );
  // Type is larger on a projector, and wherever the user has asked for that.
  const zoom = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const width = theme.peek() === "projector" ? 3.5 : 2;
  const axis = (space: number, size: uPlot.Axis["size"]): uPlot.Axis => ({
    size,
    space: space * zoom,
    // uPlot scales only whole sizes to the screen's pixels.
    font: `${Math.floor(11 * zoom)}px ${style.fontFamily}`,
    gap: 4,
    stroke: muted,
    grid: { stroke: line, width: 1 },
    ticks: { show: false },
    ...(latest().logarithmic && { splits: (_, __, low, high) => decades(low, high) }),
    values: (_, ticks) => ticks.map((tick) => (tick === null ? "" : tickText(tick))),
  });
  const widest = (_: uPlot, ticks: string[] | null): number =>
    (8 + 7.5 * Math.max(3, ...(ticks ?? []).map(({ length }) => length))) * zoom;
  const unjoined = (points: uPlot.Series.Points): uPlot.Series => ({
    paths: () => null,
    // Where each series has its own x, uPlot draws only the points that it is given.
    points: {
      show: true,
      filter: (_, series) => latest().series[series - 1].x.map((_, index) => index),
      ...points,
    },
  });
  const looks: Record<Series["style"], uPlot.Series> = {
    line: { stroke: accent, width },
    dashed: { stroke: muted, width: 0.75 * width, dash: [3 * width, 2.5 * width] },
    dots: unjoined({ size: 5 * zoom, width: 0, stroke: accent, fill: accent }),
    rings: unjoined({ size: 7 * zoom, width: 1.5, stroke: ink, fill: "transparent" }),
    bars: { fill: accent, width: 0, paths: uPlot.paths.bars?.({ size: [0.85] }) },
  };
  const scale = (name: "x" | "y"): uPlot.Scale => ({
    time: false,
    distr: latest().logarithmic ? 3 : 1,
    range: () => rangeOf(latest(), name),
  });
  const facets = [{ scale: "x" }, { scale: "y" }].map((facet) => ({ ...facet, auto: true }));
  const options: uPlot.Options = {
    mode: 2,
    width: element.clientWidth,
    height: element.clientHeight,
    padding: [7 * zoom, 12 * zoom, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: scale("x"), y: scale("y") },
    axes: [axis(45, 17 * zoom), axis(17, widest)],
    series: [
      {},
      ...latest().series.map(({ style }) => ({ facets, points: { show: false }, ...looks[style] })),
    ],
  };
  return new uPlot(options, dataOf(latest()), element);
}

export function Plot(props: Props): VNode {
  const { xLabel, yLabel, series, logarithmic, heading } = props;
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    const made = create(element, () => latest.current);
    plot.current = made;
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [logarithmic, series.map(({ style }) => style).join(), theme.value, language.value]);
  useEffect(() => plot.current?.setData(dataOf(props)), [series]);

  return (
    <figure class="plotted">
      {heading ?? <p class="help">{yLabel}</p>}
      <div class="plot" ref={holder} role="img" aria-label={`${yLabel}, ${xLabel}`} />
      <figcaption class="help">
        {series.map(
          ({ name, style }) =>
            name && (
              <span key={name} class={`mark-${style}`}>
                {name}
              </span>
            ),
        )}
        <span>{xLabel}</span>
      </figcaption>
    </figure>
  );
}

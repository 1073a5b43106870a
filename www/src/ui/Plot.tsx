import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { language } from "../core/language";
import { theme } from "../core/theme";

interface Props {
  xLabel: string;
  yLabel: string;
  /** The x values, then one array for each line. The first line is solid, and the rest are dashed. */
  data: uPlot.AlignedData;
  /** Straight axes always show zero, so that small changes do not look large. */
  logarithmic?: boolean;
  height?: number;
  /** A value that a straight y axis always reaches. */
  reach?: number;
}

/** The share of its size at which a text fits in so many pixels, while it stays legible. */
function shrinkage(text: string, font: string, room: number): number {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return 1;
  context.font = font;
  return Math.min(1, Math.max(0.75, room / context.measureText(text).width));
}

export function Plot({ xLabel, yLabel, data, logarithmic = false, height = 132, reach = 0 }: Props): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const latest = useRef(data);
  latest.current = data;

  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    const style = getComputedStyle(element);
    const [accent, muted, line] = ["--accent", "--muted", "--line"].map((name) =>
      style.getPropertyValue(name),
    );
    // Type is larger on a projector, and wherever the user has asked for that.
    const zoom = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const compact = new Intl.NumberFormat(language.peek(), {
      notation: "compact",
      maximumSignificantDigits: 3,
    });
    // uPlot scales only whole sizes to the screen's pixels.
    const fontAt = (share: number): string => `${Math.floor(11 * zoom * share)}px ${style.fontFamily}`;
    const font = fontAt(1);
    const axis = (label: string, size: number, space: number, room: number): uPlot.Axis => ({
      label,
      size: size * zoom,
      space: space * zoom,
      font,
      labelFont: fontAt(shrinkage(label, font, room)),
      labelSize: 14 * zoom,
      gap: 2,
      stroke: muted,
      grid: { stroke: line, width: 1 },
      ticks: { show: false },
      values: (_, ticks) => ticks.map((tick) => (tick === null ? "" : compact.format(tick))),
    });
    const fromZero: uPlot.Range.MinMax | uPlot.Range.Function = (_, low, high) => [
      Math.min(0, low * 1.05),
      Math.max(reach, high * 1.05) || 1,
    ];
    const stroke = (index: number): uPlot.Series => ({
      stroke: index === 0 ? accent : muted,
      dash: index === 0 ? [] : [6, 4],
      width: theme.peek() === "projector" ? 4 : 2,
      points: { show: false },
    });
    const options: uPlot.Options = {
      width: element.clientWidth,
      height,
      padding: [8, 10, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: logarithmic
        ? { x: { time: false, distr: 3 }, y: { distr: 3 } }
        : {
            x: { time: false, range: (_, low, high) => [low ?? 0, high > low ? high : (low ?? 0) + 1] },
            y: { range: fromZero },
          },
      // A label is centred on its axis, and the y axis ends near the top.
      axes: [axis(xLabel, 18, 45, Infinity), axis(yLabel, 38, 20, height + 6 - 32 * zoom)],
      series: [{}, ...latest.current.slice(1).map((_, index) => stroke(index))],
    };
    const made = new uPlot(options, latest.current, element);
    plot.current = made;
    const observer = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [xLabel, yLabel, logarithmic, height, data.length, theme.value]);
  useEffect(() => plot.current?.setData(data), [data]);

  return (
    <div
      class="plot"
      ref={holder}
      style={{ height: `${height}px` }}
      role="img"
      aria-label={`${yLabel}, ${xLabel}`}
    />
  );
}

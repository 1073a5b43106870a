// A chart's frame: its axes, its legend, and a button that saves it as a picture.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../../core/files";
import { fill } from "../../core/strings";
import { theme } from "../../core/theme";
import { IconButton } from "../../ui/Icon";
import { text } from "../words";
import { type Axis, type Scale, scale, ticks } from "./scale";

const SAVE = "M12 4v11M7 10l5 5 5-5M5 20h14";
/** A saved picture has this many pixels for each on the screen. */
const SHARPNESS = 2;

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
  surface: string;
}

/** What makes a chart a button, with a cursor that the pointer and the arrow keys move. */
export interface Picker {
  point(area: Area, x: number, y: number): void;
  move(across: number, up: number): void;
  choose(): void;
}

interface Props {
  title: string;
  x: Axis;
  y: Axis;
  /** The height over the width. */
  shape: number;
  /** Each name with a drawing about the origin, for a space `keyWidth` ems wide. */
  legend?: [string, (em: number) => VNode][];
  keyWidth?: number;
  /** Ems kept free on the right. */
  margin?: number;
  picker?: Picker;
  children(area: Area): ComponentChildren;
}

async function savePicture(svg: SVGSVGElement, name: string): Promise<void> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * SHARPNESS, image.height * SHARPNESS);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(`${name}.png`, new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()));
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function Picking({ picker, area, children }: { picker: Picker; area: Area; children: VNode }): VNode {
  const point = (event: MouseEvent): void => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    picker.point(area, event.clientX - left, event.clientY - top);
  };
  return (
    <button
      type="button"
      class="picking"
      aria-label={text.openPoint}
      onPointerMove={point}
      onPointerDown={point}
      onClick={() => picker.choose()}
      onKeyDown={(event) => {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        event.stopPropagation();
        picker.move(...ARROWS[event.key]);
      }}
    >
      {children}
    </button>
  );
}

export function Chart({
  title,
  x,
  y,
  shape,
  legend = [],
  keyWidth = 2,
  margin = 1.4,
  picker,
  children,
}: Props): VNode {
  const holder = useRef<HTMLElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const [width, resize] = useState(600);
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    const observer = new ResizeObserver(() => resize(element.clientWidth));
    observer.observe(element);
    resize(element.clientWidth);
    return () => observer.disconnect();
  }, []);

  // Colours are written out, since a saved picture has no style sheet.
  const style = getComputedStyle(document.body);
  const [ink, muted, line, surface] = ["ink", "muted", "line", "surface"].map((name) =>
    style.getPropertyValue(`--${name}`),
  );
  const em = (theme.value === "projector" ? 1.3 : 1) * (width < 620 ? 12 : 15);
  const length = (words: string): number => 0.56 * em * words.length;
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
  const bottom = top + Math.min(Math.max(width * shape, 15 * em), Math.max(0.56 * innerHeight, 15 * em));
  const rows = ticks(y, Math.floor((bottom - top) / (2.6 * em)));
  const left = 2.4 * em + Math.max(1.7 * em, ...rows.map(([, words]) => length(words)));
  const [right, height] = [width - margin * em, bottom + 3.4 * em];
  const widest = Math.max(4 * em, ...(x.ticks ?? []).map(([, words]) => length(words)));
  const area = {
    x: scale(x, left, right),
    y: scale(y, bottom, top),
    left,
    right,
    top,
    bottom,
    em,
    ink,
    surface,
  };

  const picture = (
    <svg
      ref={svg}
      width={width}
      height={height}
      font-size={em}
      font-family={style.fontFamily}
      role="img"
      aria-label={`${title}. ${x.name}, ${y.name}`}
    >
      <rect width={width} height={height} fill={surface} />
      <text y={1.2 * em} font-weight="650" fill={ink}>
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
        <text x={(left + right) / 2} y={bottom + 2.9 * em}>
          {x.name}
        </text>
        <text transform={`translate(${em} ${(top + bottom) / 2}) rotate(-90)`}>{y.name}</text>
      </g>
      {children(area)}
    </svg>
  );
  return (
    <figure class="chart" ref={holder}>
      {picker ? (
        <Picking picker={picker} area={area}>
          {picture}
        </Picking>
      ) : (
        picture
      )}
      <IconButton
        icon={SAVE}
        label={fill(text.savePlot, { title })}
        onClick={() => void savePicture(svg.current as SVGSVGElement, "flurry-plot")}
      />
    </figure>
  );
}

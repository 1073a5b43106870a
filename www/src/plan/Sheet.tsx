// The plan on its sheet. Two points make a line: by a drag, by two clicks or taps, or with the keys.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { paint } from "./paint";
import { text } from "./words";

/** A column and a row of the picture. */
export type Pixel = [number, number];
export type Line = [Pixel, Pixel];
export type ToolName = "measure" | "rub" | "wall";

/** A press that moves fewer pixels of the screen is a click. */
const CLICK = 6;
/** A line this near to level or upright is made so. */
const SNAP = 0.07;
const ARROWS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  size: number[];
  greys: Uint8Array;
  kinds: Uint8Array;
  tool: ToolName;
  zoom: number;
  /** The width of a body, in pixels of the picture. */
  body: number;
  measured?: Line;
  onLine(line: Line): void;
}

function straightened(tool: ToolName, [from, [x, y]]: Line): Line {
  const [across, down] = [Math.abs(x - from[0]), Math.abs(y - from[1])];
  if (tool === "rub") return [from, [x, y]];
  return [from, [across < SNAP * down ? from[0] : x, down < SNAP * across ? from[1] : y]];
}

function outline(tool: ToolName, [[x0, y0], [x1, y1]]: Line): string {
  return tool === "rub" ? `M${x0} ${y0}H${x1}V${y1}H${x0}z` : `M${x0} ${y0}L${x1} ${y1}`;
}

export function Sheet({ size, greys, kinds, tool, zoom, body, measured, onLine }: Props): VNode {
  const [columns, rows] = size;
  const canvas = useRef<HTMLCanvasElement>(null);
  const person = useRef<SVGCircleElement>(null);
  const pressed = useRef<{ x: number; y: number; isSecond: boolean }>(undefined);
  const [cursor, setCursor] = useState<Pixel>([columns >> 1, rows >> 1]);
  const [anchor, setAnchor] = useState<Pixel>();
  useLayoutEffect(() => paint(canvas.current as HTMLCanvasElement, size, greys, kinds), [kinds]);
  useLayoutEffect(() => setAnchor(undefined), [tool]);
  useLayoutEffect(() => person.current?.scrollIntoView({ block: "center", inline: "center" }), [zoom]);

  const within = (pixel: number[]): Pixel =>
    pixel.map((value, axis) => Math.min(Math.max(Math.floor(value), 0), size[axis] - 1)) as Pixel;
  const under = ({ clientX, clientY }: PointerEvent): Pixel => {
    const box = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    return within([((clientX - box.x) * columns) / box.width, ((clientY - box.y) * rows) / box.height]);
  };
  const end = (at: Pixel): void => {
    setAnchor(undefined);
    if (anchor && String(anchor) !== String(at)) onLine(straightened(tool, [anchor, at]));
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    pressed.current = { x: event.clientX, y: event.clientY, isSecond: anchor !== undefined };
    setCursor(under(event));
    setAnchor(anchor ?? under(event));
  };
  const release = (event: PointerEvent): void => {
    const press = pressed.current;
    pressed.current = undefined;
    if (press && (press.isSecond || Math.hypot(event.clientX - press.x, event.clientY - press.y) > CLICK))
      end(under(event));
  };
  // A finger that scrolls the sheet marks nothing.
  const abandon = (): void => {
    if (!pressed.current?.isSecond) setAnchor(undefined);
    pressed.current = undefined;
  };
  const key = (event: KeyboardEvent): void => {
    const [arrow, stride] = [ARROWS[event.key], event.shiftKey ? 1 : Math.ceil(Math.max(...size) / 100)];
    if (arrow) {
      setCursor((now) => within(now.map((value, axis) => value + arrow[axis] * stride)));
      person.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") {
      if (anchor) end(cursor);
      else setAnchor(cursor);
    } else if (event.key === "Escape" && anchor) setAnchor(undefined);
    else return;
    event.preventDefault();
  };

  const [x, y] = cursor;
  const arm = Math.max(...size) / 50 / zoom + body / 2;
  return (
    <div class="plan-sheet">
      <div
        class={zoom > 1 ? "zoomed" : ""}
        style={{ "--ratio": columns / rows, "--zoom": zoom }}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is drawn on with the keys
        tabIndex={0}
        aria-label={text.sheet}
        aria-describedby="plan-help plan-keys"
        onPointerDown={press}
        onPointerMove={(event) => setCursor(under(event))}
        onPointerUp={release}
        onPointerCancel={abandon}
        onKeyDown={key}
      >
        <canvas ref={canvas} />
        <svg viewBox={`-0.5 -0.5 ${columns} ${rows}`} aria-hidden="true">
          {measured && <path class="measured" d={outline("measure", measured)} />}
          {anchor && <path class={`draft ${tool}`} d={outline(tool, straightened(tool, [anchor, cursor]))} />}
          <circle ref={person} cx={x} cy={y} r={body / 2} />
          <path d={`M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`} />
        </svg>
      </div>
    </div>
  );
}

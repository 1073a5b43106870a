// A chart of the lab: as wide as its place, with a cursor, and a button that saves it as a picture.

import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../../core/files";
import { fill } from "../../core/strings";
import { theme } from "../../core/theme";
import { type Area, Axes, type AxesProps } from "../../ui/chart/Axes";
import { IconButton } from "../../ui/Icon";
import { text } from "../words";

const SAVE = "M12 4v11M7 10l5 5 5-5M5 20h14";
/** A saved picture has this many pixels for each on the screen. */
const SHARPNESS = 2;

/** What makes a chart a button, with a cursor that the pointer and the arrow keys move. */
export interface Picker {
  point(area: Area, x: number, y: number): void;
  move(across: number, up: number): void;
  choose(): void;
}

interface Props extends AxesProps {
  /** The height over the width. */
  shape: number;
  picker?: Picker;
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

function Picking({
  picker,
  area,
  children,
}: {
  picker: Picker;
  area: RefObject<Area | null>;
  children: VNode;
}): VNode {
  const point = (event: MouseEvent): void => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    if (area.current) picker.point(area.current, event.clientX - left, event.clientY - top);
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

export function Chart({ shape, picker, children, ...axes }: Props): VNode {
  const area = useRef<Area>(null);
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
  const picture = (
    <Axes
      {...axes}
      width={width}
      height={Math.max(Math.min(width * shape, 0.56 * innerHeight), 15 * em)}
      em={em}
      paint={{ ink, muted, line, surface, font: style.fontFamily }}
      element={svg}
    >
      {(drawn) => {
        area.current = drawn;
        return children(drawn);
      }}
    </Axes>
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
        label={fill(text.savePlot, { title: axes.title })}
        onClick={() => void savePicture(svg.current as SVGSVGElement, "flurry-plot")}
      />
    </figure>
  );
}

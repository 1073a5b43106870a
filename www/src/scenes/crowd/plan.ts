// The floor, drawn as an architect's plan.

import type { Shape, Stage } from "../../../pkg/flurry";
import { type Column, views } from "../../core/engine";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { type Palette, palette } from "./palette";

/** Larger floors are sampled, since browsers refuse very large canvases. */
const LONGEST_BITMAP = 2048;

/** One pixel for each cell of the floor. `colour` gives a pixel as 0xAABBGGRR. */
export function cellBitmap(
  stage: Stage,
  cells: Column,
  colour: (value: number) => number,
): HTMLCanvasElement {
  const [columns, rows] = stage.cells ?? [1, 1];
  const skip = Math.ceil(Math.max(columns, rows) / LONGEST_BITMAP);
  const image = new ImageData(Math.ceil(columns / skip), Math.ceil(rows / skip));
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0, pixel = 0; row < rows; row += skip) {
    for (let column = 0; column < columns; column += skip)
      pixels[pixel++] = colour(cells[row * columns + column]);
  }
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

function outline(shapes: Shape[], role: Shape["role"]): Path2D {
  const path = new Path2D();
  for (const { corners } of shapes.filter((shape) => shape.role === role)) {
    path.moveTo(...corners[0]);
    for (const corner of corners) path.lineTo(...corner);
    path.closePath();
  }
  return path;
}

function drawShapes(context: CanvasRenderingContext2D, stage: Stage, colours: Palette, scale: number): void {
  const fill = (role: Shape["role"], colour: string, edge?: string): void => {
    const path = outline(stage.shapes, role);
    context.fillStyle = colour;
    context.fill(path);
    context.strokeStyle = edge ?? "transparent";
    context.stroke(path);
  };
  context.lineWidth = 1 / scale;
  fill("floor", colours.floor);
  // One square to the metre.
  context.beginPath();
  for (let x = 0; x <= stage.size[0]; x++) context.rect(x, 0, 0, stage.size[1]);
  for (let y = 0; y <= stage.size[1]; y++) context.rect(0, y, stage.size[0], 0);
  context.strokeStyle = `${colours.edge}2b`;
  context.stroke();
  fill("exit", `${colours.exit}40`, colours.exit);
  fill("furniture", colours.furniture, colours.edge);
  Object.assign(context, {
    shadowColor: "rgb(0 0 0 / 0.28)",
    shadowBlur: scale * 0.3,
    shadowOffsetY: scale * 0.1,
  });
  fill("wall", colours.wall);
}

function drawScaleBar(context: CanvasRenderingContext2D, viewpoint: Viewpoint, colour: string): void {
  const longest = 110 / viewpoint.focal;
  const power = 10 ** Math.floor(Math.log10(longest));
  const metres = Number((([5, 2].find((digit) => digit * power <= longest) ?? 1) * power).toPrecision(1));
  const [right, y] = [viewpoint.width - 18, 30];
  const length = metres * viewpoint.focal;
  Object.assign(context, { fillStyle: colour, font: "12px system-ui, sans-serif", textAlign: "center" });
  context.fillRect(right - length, y, length, 1.5);
  for (const x of [right - length, right - 1.5]) context.fillRect(x, y - 4, 1.5, 4);
  context.fillText(`${metres} m`, right - length / 2, y - 6);
}

export class Plan {
  private map?: { key: string; bitmap: HTMLCanvasElement };

  constructor(private readonly viewpoint: Viewpoint) {}

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const { stage } = frame.description;
    const colours = palette(frame);
    context.fillStyle = colours.ground;
    context.fillRect(0, 0, this.viewpoint.width, this.viewpoint.height);
    context.save();
    const scale = this.viewpoint.enterWorld(context);
    if (stage.shapes.length > 0) drawShapes(context, stage, colours, scale);
    else this.drawMap(context, frame, colours);
    context.restore();
    drawScaleBar(context, this.viewpoint, colours.ink);
  }

  private drawMap(context: CanvasRenderingContext2D, frame: Frame, colours: Palette): void {
    const { stage } = frame.description;
    const key = `${frame.session.opened.peek()} ${frame.theme}`;
    if (this.map?.key !== key) {
      const pixel = (hex: string): number =>
        Number.parseInt(`ff${hex.slice(5, 7)}${hex.slice(3, 5)}${hex.slice(1, 3)}`, 16);
      const byValue = [
        frame.theme === "dark" ? "#0a101b" : "#59616f",
        frame.theme === "dark" ? colours.furniture : colours.floor,
        "#8fbfe0",
      ].map(pixel);
      this.map = {
        key,
        bitmap: cellBitmap(stage, views(frame.session.core, ["map"]).map, (value) => byValue[value]),
      };
    }
    context.imageSmoothingEnabled = this.map.bitmap.width > stage.size[0] * this.viewpoint.focal;
    context.drawImage(this.map.bitmap, 0, 0, stage.size[0], stage.size[1]);
  }
}

// The floor, drawn as an architect's plan.

import type { Shape, Stage } from "../../../pkg/flurry";
import { views } from "../../core/engine";
import { fill, words } from "../../core/strings";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { cellBitmap } from "./bitmap";
import { marksOf, nearestWall } from "./drawing";
import { type Palette, palette, pixel, START } from "./palette";
import { Section } from "./section";
import { zones } from "./space";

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
  fill("furniture", colours.furniture, colours.edge);
  Object.assign(context, {
    shadowColor: "rgb(0 0 0 / 0.28)",
    shadowBlur: scale * 0.3,
    shadowOffsetY: scale * 0.1,
  });
  fill("wall", colours.wall);
}

function drawZones(context: CanvasRenderingContext2D, frame: Frame, scale: number): void {
  context.lineWidth = 1 / scale;
  for (const {
    min: [x0, z0],
    max: [x1, z1],
    isExit,
  } of zones(frame.session)) {
    const colour = isExit ? palette(frame).exit : START;
    Object.assign(context, { strokeStyle: colour, fillStyle: colour + (isExit ? "40" : "14") });
    context.setLineDash(isExit ? [] : [6 / scale, 4 / scale]);
    context.fillRect(x0, z0, x1 - x0, z1 - z0);
    context.strokeRect(x0, z0, x1 - x0, z1 - z0);
  }
  context.setLineDash([]);
}

/** Each drawn door as a leaf, with the arc that it swings through. */
function drawDoors(context: CanvasRenderingContext2D, { session }: Frame, colour: string): void {
  context.beginPath();
  for (const { numbers } of marksOf(session, "door")) {
    const [x, z, width] = numbers;
    const angle = nearestWall(session, numbers, 0.25)?.angle ?? 0;
    const hinge = [x - (Math.cos(angle) * width) / 2, z - (Math.sin(angle) * width) / 2] as const;
    context.moveTo(...hinge);
    context.arc(...hinge, Math.abs(width), angle - Math.PI / 2, angle);
  }
  context.strokeStyle = colour;
  context.stroke();
}

function drawScaleBar(context: CanvasRenderingContext2D, viewpoint: Viewpoint, colour: string): void {
  const longest = 110 / viewpoint.focal;
  const power = 10 ** Math.floor(Math.log10(longest));
  const metres = Number((([5, 2].find((digit) => digit * power <= longest) ?? 1) * power).toPrecision(1));
  const length = metres * viewpoint.focal;
  const [right, y] = [viewpoint.width - 18, viewpoint.height - 8];
  Object.assign(context, { fillStyle: colour, font: "12px system-ui, sans-serif", textAlign: "center" });
  context.fillRect(right - length, y, length, 1.5);
  for (const x of [right - length, right - 1.5]) context.fillRect(x, y - 4, 1.5, 4);
  context.fillText(fill(words.crowd.text.metres, { length: metres }), right - length / 2, y - 6);
}

export class FloorPlan {
  private readonly section = new Section();
  private map?: { key: string; bitmap: HTMLCanvasElement };

  constructor(private readonly viewpoint: Viewpoint) {}

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const { stage } = frame.description;
    const colours = palette(frame);
    context.fillStyle = colours.ground;
    context.fillRect(0, 0, this.viewpoint.width, this.viewpoint.height);
    context.save();
    const scale = this.viewpoint.enterWorld(context);
    context.save();
    if (stage.shapes.length > 0) drawShapes(context, stage, colours, scale);
    else if (stage.cells) this.drawMap(context, frame, colours);
    else this.section.draw(context, frame, scale);
    context.restore();
    drawZones(context, frame, scale);
    if (stage.shapes.length > 0) drawDoors(context, frame, colours.edge);
    context.restore();
    drawScaleBar(context, this.viewpoint, colours.ink);
  }

  private drawMap(context: CanvasRenderingContext2D, frame: Frame, colours: Palette): void {
    const { stage } = frame.description;
    const key = `${frame.session.opened.peek()} ${frame.description.terrain?.serial} ${frame.theme}`;
    if (this.map?.key !== key) {
      const byValue = [
        frame.theme === "dark" ? "#0a101b" : "#59616f",
        frame.theme === "dark" ? colours.furniture : colours.floor,
        "#8fbfe0",
      ].map((colour) => pixel(colour));
      const [columns, rows] = stage.cells ?? [1, 1];
      const { map } = views(frame.session.core, ["map"]);
      const bitmap = cellBitmap(columns, rows, (paint) => {
        for (let cell = 0; cell < map.length; cell++)
          paint(cell % columns, cell / columns, byValue[map[cell]]);
      });
      this.map = { key, bitmap };
    }
    context.imageSmoothingEnabled = this.map.bitmap.width > stage.size[0] * this.viewpoint.focal;
    context.drawImage(this.map.bitmap, 0, 0, stage.size[0], stage.size[1]);
  }
}

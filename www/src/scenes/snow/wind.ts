// The wind in an upright slice through the box, with the flakes that are near the slice.

import { views } from "../../core/engine";
import type { Session } from "../../core/session";
import type { Frame, Look } from "../../render/look";
import { Viewpoint } from "../../render/viewpoint";
import { barbs, diagram, INK } from "./diagram";
import { setting } from "./read";
import { eachShown } from "./slots";

/** The slice's thickness, as a share of its width. */
export const THICKNESS = 0.1;
const MOST_FLAKES = 2000;
/** From slow air to fast. */
const SHADES = ["#35528f", "#3f7cc0", "#4fabe0", "#7fd8e6", "#d6f0b4", "#ffd873"];

function drawArrows(context: CanvasRenderingContext2D, session: Session, scale: number): void {
  const slice = session.core.snowSlice();
  if (!slice) return;
  const [numbers, stride, { spacing }] = [session.core.snowStreamlines(), 2 * slice.points, slice];
  const paths = SHADES.map(() => new Path2D());
  for (let first = 0; first < numbers.length; first += stride) {
    const line = numbers.subarray(first, first + stride);
    const [beforeX, beforeY, x, y] = line.subarray(-4);
    const length = Math.hypot(x - line[0], y - line[1]);
    const path = paths[Math.min(Math.floor((length / spacing) * 3.4), SHADES.length - 1)];
    path.moveTo(line[0], line[1]);
    for (let point = 2; point < stride; point += 2) path.lineTo(line[point], line[point + 1]);
    barbs(path, [x, y], [x - beforeX, y - beforeY], Math.min(length * 0.4, spacing * 0.18));
  }
  Object.assign(context, {
    lineWidth: Math.max(1.2 / scale, spacing * 0.05),
    lineCap: "round",
    lineJoin: "round",
  });
  paths.forEach((path, shade) => {
    context.strokeStyle = SHADES[shade];
    context.stroke(path);
  });
}

function drawFlakes(
  context: CanvasRenderingContext2D,
  { session, lag }: Frame,
  side: number,
  scale: number,
): void {
  const middle = setting(session, "box_size") / 2;
  const [width, height, depth] = session.core.snowBox();
  const flakes = views(session.core, ["x", "y", "z", "vx", "vy", "shown"]);
  const { x, y, z, vx, vy } = flakes;
  const inSlice = (x.length * THICKNESS * side ** 3) / (width * height * depth);
  const dot = Math.min(Math.max(side / 450, 1 / scale), 3 / scale);
  context.fillStyle = INK.snow;
  eachShown(flakes, Math.ceil(inSlice / MOST_FLAKES), (slot) => {
    const away = Math.abs(z[slot] - middle) / ((side * THICKNESS) / 2);
    if (away >= 1 || x[slot] > side || y[slot] > side) return;
    context.globalAlpha = Math.min(0.9, 2 * (1 - away));
    context.fillRect(x[slot] - vx[slot] * lag, y[slot] - vy[slot] * lag, dot, dot);
  });
}

export function windLook(session: Session): Look {
  const side = session.core.snowSlice()?.width ?? 1;
  const viewpoint = Viewpoint.flat([side, side, 0], "up");
  return diagram(viewpoint, (context, frame) => {
    const scale = viewpoint.enterWorld(context);
    Object.assign(context, { strokeStyle: `${INK.faint}66`, lineWidth: 1 / scale });
    context.rect(0, 0, side, side);
    context.stroke();
    context.clip();
    drawArrows(context, session, scale);
    drawFlakes(context, frame, side, scale);
  });
}

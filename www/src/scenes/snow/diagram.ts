// What the explaining views share. They hold few things, so they are drawn on a plain canvas.

import { Group, type Vector3 } from "three";
import type { Look } from "../../render/look";
import { fillSky } from "../../render/paint";
import type { Viewpoint } from "../../render/viewpoint";

export const INK = { snow: "#eaf2ff", faint: "#7f9bd6", gold: "#ffc861", blue: "#6fc9ff", pink: "#ff9ac4" };

export function diagram(viewpoint: Viewpoint, drawOverlay: Look["drawOverlay"]): Look {
  const nothing = new Group();
  return {
    viewpoint,
    drawBackdrop: (context) =>
      fillSky(context, 0, viewpoint.height, [
        [0, "#080e24"],
        [1, "#182a55"],
      ]),
    agents: () => nothing,
    drawAgents() {},
    drawOverlay,
    dispose() {},
  };
}

/** Adds a line through points of the world to the path. */
export function trace(context: CanvasRenderingContext2D, viewpoint: Viewpoint, points: Vector3[]): void {
  let joined = false;
  for (const { x, y, z } of points) {
    const at = viewpoint.project(x, y, z);
    if (at) context[joined ? "lineTo" : "moveTo"](at.x, at.y);
    joined = at !== undefined;
  }
}

/** Adds the two barbs of an arrow that arrives at `x`, `y` heading along `dx`, `dy`. */
export function barbs(context: CanvasPath, [x, y]: number[], [dx, dy]: number[], length: number): void {
  const scale = length / (Math.hypot(dx, dy) || 1);
  context.moveTo(x - (dx + dy * 0.55) * scale, y - (dy - dx * 0.55) * scale);
  context.lineTo(x, y);
  context.lineTo(x - (dx - dy * 0.55) * scale, y - (dy + dx * 0.55) * scale);
}

export function label(context: CanvasRenderingContext2D, text: string, x: number, y: number): void {
  context.save();
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4 });
  context.font = `600 14px ${getComputedStyle(context.canvas).fontFamily}`;
  context.fillStyle = context.strokeStyle;
  context.strokeStyle = "#0c1532";
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
  context.restore();
}

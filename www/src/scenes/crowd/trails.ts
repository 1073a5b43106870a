// The ways that people have come, fading with age.

import { PedestrianState } from "../../../pkg/flurry";
import { views } from "../../core/engine";
import type { Frame } from "../../render/look";
import type { Pen } from "./pen";
import { onScreen } from "./space";
import { clothesOf } from "./style";

const SHADES = 4;
/** A longer leap, in metres, is the start of another trip. */
const LONGEST = 1;

export function drawTrails(pen: Pen, { session }: Frame): void {
  const points = session.core.crowdTrailPoints();
  const { trails, role } = views(session.core, ["trails", "role"]);
  const paths = new Map<string, Path2D[]>();
  for (let first = 0; first < trails.length; first += 4 * points) {
    for (let point = 1; point < points; point++) {
      const at = first + 4 * point;
      const [older, newer] = [trails.subarray(at, at + 4), trails.subarray(at - 4, at)];
      const isLeap = Math.hypot(older[0] - newer[0], older[1] - newer[1]) > LONGEST;
      if (older[3] < 0 || newer[3] < 0 || isLeap || !pen.shows(older[2])) continue;
      const [from, to] = [onScreen(pen.viewpoint, older), onScreen(pen.viewpoint, newer)];
      if (!from || !to) continue;
      const colour = clothesOf(PedestrianState.Walking, role[older[3]]);
      const shades = paths.get(colour) ?? Array.from({ length: SHADES }, () => new Path2D());
      paths.set(colour, shades);
      const path = shades[Math.floor((point * SHADES) / points)];
      path.moveTo(from.x, from.y);
      path.lineTo(to.x, to.y);
    }
  }
  const { context } = pen;
  context.save();
  for (const [colour, shades] of paths) {
    for (const [age, path] of shades.entries()) {
      Object.assign(context, {
        strokeStyle: colour,
        lineWidth: 1.5,
        lineCap: "butt",
        globalAlpha: 0.4 * (1 - age / SHADES),
      });
      context.stroke(path);
    }
  }
  context.restore();
}

// What the selected person sees and plans.

import type { Frame } from "../../render/look";
import { TARGET } from "./palette";
import type { Pen } from "./pen";

export const VIEW = "#f0b400";
export const RECTANGLE = "#1f9bd1";

export function drawPerception(pen: Pen, { session }: Frame): void {
  const selected = Number(session.get("selected"));
  const perceived = selected > 0 && session.core.crowdPerception(selected - 1);
  if (!perceived) return;
  const { fieldOfView: view, rectangle, way, probes } = perceived;
  if (pen.shows(view[0][2])) {
    pen.fill(view, `${VIEW}38`);
    pen.stroke([...view, view[0]], VIEW, 1.5);
    pen.fill(rectangle, `${RECTANGLE}30`);
    pen.stroke([...rectangle, rectangle[0]], RECTANGLE, 2, [5, 4]);
  }
  pen.route(way, TARGET);
  for (const spot of probes) if (pen.shows(spot[2])) pen.dot(spot, 3.5, "#fff", TARGET);
  pen.dot(view[0], 11, "transparent", TARGET);
}

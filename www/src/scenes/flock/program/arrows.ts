// The selected animal's coming step: an arrow for each `steer`, and the neighbours that its loops went through.

import { MathUtils } from "three";
import type { Steer } from "../../../../pkg/flurry";
import { fill } from "../../../core/strings";
import type { Projected } from "../../../render/viewpoint";
import { INK } from "../colours";
import { drawArrow } from "../mind";
import { ring } from "../scenery";
import { type Space, vector } from "../space";
import { steerColours } from "./colours";
import { readTrace } from "./read";
import { text } from "./words";

const { clamp } = MathUtils;

const MOST_MARKED = 500;
/** Pixels that the longest arrow takes, if its force is at least `STRONG`. */
const LONGEST = 85;
const STRONG = 0.4;
const LINE_HEIGHT = 15;

export function labelOf({ label, line }: Steer): string {
  return label || fill(text.line, { line });
}

/** Writes each label beyond its arrow's tip, and farther out where it would cover another. */
function drawLabels(
  context: CanvasRenderingContext2D,
  { viewpoint }: Space,
  from: Projected,
  tips: [Projected, string, string][],
): void {
  Object.assign(context, {
    font: "bold 13px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  const taken = [{ x: from.x, y: from.y, width: 24 }];
  for (const [tip, label, fillStyle] of tips) {
    const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
    const { width } = context.measureText(label);
    const box = { x: tip.x + (width / 2 + 6) * Math.cos(angle), y: tip.y + 12 * Math.sin(angle), width };
    box.x = clamp(box.x, width / 2 + 2, viewpoint.width - width / 2 - 2);
    box.y = clamp(box.y, LINE_HEIGHT, viewpoint.height - LINE_HEIGHT);
    const covers = (other: typeof box): boolean =>
      Math.abs(other.x - box.x) < (other.width + width) / 2 + 3 && Math.abs(other.y - box.y) < LINE_HEIGHT;
    while (taken.some(covers)) box.y += angle < 0 ? -2 : 2;
    taken.push(box);
    Object.assign(context, { strokeStyle: "#fff", lineWidth: 4, fillStyle }).strokeText(label, box.x, box.y);
    context.fillText(label, box.x, box.y);
  }
}

export function drawTrace(context: CanvasRenderingContext2D, space: Space): void {
  const trace = readTrace(space.session);
  const place = trace && space.birds()(Number(space.session.get("selected")) - 1)?.place;
  const at = place && space.project(place);
  if (!trace || !place || !at) return;
  for (const { offset } of trace.neighbours.slice(0, MOST_MARKED)) {
    const other = vector(offset).add(place);
    context.beginPath();
    space.line(context, place, other);
    Object.assign(context, { strokeStyle: `${INK}40`, lineWidth: 1 }).stroke();
    const seen = space.project(other);
    Object.assign(context, { strokeStyle: `${INK}b0`, lineWidth: 1.2 });
    if (seen) ring(context, seen, Math.max(0.75 * seen.scale, 5));
  }
  for (const [strokeStyle, lineWidth] of [
    ["#fff", 5],
    [INK, 2],
  ] as const)
    ring(Object.assign(context, { strokeStyle, lineWidth }), at, Math.max(1.1 * at.scale, 10));

  // All arrows share one scale.
  const scale =
    LONGEST / at.scale / Math.max(STRONG, ...trace.steers.map(({ force }) => Math.hypot(...force)));
  const colours = steerColours(trace.steers);
  const tips = trace.steers.flatMap((steer, index): [Projected, string, string][] => {
    const tip = space.project(vector(steer.force).multiplyScalar(scale).add(place));
    return tip && Math.hypot(...steer.force) > 0 ? [[tip, labelOf(steer), colours[index]]] : [];
  });
  for (const [tip, , colour] of tips) drawArrow(context, at, tip, colour, 3, "");
  drawLabels(context, space, at, tips);
}

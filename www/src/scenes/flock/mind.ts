// One bird's mind: what the core says of it, drawn round the bird.

import { Vector3 } from "three";
import type { Mind } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import type { Projected } from "../../render/viewpoint";
import { birdSize } from "./birds";
import { forceColour, RULES } from "./colours";
import { probe } from "./probes";
import { ring } from "./scenery";
import { type Space, vector } from "./space";

/** Each rule's circle has its own dashes, as well as its own colour. */
export const DASHES = [[], [9, 4], [2, 4]];

export function readMind(session: Session): Mind | undefined {
  return Number(session.get("selected")) > 0 ? probe(session, "mind") : undefined;
}

/** In space, this is the cut through the field of view that best faces the camera. */
function drawView(context: CanvasRenderingContext2D, space: Space, place: Vector3, mind: Mind): void {
  const ahead = vector(mind.velocity).setLength(Math.max(...mind.radii));
  const side = space.viewpoint.camera.getWorldDirection(new Vector3()).cross(ahead).setLength(ahead.length());
  context.beginPath();
  for (const sign of [1, -1]) {
    const angles = Array.from(
      { length: 41 },
      (_, i) => ((mind.angles[0] + ((mind.angles[1] - mind.angles[0]) * i) / 40) * Math.PI) / 180,
    );
    const rim = angles.map((angle) =>
      place
        .clone()
        .addScaledVector(ahead, Math.cos(angle))
        .addScaledVector(side, sign * Math.sin(angle)),
    );
    // With one field of view, the two halves meet straight ahead.
    const corners =
      mind.angles[0] > 0 ? [place, ...rim, place] : sign > 0 ? [place, ...rim.reverse()] : [...rim, place];
    for (const at of corners.map((point) => space.project(point))) if (at) context.lineTo(at.x, at.y);
  }
  context.fillStyle = "rgb(255 255 255 / 0.17)";
  context.fill();
  Object.assign(context, { strokeStyle: "rgb(255 255 255 / 0.8)", lineWidth: 1 }).stroke();
}

export function drawArrow(
  context: CanvasRenderingContext2D,
  from: Projected,
  to: Projected,
  colour: string,
  width: number,
  label: string,
): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < 2) return;
  const [dx, dy, head] = [
    (to.x - from.x) / length,
    (to.y - from.y) / length,
    Math.min(length, 5 + 2 * width),
  ];
  const path = new Path2D();
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
  for (const sign of [1, -1]) {
    path.moveTo(to.x - head * (dx + sign * 0.5 * dy), to.y - head * (dy - sign * 0.5 * dx));
    path.lineTo(to.x, to.y);
  }
  Object.assign(context, { strokeStyle: "#fff", lineWidth: width + 2.5 }).stroke(path);
  context.strokeText(label, to.x + 11 * dx, to.y + 11 * dy);
  Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: width }).stroke(path);
  context.fillText(label, to.x + 11 * dx, to.y + 11 * dy);
}

export function drawMind(context: CanvasRenderingContext2D, space: Space): void {
  const mind = readMind(space.session);
  const place = mind && space.birds()(Number(space.session.get("selected")) - 1)?.place;
  const at = place && space.project(place);
  if (!mind || !place || !at) return;
  drawView(context, space, place, mind);
  context.lineWidth = 1.6;
  mind.radii.forEach((radius, rule) => {
    context.strokeStyle = forceColour(RULES[rule]);
    context.setLineDash(DASHES[rule]);
    ring(context, at, radius * at.scale);
    // Each neighbour wears a small copy of the circle of every rule that counts it.
    context.setLineDash(DASHES[rule].map((length) => length * 0.7));
    for (const { offset } of mind.neighbours.filter(({ rules }) => rules[rule]).slice(0, 500)) {
      const other = space.project(vector(offset).add(place));
      if (other) ring(context, other, Math.max(birdSize(space) * other.scale * 0.8, 2) + 3 * rule);
    }
  });
  context.setLineDash([]);

  // All arrows share one scale, which shrinks only when the longest would leave the picture.
  const all = [{ name: "sum", vector: mind.steering }, ...mind.forces];
  const scale =
    Math.max(Math.max(...mind.radii), 70 / at.scale) /
    Math.max(0.4, ...all.map((force) => Math.hypot(...force.vector)));
  Object.assign(context, {
    font: "bold 13px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const force of all) {
    const tip = space.project(place.clone().addScaledVector(vector(force.vector), scale));
    const letter = words.flock.text[`${force.name}Letter`];
    if (tip) drawArrow(context, at, tip, forceColour(force.name), force === all[0] ? 4.5 : 2.5, letter);
  }
}

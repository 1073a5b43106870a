// The ground that a troop crosses, seen from above: its camps, its trees and its boulders.

import { type FieldObstacle, FlockRole } from "../../../pkg/flurry";
import { scatter } from "../../render/paint";
import { forceColour, PALETTES } from "./colours";
import { probe } from "./probes";
import { ring } from "./scenery";
import type { Space } from "./space";

const TARGET = forceColour("target");
const MOST_RINGED = 2000;
const SHADOW = "rgb(50 60 30 / 0.22)";

function disc(context: CanvasRenderingContext2D, x: number, y: number, radius: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

function drawTree(
  context: CanvasRenderingContext2D,
  { from: [x, y], radius }: FieldObstacle,
  index: number,
): void {
  disc(context, x + 0.18 * radius, y - 0.22 * radius, radius, SHADOW);
  for (const [layer, colour] of ["#2f6b45", "#468551", "#6aa35f"].entries()) {
    const size = radius * (1 - 0.3 * layer);
    const [across, up] = [x - 0.09 * radius * layer, y + 0.1 * radius * layer];
    disc(context, across, up, 0.75 * size, colour);
    for (let lobe = 0; lobe < 8; lobe++) {
      const angle = (lobe + scatter(index + layer)) * (Math.PI / 4);
      disc(
        context,
        across + 0.64 * size * Math.cos(angle),
        up + 0.64 * size * Math.sin(angle),
        0.38 * size,
        colour,
      );
    }
  }
}

function drawStone(
  context: CanvasRenderingContext2D,
  { from: [x, y], to: [toX, toY], radius }: FieldObstacle,
): void {
  const layers = [
    [SHADOW, 0.16, 1],
    ["#6d6a78", 0, 1],
    ["#96929e", -0.07, 0.82],
    ["#aeaab3", -0.16, 0.5],
  ] as const;
  for (const [strokeStyle, shift, size] of layers) {
    Object.assign(context, { strokeStyle, lineWidth: 2 * radius * size, lineCap: "round" });
    context.beginPath();
    context.moveTo(x + shift * radius, y - shift * radius);
    context.lineTo(toX + shift * radius + 0.001, toY - shift * radius);
    context.stroke();
  }
}

function drawCamp(
  context: CanvasRenderingContext2D,
  [x, y]: number[],
  radius: number,
  isTarget: boolean,
): void {
  disc(context, x, y, radius, isTarget ? "#f8ecd0" : "#e6e0ba");
  Object.assign(context, { strokeStyle: isTarget ? TARGET : "#9c9a70", lineWidth: isTarget ? 0.35 : 0.15 });
  context.stroke();
  context.fillStyle = context.strokeStyle;
  const shape = isTarget ? "M-.9-2h.3v2.2l2.6 1l-2.6 1h-.3z" : "M-1.8-1.2L0 1.7l1.8-2.9h-1.2L0 .2l-.6-1.4z";
  context.translate(x, y);
  context.fill(new Path2D(shape));
  context.translate(-x, -y);
}

export function drawField(context: CanvasRenderingContext2D, space: Space): void {
  const { viewpoint, size, session } = space;
  const field = probe(session, "field");
  if (!field) return;
  const { campRadius: radius, camps, target, obstacles } = field;
  context.fillStyle = "#b4c490";
  context.fillRect(0, 0, viewpoint.width, viewpoint.height);
  context.save();
  viewpoint.enterWorld(context);
  context.beginPath();
  context.rect(0, 0, size.x, size.y);
  context.fillStyle = "#d8e0ae";
  context.fill();
  context.clip();
  for (let patch = 0; patch < 70; patch++) {
    const colour = patch % 2 ? "rgb(240 236 190 / 0.16)" : "rgb(160 190 120 / 0.08)";
    disc(
      context,
      scatter(patch) * size.x,
      scatter(patch + 100) * size.y,
      size.y * (0.04 + 0.12 * scatter(patch + 200)),
      colour,
    );
  }
  for (const camp of camps) drawCamp(context, camp, radius, false);
  drawCamp(context, target, radius, true);
  if (session.get("terrain") === "wood")
    for (const [index, tree] of obstacles.entries()) drawTree(context, tree, index);
  if (session.get("terrain") === "block") drawStone(context, obstacles[0]);
  context.restore();
}

/** A ring, so that colour is not a straggler's only mark. */
function ringStragglers(context: CanvasRenderingContext2D, space: Space): void {
  const roles = probe(space.session, "role");
  if (!roles || roles.length > MOST_RINGED) return;
  const find = space.birds();
  Object.assign(context, { strokeStyle: PALETTES.role[FlockRole.Straggler], lineWidth: 0.2 });
  for (const [id, role] of roles.entries()) {
    const place = role === FlockRole.Straggler && find(id)?.place;
    if (place) ring(context, { ...place, scale: 1 }, 1.05);
  }
}

/** Moving obstacles, stragglers, and the best place that a swarm has found. */
export function drawMovers(context: CanvasRenderingContext2D, space: Space, lag: number): void {
  const field = probe(space.session, "field");
  if (!field) return;
  context.save();
  space.viewpoint.enterWorld(context);
  if (space.session.get("terrain") === "moving")
    for (const boulder of field.obstacles) {
      const shown: [number, number] = [boulder.from[0], boulder.from[1] - boulder.speed * lag];
      drawStone(context, { ...boulder, from: shown, to: shown });
    }
  if (space.session.get("colour") === "role") ringStragglers(context, space);
  if (space.session.get("guidance") === "swarm") {
    const [x, y] = field.swarmBest;
    Object.assign(context, { strokeStyle: TARGET, lineWidth: 0.3 });
    context.stroke(new Path2D(`M${x - 0.9} ${y - 0.9}l1.8 1.8m0-1.8l-1.8 1.8`));
  }
  context.restore();
}

// The world's edges, and what the user has placed in it.

import { Vector3 } from "three";
import type { PlacedMark } from "../../../pkg/flurry";
import { views } from "../../core/engine";
import type { Frame } from "../../render/look";
import type { Projected } from "../../render/viewpoint";
import { birdSize, drawBird } from "./birds";
import { forceColour, HUNTER, INK } from "./colours";
import { probe } from "./probes";
import { isMurmuration } from "./program/read";
import { isRoosting, type Space, vector } from "./space";
import { playsTracks } from "./tracks/held";

/** The rim and the face of an obstacle. */
const STONE: [string, string] = ["#3b3360", "#6a5f94"];
const TARGET = forceColour("target");

/** An obstacle or a zone, which has two ends and a radius. */
function isCapsule({ kind }: PlacedMark): boolean {
  return kind === "obstacle" || kind === "zone";
}

/** A mark on the screen: both ends of a capsule, or the one place of any other, and its radius in pixels. */
export function outline(space: Space, mark: PlacedMark): { ends: Projected[]; radius: number } | undefined {
  const { kind, numbers } = mark;
  const start = space.shown(isCapsule(mark) ? vector(numbers) : space.acting(vector(numbers)));
  const end = isCapsule(mark) ? vector(numbers, 3).sub(vector(numbers)).add(start) : start;
  const [a, b] = [space.project(start), space.project(end)];
  if (!a || !b) return undefined;
  const radius = isCapsule(mark) ? numbers[6] : kind === "lure" ? numbers[3] : undefined;
  return {
    ends: [a, b],
    radius: radius === undefined ? 11 : Math.max((radius * (a.scale + b.scale)) / 2, 1.5),
  };
}

export function ring(context: CanvasRenderingContext2D, { x, y }: Projected, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
}

function drawEdges(context: CanvasRenderingContext2D, space: Space, wraps: boolean, colour: string): void {
  context.strokeStyle = wraps ? "rgb(255 255 255 / 0.55)" : `${colour}${space.isSolid ? "66" : ""}`;
  context.lineWidth = wraps || space.isSolid ? 1 : 3;
  context.setLineDash(wraps ? [4, 6] : []);
  const corner = (bits: number): Vector3 =>
    new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2).multiply(space.size);
  context.beginPath();
  for (let bits = 0; bits < (space.isSolid ? 8 : 4); bits++) {
    for (const axis of [1, 2, 4].filter((axis) => !(bits & axis)))
      space.line(context, corner(bits), corner(bits | axis));
  }
  context.stroke();
  context.setLineDash([]);
}

function drawZone(context: CanvasRenderingContext2D, [from, to]: Projected[], radius: number): void {
  const left = Math.atan2(to.y - from.y, to.x - from.x) + Math.PI / 2;
  context.beginPath();
  context.arc(from.x, from.y, radius, left, left + Math.PI);
  context.arc(to.x, to.y, radius, left + Math.PI, left);
  context.closePath();
  Object.assign(context, {
    fillStyle: "rgb(255 232 150 / 0.6)",
    strokeStyle: "#8a5a00",
    lineWidth: 2,
  }).fill();
  context.setLineDash([7, 7]);
  context.stroke();
  context.setLineDash([]);
}

/** What stands still, behind the birds. */
export function drawScenery(
  context: CanvasRenderingContext2D,
  space: Space,
  { session, description }: Frame,
  [rim, face] = STONE,
): void {
  context.lineCap = "round";
  if (!(space.isSolid && (isRoosting(session) || isMurmuration(session))) && space.period.x === 0)
    drawEdges(context, space, description.stage.wraps, rim);
  // The model's marks wait for its return.
  if (playsTracks(session)) return;
  for (const mark of description.marks.filter(({ kind }) => kind === "zone")) {
    const { ends, radius } = outline(space, mark) ?? {};
    if (ends && radius) drawZone(context, ends, radius);
  }
  for (const mark of description.marks.filter(({ kind }) => kind === "obstacle")) {
    const { ends, radius } = outline(space, mark) ?? {};
    if (!ends || !radius) continue;
    for (const [colour, inset] of [
      [rim, 0],
      [face, 2],
    ] as const) {
      Object.assign(context, { strokeStyle: colour, lineWidth: 2 * Math.max(radius - inset, 0.01) });
      context.beginPath();
      context.moveTo(ends[0].x, ends[0].y);
      context.lineTo(ends[1].x + 0.01, ends[1].y);
      context.stroke();
    }
  }
}

/** The squares that a survey has flown over. */
function drawCoverage(context: CanvasRenderingContext2D, space: Space): void {
  const { visited } = views(space.session.core, ["visited"]);
  const corner = (x: number, y: number): Projected | undefined =>
    space.project(new Vector3(x, space.isSolid ? 0 : y, y).multiply(space.size).divideScalar(visited.length));
  context.beginPath();
  visited.forEach((row, y) => {
    for (let x = 0; x < visited.length; x++) {
      const corners =
        (row >> x) & 1 ? [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)] : [];
      if (corners.includes(undefined)) continue;
      for (const [index, at] of (corners as Projected[]).entries())
        context[index === 0 ? "moveTo" : "lineTo"](at.x, at.y);
    }
  });
  context.fillStyle = "rgb(255 255 255 / 0.24)";
  context.fill();
}

/** What moves or comes and goes: the target, the pointer, and predators. */
export function drawActors(
  context: CanvasRenderingContext2D,
  space: Space,
  { session, description, lag }: Frame,
): void {
  if (session.get("mission") === "survey") drawCoverage(context, space);
  for (const mark of description.marks.filter((mark) => !isCapsule(mark))) {
    const { ends: [at] = [], radius = 0 } = outline(space, mark) ?? {};
    if (!at) continue;
    const isTarget = mark.kind === "target";
    Object.assign(context, {
      strokeStyle: isTarget ? TARGET : mark.numbers[4] > 0 ? INK : HUNTER,
      lineWidth: isTarget ? 3 : 1.5,
    });
    ring(context, at, radius);
    ring(context, at, 2.5);
    if (!isTarget || session.get("mission") !== "search") continue;
    context.lineWidth = 1;
    ring(context, at, Number(session.get("vision_radius")) * at.scale);
  }
  const speed = Number(session.get("speed")) * Number(session.get("predator_speed"));
  context.fillStyle = HUNTER;
  for (const predator of probe(session, "predators")) {
    const heading = vector(predator.heading);
    drawBird(
      context,
      space,
      space.shown(vector(predator.position).addScaledVector(heading, -speed * lag)),
      heading,
      2.6 * birdSize(space),
      6,
    );
  }
}

/** Whether `drawActors` has anything to draw. */
export function hasActors({ session, description }: Frame): boolean {
  return (
    session.get("mission") === "survey" ||
    !description.marks.every(isCapsule) ||
    probe(session, "predators").length > 0
  );
}

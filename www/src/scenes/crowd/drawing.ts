// The marks of a plan as the editor sees them: snapping, and finding what is under a finger.

import { signal } from "@preact/signals";
import type { PlacedMark } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import type { Point } from "../../render/viewpoint";

/** Corners snap to a grid of this many metres. */
const GRID = 0.5;

/** What is being dragged out, and is not yet a mark. */
export const draft = signal<{ kind: string; from: Point; to: Point } | undefined>(undefined);

export function marksOf(session: Session, ...kinds: string[]): PlacedMark[] {
  return session.description.peek().marks.filter(({ kind }) => kinds.includes(kind));
}

/** Id 0 is kept for the first target. */
export function freeId(session: Session): number {
  const taken = new Set(session.description.peek().marks.map(({ id }) => id));
  let id = 1;
  while (taken.has(id)) id++;
  return id;
}

/** One step for Undo. */
export function place(session: Session, id: number, kind: string, numbers: number[]): void {
  session.remember(id);
  session.act(`place ${id} ${kind} ${numbers.join(" ")}`);
}

export function remove(session: Session, marks: PlacedMark[]): void {
  if (marks.length === 0) return;
  session.remember(...marks.map(({ id }) => id));
  session.act(...marks.map(({ id }) => `remove ${id}`));
}

/** The item with the least distance, if that is within reach. */
export function nearest<Item>(
  items: Item[],
  reach: number,
  distance: (item: Item) => number,
): Item | undefined {
  return items.filter((item) => distance(item) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}

/** To the end of a wall if one is within reach, and otherwise to the grid. */
export function snap(session: Session, [x, z, height]: Point, reach: number): Point {
  const ends = marksOf(session, "wall").flatMap(({ numbers }) => [numbers.slice(0, 2), numbers.slice(2)]);
  const { size } = session.description.peek().stage;
  const onGrid = [x, z].map((value, axis) =>
    Math.min(Math.max(Math.round(value / GRID) * GRID, 0), size[axis]),
  );
  const [across, down] = nearest(ends, reach, (end) => Math.hypot(end[0] - x, end[1] - z)) ?? onGrid;
  return [across, down, height];
}

export interface OnWall {
  x: number;
  z: number;
  /** The direction of the wall. */
  angle: number;
  distance: number;
}

/** The place on a wall that is nearest to a point, in half steps of the grid from the wall's start. */
export function onWall([x0, z0, x1, z1]: number[], [x, z]: number[]): OnWall {
  const angle = Math.atan2(z1 - z0, x1 - x0);
  const [dx, dz] = [Math.cos(angle), Math.sin(angle)];
  const along = Math.round((((x - x0) * dx + (z - z0) * dz) * 2) / GRID) * (GRID / 2);
  const within = Math.min(Math.max(along, 0), Math.hypot(x1 - x0, z1 - z0));
  const place = { x: x0 + dx * within, z: z0 + dz * within };
  return { ...place, angle, distance: Math.hypot(place.x - x, place.z - z) };
}

export function nearestWall(session: Session, point: number[], reach: number): OnWall | undefined {
  const places = marksOf(session, "wall").map(({ numbers }) => onWall(numbers, point));
  return nearest(places, reach, ({ distance }) => distance);
}

/** A barrier, a cart's way or a counting line that passes by a spot, on its floor. */
export function liveMarkUnder(
  session: Session,
  spot: Point,
  reach: number,
  ...kinds: string[]
): PlacedMark | undefined {
  const onFloor = marksOf(session, ...kinds).filter(({ numbers }) => Math.abs(numbers[4] - spot[2]) < 1.5);
  return nearest(onFloor, Math.max(reach, 0.4), ({ numbers }) => onWall(numbers, spot).distance);
}

/** Small things come before large ones, so a door can be taken out of its wall. */
export function markUnder(session: Session, spot: Point, reach: number): PlacedMark | undefined {
  const [x, z, height] = spot;
  const toPoint = ({ kind, numbers }: PlacedMark): number =>
    Math.hypot(numbers[0] - x, numbers[1] - z, kind === "door" ? 0 : numbers[2] - height);
  const holds = ({ numbers: [x0, z0, x1, z1, level] }: PlacedMark): boolean =>
    (x - x0) * (x - x1) <= 0 && (z - z0) * (z - z1) <= 0 && Math.abs(level - height) < 1;
  return (
    nearest(marksOf(session, "door", "target"), Math.max(reach, 0.6), toPoint) ??
    liveMarkUnder(session, spot, reach, "barrier", "cart", "line") ??
    nearest(marksOf(session, "wall"), reach, ({ numbers }) => onWall(numbers, spot).distance) ??
    marksOf(session, "exit", "start").findLast(holds)
  );
}

// The marks of a plan as the editor sees them: snapping, and finding what is under a finger.

import { signal } from "@preact/signals";
import type { Fixture, PlacedMark } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import type { Point } from "../../render/viewpoint";

/** Corners snap to a grid of this many metres. */
const GRID = 0.5;

/** What is being dragged out, and is not yet a mark. */
export const draft = signal<{ kind: string; from: Point; to: Point } | undefined>(undefined);

export function marksOf(session: Session, ...kinds: string[]): PlacedMark[] {
  return session.description.peek().marks.filter(({ kind }) => kinds.includes(kind));
}

/** A mark, or a part of a built-in plan in the form of one. */
export type Part = PlacedMark | { kind: string; numbers: number[]; erasedBy: number[] };

function asPart({ kind, ends }: Fixture): Part {
  const erasedBy = ends.flat();
  const [x0, z0, x1, z1] = erasedBy;
  const door = [(x0 + x1) / 2, (z0 + z1) / 2, Math.hypot(x1 - x0, z1 - z0)];
  return { kind, numbers: kind === "door" ? door : [...erasedBy, 0], erasedBy };
}

export function partsOf(session: Session, ...kinds: string[]): Part[] {
  const builtIn = session.core.crowdFixtures().filter(({ kind }) => kinds.includes(kind));
  return [...builtIn.map(asPart), ...marksOf(session, ...kinds)];
}

/** Id 0 is kept for the first target. */
export function freeId(session: Session, besides: number[] = []): number {
  const taken = new Set([...besides, ...session.description.peek().marks.map(({ id }) => id)]);
  let id = 1;
  while (taken.has(id)) id++;
  return id;
}

/** One step for Undo. */
export function place(session: Session, id: number, kind: string, numbers: number[]): void {
  session.remember(id);
  session.act(`place ${id} ${kind} ${numbers.join(" ")}`);
}

/** Takes parts away, and may place a mark in their stead, as one step for Undo. */
export function remove(session: Session, parts: Part[], ...added: string[]): void {
  const ids = parts.flatMap((part) => ("id" in part ? [part.id] : []));
  const actions = ids.map((id) => `remove ${id}`);
  const erasures = parts.flatMap((part) => ("id" in part ? [] : [`erased ${part.erasedBy.join(" ")}`]));
  for (const mark of [...erasures, ...added]) {
    const id = freeId(session, ids);
    ids.push(id);
    actions.push(`place ${id} ${mark}`);
  }
  if (ids.length === 0) return;
  session.remember(...ids);
  session.act(...actions);
}

/** The doors that the user has put in a wall. */
export function doorsIn(session: Session, wall: Part): Part[] {
  // A door's place is not always on the wall's own grid, so this allows for half a step of it.
  return marksOf(session, "door").filter(({ numbers }) => onWall(wall.numbers, numbers).distance <= GRID / 3);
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
  const ends = partsOf(session, "wall").flatMap(({ numbers }) => [numbers.slice(0, 2), numbers.slice(2, 4)]);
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
  const places = partsOf(session, "wall").map(({ numbers }) => onWall(numbers, point));
  return nearest(places, reach, ({ distance }) => distance);
}

/** A barrier, a cart's way or a counting line that passes by a spot, on its floor. */
export function liveMarkUnder(
  session: Session,
  spot: Point,
  reach: number,
  ...kinds: string[]
): Part | undefined {
  const onFloor = partsOf(session, ...kinds).filter(({ numbers }) => Math.abs(numbers[4] - spot[2]) < 1.5);
  return nearest(onFloor, Math.max(reach, 0.4), ({ numbers }) => onWall(numbers, spot).distance);
}

/** Small things come before large ones, so a door can be taken out of its wall. */
export function markUnder(session: Session, spot: Point, reach: number): Part | undefined {
  const [x, z, height] = spot;
  const toPoint = ({ kind, numbers }: Part): number =>
    Math.hypot(numbers[0] - x, numbers[1] - z, kind === "door" ? 0 : numbers[2] - height);
  const holds = ({ numbers: [x0, z0, x1, z1, level] }: Part): boolean =>
    (x - x0) * (x - x1) <= 0 && (z - z0) * (z - z1) <= 0 && Math.abs(level - height) < 1;
  return (
    nearest(partsOf(session, "door", "target", "fire"), Math.max(reach, 0.6), toPoint) ??
    liveMarkUnder(session, spot, reach, "barrier", "cart", "line", "counter") ??
    nearest(partsOf(session, "wall"), reach, ({ numbers }) => onWall(numbers, spot).distance) ??
    partsOf(session, "furniture", "exit", "start", "wait").findLast(holds)
  );
}

// What a finger or the mouse can do among the birds.

import { Vector3 } from "three";
import type { PlacedMark } from "../../../pkg/flurry";
import { views } from "../../core/engine";
import type { Session } from "../../core/session";
import type { Drag, Tool, Touch } from "../../render/look";
import { isGame, isMurmuration, mentions, programOf } from "./program/read";
import { outline } from "./scenery";
import { Space, vector } from "./space";
import { playsTracks } from "./tracks/held";

const TARGET_ID = 0;
/** For the marks that exist only under a finger. Obstacles take the free ids from 1 up. */
const POINTER_ID = 9999;
/** Sizes in pixels, so that the tools feel alike at any zoom. */
const REACH = 28;
const DISC = 26;
const WALL = 4;
const ZONE = 60;
const LURE_RANGE = 190;
const LURE_STRENGTH = 1.5;

function place(session: Session, id: number, kind: string, ...numbers: (number | Vector3)[]): void {
  session.act(
    `place ${id} ${kind} ${numbers.flatMap((own) => (own instanceof Vector3 ? own.toArray() : own)).join(" ")}`,
  );
}

/** The world units in a pixel, and the point in the world's own coordinates. */
function locate({ session, viewpoint, world }: Touch): { unit: number; point: Vector3 } {
  return {
    unit: 1 / (viewpoint.project(...world)?.scale ?? 1),
    point: new Space(session, viewpoint).real(vector(world)),
  };
}

/** The same point, kept inside. Beyond a wrapping edge a mark would act on the other side. */
function locateInside(touch: Touch): Vector3 {
  return new Space(touch.session, touch.viewpoint).inside(locate(touch).point);
}

function markUnder({ session, viewpoint, screen: [x, y] }: Touch): PlacedMark | undefined {
  return session.description.peek().marks.findLast((mark) => {
    const { ends: [a, b] = [], radius = 0 } = outline(new Space(session, viewpoint), mark) ?? {};
    if (!a || !b) return false;
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const share = Math.min(Math.max(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1), 0), 1);
    return Math.hypot(x - a.x - share * dx, y - a.y - share * dy) < radius + REACH / 3;
  });
}

function select({ session, viewpoint, screen: [x, y] }: Touch): void {
  const space = new Space(session, viewpoint);
  const birds = space.birds();
  let best = { id: -1, distance: REACH };
  for (const id of views(session.core, ["id"]).id) {
    const bird = birds(id);
    const at = bird && space.project(bird.place);
    if (at && Math.hypot(at.x - x, at.y - y) < best.distance)
      best = { id, distance: Math.hypot(at.x - x, at.y - y) };
  }
  session.set("selected", best.id + 1);
}

/** The graphics card is first asked where everyone is now. */
function selectAfresh(touch: Touch): void {
  const run = touch.session.gpu.run.peek();
  if (run) void run.copy().then(() => run.isStopped || select(touch));
  else select(touch);
}

/** Of a mark that is about to be drawn, which Undo will then take away. */
function newId(session: Session): number {
  const taken = new Set(session.description.peek().marks.map(({ id }) => id));
  let id = TARGET_ID + 1;
  while (taken.has(id)) id++;
  session.remember(id);
  return id;
}

/** A tap makes a disc, and a drag makes a wall. */
function drawObstacle(start: Touch): Drag {
  const { session } = start;
  const [id, { unit, point }] = [newId(session), locate(start)];
  let moved = false;
  return {
    move({ world }) {
      moved = true;
      place(session, id, "obstacle", point, vector(world).sub(vector(start.world)).add(point), WALL * unit);
    },
    end: () => moved || place(session, id, "obstacle", point, point, DISC * unit),
  };
}

/** A drag goes from the zone's middle to its rim. */
function drawZone(start: Touch): Drag {
  const { session } = start;
  const [id, { unit, point }] = [newId(session), locate(start)];
  let moved = false;
  return {
    move({ world }) {
      moved = true;
      place(session, id, "zone", point, point, vector(world).distanceTo(vector(start.world)));
    },
    end: () => moved || place(session, id, "zone", point, point, ZONE * unit),
  };
}

function moveMark(start: Touch): Drag | undefined {
  const { session, viewpoint } = start;
  const mark = markUnder(start);
  if (!mark) return undefined;
  const space = new Space(session, viewpoint);
  const first = mark.kind === "target" ? space.acting(vector(mark.numbers)) : vector(mark.numbers);
  const through = space.shown(first.clone()).toArray();
  const from = vector(viewpoint.pick(start.screen, through));
  session.remember(mark.id);
  return {
    move({ screen }) {
      const shift = vector(viewpoint.pick(screen, through)).sub(from);
      const moved = first.clone().add(shift);
      if (mark.kind === "target") place(session, mark.id, mark.kind, space.inside(space.real(moved)));
      else place(session, mark.id, mark.kind, moved, vector(mark.numbers, 3).add(shift), mark.numbers[6]);
    },
  };
}

function erase(touch: Touch): void {
  const mark = markUnder(touch);
  if (!mark) return;
  touch.session.remember(mark.id);
  touch.session.act(`remove ${mark.id}`);
}

function setTarget(touch: Touch): void {
  touch.session.remember(TARGET_ID);
  place(touch.session, TARGET_ID, "target", locateInside(touch));
}

/** A mark that lasts as long as the press. */
function held(kind: string, rest: (unit: number) => number[]): Tool["grab"] {
  return (start) => {
    const move = (touch: Touch): void =>
      place(start.session, POINTER_ID, kind, locateInside(touch), ...rest(locate(touch).unit));
    move(start);
    return { move, end: () => start.session.act(`remove ${POINTER_ID}`) };
  };
}

/** A program's `pointer`, and its `pressed`. Each move is recorded, so it is rounded to keep a game's link short. */
function followPointer({ session }: Touch, isPressed: boolean): Drag {
  let lastStep = session.core.steps;
  // A mouse that merely passes must not change a replay, or cut off what lies ahead after a rewind.
  const mayChange = (): boolean => {
    const { steps, farthest, finished } = session.core;
    const isReplay = session.description.peek().replay !== undefined;
    return isPressed ? !(isReplay && isGame(session)) : !isReplay && !finished && steps === farthest;
  };
  return {
    move(touch) {
      const [isPaused, at] = [lastStep === session.core.steps, locate(touch).point.toArray()];
      lastStep = session.core.steps;
      if (!mayChange() || (isPaused && !isPressed)) return;
      const rounded = at.map((number) => Math.round(number * 2) / 2);
      place(session, POINTER_ID, isPressed ? "lure" : "helm", ...rounded, ...(isPressed ? [1, 1] : []));
    },
    end() {
      const isPlaced = session.description.peek().marks.some(({ id }) => id === POINTER_ID);
      if (isPlaced && mayChange()) session.act(`remove ${POINTER_ID}`);
    },
  };
}

const ALWAYS: Tool[] = [
  { name: "select", icon: "M6 3l12 9-5.5 1.5L10 19z", tap: selectAfresh },
  {
    name: "attract",
    icon: "M4 4l5 5M9 5v4H5M20 4l-5 5M15 5v4h4M4 20l5-5M5 15h4v4M20 20l-5-5M19 15h-4v4",
    grab: held("lure", (unit) => [LURE_RANGE * 1.5 * unit, LURE_STRENGTH]),
  },
  {
    name: "scare",
    icon: "M13 3 5 14h6l-1 7 9-11h-6z",
    grab: held("lure", (unit) => [LURE_RANGE * 0.7 * unit, -2 * LURE_STRENGTH]),
  },
  { name: "target", icon: "M6 21V4M6 5h12l-3 4 3 4H6", tap: setTarget },
  { name: "draw", icon: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4", grab: drawObstacle },
  {
    name: "move",
    icon: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    grab: moveMark,
  },
  { name: "erase", icon: "M9 20h11M9 20l-5-5L14 5l6 6-9 9M9 10l6 6", tap: erase },
];
const STEER: Tool = { name: "steer", icon: "M12 3l8 17-8-5-8 5z", grab: held("helm", () => []) };

const POINT: Tool = {
  name: "point",
  icon: "M12 3v4M12 17v4M3 12h4M17 12h4M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10",
  grab(touch) {
    const drag = followPointer(touch, true);
    drag.move(touch);
    return drag;
  },
  hover: (touch) => followPointer(touch, false),
};
const ZONE_TOOL: Tool = {
  name: "zone",
  icon: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
  grab: drawZone,
};

/** The pointer and the target do only what the program makes of them. */
function programTools(session: Session): Tool[] {
  const lacks = ["attract"];
  if (!(isMurmuration(session) && mentions(session, /\bpressed\b/))) lacks.push("scare");
  if (!mentions(session, /\btarget\b/)) lacks.push("target");
  const pointing = mentions(session, /\b(pointer|pressed)\b/) ? [POINT] : [];
  return [...ALWAYS.filter(({ name }) => !lacks.includes(name)), ...pointing, ZONE_TOOL];
}

export function tools(session: Session): Tool[] {
  if (playsTracks(session)) return [];
  if (programOf(session) !== undefined) return programTools(session);
  return Number(session.get("predators")) > 0 ? [...ALWAYS, STEER] : ALWAYS;
}

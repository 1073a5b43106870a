// What touching the floor does: targets, the plan editor, and the ends of a search.

import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import type { Tool, Touch } from "../../render/look";
import type { Point } from "../../render/viewpoint";
import { draft, freeId, marksOf, markUnder, nearest, nearestWall, place, remove, snap } from "./drawing";
import { onScreen, spotAtHeight, spotUnder } from "./space";

/** How many pixels a finger may miss by. */
const FINGER = 12;
/** Each click on a door gives it the next of these widths, in metres. */
const DOOR_WIDTHS = [1, 1.5, 2, 3, 0.6];

/** A finger's slack at some spot, in metres. */
function reachAt({ viewpoint }: Touch, spot: Point): number {
  return FINGER / (onScreen(viewpoint, spot)?.scale ?? FINGER);
}

function onSpot(job: (session: Session, spot: Point, reach: number) => void): Tool["tap"] {
  return (touch) => {
    const spot = spotUnder(touch);
    if (spot) job(touch.session, spot, reachAt(touch, spot));
  };
}

const target: Tool = {
  name: "target",
  icon: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  tap: onSpot((session, spot) => {
    place(session, 0, "target", spot);
    // With everyone gone, a new target can only mean a new run.
    if (session.core.finished) session.restart();
  }),
};

const moreTargets: Tool = {
  name: "moreTargets",
  icon: "M10 8a6 6 0 1 0 0 12 6 6 0 0 0 0-12zm0 6h.01M18 3v6M15 6h6",
  tap: onSpot((session, spot) => place(session, freeId(session), "target", spot)),
};

/** A tool that drags out a mark between two snapped corners. */
function dragged(kind: string, icon: string): Tool {
  return {
    name: kind,
    icon,
    grab(touch) {
      const { session } = touch;
      const spot = spotUnder(touch);
      if (!spot) return undefined;
      const reach = kind === "wall" ? reachAt(touch, spot) : 0;
      const from = snap(session, spot, reach);
      return {
        move(touch) {
          const to = spotAtHeight(touch, from[2]);
          if (to) draft.value = { kind, from, to: snap(session, to, reach) };
        },
        end() {
          const to = draft.peek()?.to ?? from;
          const sides = [0, 1].filter((axis) => to[axis] !== from[axis]).length;
          const corners = [from[0], from[1], to[0], to[1]];
          draft.value = undefined;
          if (kind === "wall" && sides > 0) place(session, freeId(session), kind, corners);
          else if (sides === 2) place(session, freeId(session), kind, [...corners, from[2]]);
        },
      };
    },
  };
}

const wall = dragged("wall", "M4 6h16v12H4zM4 12h16M10 6v6M14 12v6");
const exit = dragged("exit", "M13 4H5v16h8M10 12h11M17 8l4 4-4 4");
const start = dragged("start", "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9 10h.01M15 10h.01M12 15h.01");

const door: Tool = {
  name: "door",
  icon: "M2 19h4V6a13 13 0 0 1 13 13h3",
  tap: onSpot((session, spot, reach) => {
    const there = markUnder(session, spot, reach);
    const found = nearestWall(session, spot, 2 * reach);
    if (there?.kind === "door") {
      const [x, z, width] = there.numbers;
      const next = DOOR_WIDTHS.findIndex((known) => Math.abs(known - width) < 0.01) + 1;
      place(session, there.id, "door", [x, z, DOOR_WIDTHS[next % DOOR_WIDTHS.length]]);
    } else if (found) place(session, freeId(session), "door", [found.x, found.z, DOOR_WIDTHS[0]]);
    else session.notify(words.crowd.text.doorNeedsWall);
  }),
};

const erase: Tool = {
  name: "erase",
  icon: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h11",
  tap: onSpot((session, spot, reach) => remove(session, [markUnder(session, spot, reach) ?? []].flat())),
};

/** The pin of the search that is nearest to a touch. */
function pinNear(
  { session, viewpoint, screen }: Touch,
  reach: number,
): { id: number; kind: string } | undefined {
  return nearest(marksOf(session, "from", "to"), reach, ({ numbers }) => {
    const pin = onScreen(viewpoint, numbers);
    return pin ? Math.hypot(pin.x - screen[0], pin.y - FINGER - screen[1]) : Number.POSITIVE_INFINITY;
  });
}

const ends: Tool = {
  name: "ends",
  icon: "M12 21s-6-6-6-11a6 6 0 0 1 12 0c0 5-6 11-6 11zm0-11h.01",
  tap(touch) {
    const { session } = touch;
    const missing = ["from", "to"].find((kind) => marksOf(session, kind).length === 0);
    const pin = missing ? { id: freeId(session), kind: missing } : pinNear(touch, Number.MAX_VALUE);
    const spot = spotUnder(touch);
    if (pin && spot) place(session, pin.id, pin.kind, spot);
  },
  grab(touch) {
    const pin = pinNear(touch, 2 * FINGER);
    if (!pin) return undefined;
    touch.session.remember(pin.id);
    return {
      move(touch) {
        const spot = spotUnder(touch);
        if (spot) touch.session.act(`place ${pin.id} ${pin.kind} ${spot.join(" ")}`);
      },
    };
  },
};

export function tools(session: Session): Tool[] {
  if (session.get("show") === "search") return [ends];
  if (session.get("plan") === "drawn") return [wall, door, exit, start, target, moreTargets, erase];
  const isPlan = session.description.value.stage.shapes.length > 0;
  return [target, ...(isPlan ? [wall, door] : []), exit, start, erase];
}

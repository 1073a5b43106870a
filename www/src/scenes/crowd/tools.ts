// What touching the floor does: targets, the plan editor, and the ends of a search.

import type { PlacedMark } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import type { Tool, Touch } from "../../render/look";
import { doorsIn, freeId, marksOf, markUnder, nearest, nearestWall, place, remove } from "./drawing";
import { EVENT_TOOLS } from "./eventTools";
import { barrier, cart, line, select } from "./liveTools";
import { onScreen, spotUnder } from "./space";
import { carried, draggedOut, FINGER, onSpot } from "./touching";

/** In metres. Each click on a door gives it the next of these widths, and then the first again. */
const DOOR_WIDTHS = [0.6, 1, 1.5, 2, 3];
const NEW_DOOR = 1;

const target: Tool = {
  name: "target",
  icon: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  tap: onSpot((session, spot) => {
    place(session, 0, "target", spot);
    // With everyone gone, a new target can only mean a new run.
    if (session.core.finished) session.restart();
  }),
  grab(touch) {
    const mark = pointNear(touch, 2 * FINGER, 0, "target");
    return mark && carried(touch, mark);
  },
};

const moreTargets: Tool = {
  name: "moreTargets",
  icon: "M10 8a6 6 0 1 0 0 12 6 6 0 0 0 0-12zm0 6h.01M18 3v6M15 6h6",
  tap: onSpot((session, spot) => place(session, freeId(session), "target", spot)),
};

function area(kind: string, icon: string): Tool {
  const grab = draggedOut(kind, (session, [x0, z0, x1, z1], height) => {
    if (x0 !== x1 && z0 !== z1) place(session, freeId(session), kind, [x0, z0, x1, z1, height]);
  });
  return { name: kind, icon, grab };
}

const wall: Tool = {
  name: "wall",
  icon: "M4 6h16v12H4zM4 12h16M10 6v6M14 12v6",
  grab: draggedOut("wall", (session, corners) => place(session, freeId(session), "wall", corners)),
};
const exit = area("exit", "M13 4H5v16h8M10 12h11M17 8l4 4-4 4");
const start = area("start", "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9 10h.01M15 10h.01M12 15h.01");

const door: Tool = {
  name: "door",
  icon: "M2 19h4V6a13 13 0 0 1 13 13h3",
  tap: onSpot((session, spot, reach) => {
    const there = markUnder(session, spot, reach);
    const found = nearestWall(session, spot, 2 * reach);
    if (there?.kind === "door") {
      const [x, z, width] = there.numbers;
      const next = DOOR_WIDTHS.find((wider) => wider > width + 0.01) ?? DOOR_WIDTHS[0];
      if ("id" in there) place(session, there.id, "door", [x, z, next]);
      else remove(session, [there], `door ${x} ${z} ${next}`);
    } else if (found) place(session, freeId(session), "door", [found.x, found.z, NEW_DOOR]);
    else session.notify(words.crowd.text.doorNeedsWall);
  }),
};

const erase: Tool = {
  name: "erase",
  icon: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h11",
  tap: onSpot((session, spot, reach) => {
    const part = markUnder(session, spot, reach);
    if (part) remove(session, [part, ...(part.kind === "wall" ? doorsIn(session, part) : [])]);
  }),
};

/** The mark that is nearest to a touch, where it is drawn `lift` pixels above its point. */
function pointNear(
  { session, viewpoint, screen }: Touch,
  reach: number,
  lift: number,
  ...kinds: string[]
): PlacedMark | undefined {
  return nearest(marksOf(session, ...kinds), reach, ({ numbers }) => {
    const seen = onScreen(viewpoint, numbers);
    return seen ? Math.hypot(seen.x - screen[0], seen.y - lift - screen[1]) : Number.POSITIVE_INFINITY;
  });
}

const ends: Tool = {
  name: "ends",
  icon: "M12 21s-6-6-6-11a6 6 0 0 1 12 0c0 5-6 11-6 11zm0-11h.01",
  tap(touch) {
    const { session } = touch;
    const missing = ["from", "to"].find((kind) => marksOf(session, kind).length === 0);
    const pin = missing
      ? { id: freeId(session), kind: missing }
      : pointNear(touch, Number.MAX_VALUE, FINGER, "from", "to");
    const spot = spotUnder(touch);
    if (pin && spot) place(session, pin.id, pin.kind, spot);
  },
  grab(touch) {
    const pin = pointNear(touch, 2 * FINGER, FINGER, "from", "to");
    return pin && carried(touch, pin);
  },
};

export function tools(session: Session): Tool[] {
  if (session.get("show") === "search") return [ends, barrier];
  const live = [select, barrier, cart, line, ...EVENT_TOOLS];
  if (session.get("plan") === "drawn") return [wall, door, exit, start, target, moreTargets, ...live, erase];
  const isPlan = session.description.value.stage.shapes.length > 0;
  return [target, ...live, ...(isPlan ? [wall, door] : []), exit, start, erase];
}

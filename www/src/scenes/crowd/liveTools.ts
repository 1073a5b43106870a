// The tools that leave a run going: selecting, barriers, carts and counting lines.

import { views } from "../../core/engine";
import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import type { Tool } from "../../render/look";
import type { Point } from "../../render/viewpoint";
import { freeId, liveMarkUnder, place, remove } from "./drawing";
import { cut, isModel, onScreen } from "./space";
import { isOnFloor } from "./style";
import { draggedOut, FINGER, onSpot } from "./touching";

export const select: Tool = {
  name: "select",
  icon: "M12 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM6 20v-2a6 6 0 0 1 12 0v2z",
  tap({ session, viewpoint, screen }) {
    const [low, high] = cut(session);
    const { x, y, z, state } = views(session.core, ["x", "y", "z", "state"]);
    let [selected, least] = [0, 3 * FINGER];
    for (let id = 0; id < x.length; id++) {
      if (!isOnFloor(state[id]) || z[id] < low || z[id] > high) continue;
      const seen = onScreen(viewpoint, [x[id], y[id], z[id] + (isModel(viewpoint) ? 1 : 0)]);
      const distance = seen ? Math.hypot(seen.x - screen[0], seen.y - screen[1]) : least;
      if (distance < least) [selected, least] = [id + 1, distance];
    }
    session.set("selected", selected);
  },
};

/** Hands on the way from wall to wall at a spot, or says that there is none. */
function across(
  session: Session,
  spot: Point,
  done: (session: Session, ends: number[], height: number) => void,
): void {
  const [from, to] = session.core.crowdAcross(...spot);
  if (from) done(session, [from[0], from[1], to[0], to[1]], from[2]);
  else session.notify(words.crowd.text.noPassage);
}

function placeBarrier(session: Session, ends: number[], height: number): void {
  place(session, freeId(session), "barrier", [...ends, height, 0]);
}

/** A tap lays a mark across the passage, or takes away the one that the user laid there. */
function toggle(kind: string, lay: typeof placeBarrier): Tool["tap"] {
  return onSpot((session, spot, reach) => {
    const there = liveMarkUnder(session, spot, reach, kind);
    if (there && "id" in there) remove(session, [there]);
    else across(session, spot, lay);
  });
}

const toggleDoor = toggle("barrier", placeBarrier);

export const barrier: Tool = {
  name: "barrier",
  icon: "M3 8h18v6H3zM6 14v6M18 14v6M8 8l-4 6M14 8l-4 6M20 8l-4 6",
  tap: toggleDoor,
  grab: draggedOut("barrier", placeBarrier, toggleDoor),
};

export const cart: Tool = {
  name: "cart",
  icon: "M3 5h3v11h14M9 8h10v8H9zM9 20h.01M18 20h.01",
  grab: draggedOut("cart", (session, ends, height) =>
    place(session, freeId(session), "cart", [...ends, height]),
  ),
};

function placeLine(session: Session, ends: number[], height: number): void {
  place(session, freeId(session), "line", [...ends, height]);
}

const spanPassage = toggle("line", placeLine);

export const line: Tool = {
  name: "line",
  icon: "M12 3v3M12 18v3M12 10v4M3 12h5M16 12h5M18 9l3 3-3 3",
  tap: spanPassage,
  grab: draggedOut("line", placeLine, spanPassage),
};

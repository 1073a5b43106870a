// The tools that place stops for errands, and fires.

import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import type { Tool } from "../../render/look";
import { freeId, marksOf, markUnder, nearest, place, remove } from "./drawing";
import { draggedOut, onSpot } from "./touching";

/** The places of a stop's own figures among its mark's numbers. */
export const STOP = { errand: 5, seconds: 6, share: 7 };
/** A new counter within this many metres of another serves the same errand. */
const SAME_ERRAND = 4;
const USUAL_SECONDS = { counter: 6, wait: 20 };

/** The ids of the stops and fires that are off the floor, or past their limit. None while the scene is being made. */
export function leftOut(session: Session): number[] {
  const report = session.core.crowdEvents();
  if (!report) return [];
  const used = [...report.stops, ...report.fires].map(({ id }) => id);
  return marksOf(session, "counter", "wait", "fire").flatMap(({ id }) => (used.includes(id) ? [] : [id]));
}

/** One that would be left out is taken back. */
function placeEvent(session: Session, kind: string, numbers: number[]): void {
  const id = freeId(session);
  place(session, id, kind, numbers);
  if (!leftOut(session).includes(id)) return;
  session.act(`remove ${id}`);
  session.notify(words.crowd.text.eventLeftOut);
}

function placeStop(kind: "counter" | "wait"): (session: Session, ends: number[], height: number) => void {
  return (session, ends, height) => {
    const beside = nearest(kind === "counter" ? marksOf(session, kind) : [], SAME_ERRAND, ({ numbers }) =>
      Math.hypot(numbers[0] - ends[0], numbers[1] - ends[1], 3 * (numbers[4] - height)),
    );
    const last = Math.max(
      0,
      ...marksOf(session, "counter", "wait").map(({ numbers }) => numbers[STOP.errand]),
    );
    const figures = beside?.numbers.slice(STOP.errand) ?? [last + 1, USUAL_SECONDS[kind], 1];
    placeEvent(session, kind, [...ends, height, ...figures]);
  };
}

const tapCounter = onSpot((session, [x, z, height]) => placeStop("counter")(session, [x, z, x, z], height));
const tapWait = onSpot((session, [x, z, height]) =>
  placeStop("wait")(session, [x - 1.5, z - 1.5, x + 1.5, z + 1.5], height),
);

const counter: Tool = {
  name: "counter",
  icon: "M4 4h16v5H4zM12 13h.01M12 17h.01M12 21h.01",
  tap: tapCounter,
  grab: draggedOut("counter", placeStop("counter"), tapCounter),
};

const wait: Tool = {
  name: "wait",
  icon: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v4l3 2",
  tap: tapWait,
  grab: draggedOut("wait", placeStop("wait"), tapWait),
};

export const FLAME = "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 1-4 3-6 0 2 1 3 2 3 1-3 0-6 2-10z";

const fire: Tool = {
  name: "fire",
  icon: FLAME,
  tap: onSpot((session, spot, reach) => {
    const there = markUnder(session, spot, reach);
    if (there?.kind === "fire") remove(session, [there]);
    else placeEvent(session, "fire", [...spot, 0]);
  }),
};

export const EVENT_TOOLS = [counter, wait, fire];

import { Vector3 } from "three";
import type { Session } from "../../core/session";
import type { Tool, Touch } from "../../render/look";
import { followNearest } from "./follow";
import { setting } from "./read";

const STIR_ID = 0;
/** Seconds. A pointer that has rested for longer has only just set off. */
const LONGEST_MOVE = 0.2;

/** It takes no drag, which leaves them all to the camera. */
const look: Tool = {
  name: "look",
  icon: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7-10-7-10-7zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  tap: followNearest,
};

function pointOf({ session, world }: Touch): Vector3 {
  const point = new Vector3(...world);
  return session.get("view") === "wind" ? point.setZ(setting(session, "box_size") / 2) : point;
}

const stir: Tool = {
  name: "stir",
  icon: "M3 8h10a3 3 0 1 0-3-3M3 12h15a3 3 0 1 1-3 3M3 16h6a2.5 2.5 0 1 1-2.5 2.5",
  grab(start) {
    let last = { point: pointOf(start), time: performance.now() };
    return {
      move(touch) {
        const now = { point: pointOf(touch), time: performance.now() };
        const seconds = Math.min(Math.max((now.time - last.time) / 1000, 0.03), LONGEST_MOVE);
        const velocity = now.point.clone().sub(last.point).divideScalar(seconds);
        // A long walk would take the point past what a mark can hold.
        const { size } = touch.session.description.peek().stage;
        const inBox = now.point.toArray().map((place, axis) => place % size[axis]);
        touch.session.act(`place ${STIR_ID} stir ${[...inBox, ...velocity].join(" ")}`);
        last = now;
      },
      end: () => start.session.act(`remove ${STIR_ID}`),
    };
  },
};

export function tools(session: Session): Tool[] {
  return ["night", "wind"].includes(String(session.get("view"))) ? [look, stir] : [look];
}

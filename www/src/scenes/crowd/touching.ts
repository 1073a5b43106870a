// The ways in which the crowd's tools take a touch.

import type { Session } from "../../core/session";
import type { Drag, Tool, Touch } from "../../render/look";
import type { Point } from "../../render/viewpoint";
import { draft, snap } from "./drawing";
import { onScreen, spotAtHeight, spotUnder } from "./space";

/** How many pixels a finger may miss by. */
export const FINGER = 12;

/** A finger's slack at some spot, in metres. */
function reachAt({ viewpoint }: Touch, spot: Point): number {
  return FINGER / (onScreen(viewpoint, spot)?.scale ?? FINGER);
}

export function onSpot(job: (session: Session, spot: Point, reach: number) => void): Tool["tap"] {
  return (touch) => {
    const spot = spotUnder(touch);
    if (spot) job(touch.session, spot, reachAt(touch, spot));
  };
}

/** Drags out a shape between two snapped corners. A press that goes nowhere is a tap. */
export function draggedOut(
  kind: string,
  done: (session: Session, corners: number[], height: number) => void,
  tap?: Tool["tap"],
): Tool["grab"] {
  return (touch) => {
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
        draft.value = undefined;
        if (to[0] === from[0] && to[1] === from[1]) tap?.(touch);
        else done(session, [from[0], from[1], to[0], to[1]], from[2]);
      },
    };
  };
}

/** Carries a mark that is one point along with the finger. */
export function carried({ session }: Touch, { id, kind }: { id: number; kind: string }): Drag {
  session.remember(id);
  return {
    move(touch) {
      const spot = spotUnder(touch);
      if (spot) session.act(`place ${id} ${kind} ${spot.join(" ")}`);
    },
  };
}

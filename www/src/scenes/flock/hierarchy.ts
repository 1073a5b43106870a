// The order in which birds take up a turn.

import type { Session } from "../../core/session";
import { INK } from "./colours";
import { probe, records } from "./probes";
import type { Space } from "./space";

/** Each tracked bird that flies with others, and the mean seconds by which it is ahead of them; the leader first. */
export function ranking(session: Session): { id: number; lead: number }[] {
  const delays = probe(session, "hierarchy");
  const leads = records(delays, Math.sqrt(delays.length) || 1).map((row, id) => {
    const known = row.filter(Number.isFinite);
    return { id, lead: known.reduce((sum, delay) => sum + delay, 0) / known.length };
  });
  return leads.filter(({ lead }) => Number.isFinite(lead)).sort((a, b) => b.lead - a.lead);
}

/** Numbers the ranked birds, so that they can be found in the picture. */
export function drawNumbers(context: CanvasRenderingContext2D, space: Space): void {
  const [ranked, birds] = [ranking(space.session), space.birds()];
  Object.assign(context, { font: "bold 12px system-ui, sans-serif", fillStyle: INK, textAlign: "left" });
  for (const { id } of ranked) {
    const bird = birds(id);
    const at = bird && space.project(bird.place);
    if (at) context.fillText(String(id + 1), at.x + 10, at.y - 10);
  }
}

// The order in which birds take up a turn.

import { INK } from "./colours";
import { probe } from "./probes";
import type { Space } from "./space";

/** Numbers the ranked birds, so that they can be found in the picture. */
export function drawNumbers(context: CanvasRenderingContext2D, space: Space): void {
  const [ranked, birds] = [probe(space.session, "hierarchy"), space.birds()];
  Object.assign(context, { font: "bold 12px system-ui, sans-serif", fillStyle: INK, textAlign: "left" });
  for (const { id } of ranked) {
    const bird = birds(id);
    const at = bird && space.project(bird.place);
    if (at) context.fillText(String(id + 1), at.x + 10, at.y - 10);
  }
}

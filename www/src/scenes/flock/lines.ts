// Lines that explain the flock: trails, hulls, and the graph of who sees whom.

import type { Vector3 } from "three";
import type { Frame } from "../../render/look";
import { INK } from "./colours";
import { probe } from "./probes";
import { type Space, vector } from "./space";
import { playsTracks } from "./tracks/held";

const MOST_TRAILS = 400;
const TRAIL_POINTS = 36;
/** World units between the points of a trail. */
const TRAIL_SPACING = 0.35;

/** Each line starts at a bird. In the graph, a thicker stretch marks the end that is seen. */
export function drawLines(context: CanvasRenderingContext2D, space: Space, name: "hulls" | "graph"): void {
  const lines = probe(space.session, name);
  if (!lines) return;
  const birds = space.birds();
  const stroke = (from: number, to: number, lineWidth: number, strokeStyle: string): void => {
    context.beginPath();
    for (const [line, id] of lines.starts.entries()) {
      const start = birds(id)?.place;
      const along = (share: number): Vector3 =>
        vector(lines.offsets, 3 * line)
          .multiplyScalar(share)
          .add(start as Vector3);
      if (start) space.line(context, along(from), along(to));
    }
    Object.assign(context, { lineWidth, strokeStyle }).stroke();
  };
  if (name === "hulls") stroke(0, 1, space.isSolid ? 1 : 2, "rgb(255 255 255 / 0.85)");
  else {
    stroke(0, 1, 0.8, `${INK}48`);
    stroke(0.68, 0.84, 2.6, `${INK}70`);
  }
}

export class Trails {
  /** Where the first birds were shown, oldest first. */
  private past: (Vector3 | undefined)[][] = [];
  private last = { runs: -1, time: 0 };

  draw(context: CanvasRenderingContext2D, space: Space, { session, time, description }: Frame): void {
    const tracks = playsTracks(session) ? probe(session, "tracks") : undefined;
    const speed = tracks ? Number.POSITIVE_INFINITY : Number(session.get("speed"));
    const interval = Math.max(TRAIL_SPACING / speed, description.timeStep);
    const birds = space.birds();
    const now = Array.from(
      { length: Math.min(MOST_TRAILS, tracks?.animals ?? Number(session.get("count"))) },
      (_, id) => birds(id)?.place,
    );
    const hasJumped = time - this.last.time > 20 * interval || time < this.last.time - description.timeStep;
    if (session.runs.peek() !== this.last.runs || hasJumped) this.past = [];
    if (this.past.length === 0 || time - this.last.time >= interval * 0.99) {
      this.past = [...this.past.slice(-TRAIL_POINTS), now];
      this.last = { runs: session.runs.peek(), time };
    }
    // A longer stretch is a wrap round the world, or a newcomer in a caught bird's place.
    const longest = Math.min(20 * interval * speed, Math.min(space.size.x, space.size.y) / 2);
    Object.assign(context, { lineWidth: 1.2, strokeStyle: INK });
    this.past.forEach((places, age) => {
      context.globalAlpha = (0.4 * (age + 1)) / this.past.length;
      context.beginPath();
      places.forEach((from, id) => {
        const to = (this.past[age + 1] ?? now)[id];
        if (from && to && from.distanceTo(to) < longest) space.line(context, from, to);
      });
      context.stroke();
    });
    context.globalAlpha = 1;
  }
}

// What is drawn over the crowd to explain it: the target, a route, and the distance field.

import { views } from "../../core/engine";
import { LIVE_OPERATIONS } from "../../core/readings";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { TARGET } from "./palette";
import { cellBitmap } from "./plan";

/** Simulated seconds between searches for the route on show. */
const ROUTE_INTERVAL = 0.5;
/** Bands of the field across the floor's longer side. */
const BANDS = 20;

export class Guides {
  private route: { key: string; points: Float32Array } = { key: "", points: new Float32Array() };
  private field?: { key: string; bitmap: HTMLCanvasElement };
  private aimed = { marks: "", step: 0 };

  constructor(private readonly viewpoint: Viewpoint) {}

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const { core, runs } = frame.session;
    const marks = `${runs.peek()} ${JSON.stringify(frame.description.marks)}`;
    if (marks !== this.aimed.marks) this.aimed = { marks, step: core.steps };
    // The field is made by the first step after the target moves.
    const key = `${marks} ${core.steps > this.aimed.step}`;

    const scale = this.viewpoint.enterWorld(context);
    Object.assign(context, {
      strokeStyle: TARGET,
      fillStyle: TARGET,
      lineWidth: 2.5 / scale,
      lineJoin: "round",
    });
    const show = frame.session.get("show");
    if (show === "field") this.drawField(context, frame, key);
    if (show === "route") this.drawRoute(context, frame, `${key} ${Math.floor(frame.time / ROUTE_INTERVAL)}`);

    const [x, y] = core.probe("target", new Float32Array(), 0);
    if (x === undefined) return;
    const radius = Math.max(0.5, 9 / scale);
    context.stroke(circle(x, y, radius));
    context.fill(circle(x, y, radius * 0.4));
  }

  private drawRoute(context: CanvasRenderingContext2D, frame: Frame, key: string): void {
    if (key !== this.route.key) {
      this.route = {
        key,
        points: frame.session.core.probe("route", new Float32Array(), LIVE_OPERATIONS / 3),
      };
    }
    const { points } = this.route;
    context.beginPath();
    for (let i = 0; i < points.length; i += 3) context.lineTo(points[i], points[i + 1]);
    context.stroke();
  }

  private drawField(context: CanvasRenderingContext2D, frame: Frame, key: string): void {
    const { stage } = frame.description;
    if (key !== this.field?.key) {
      const band = Math.max(...stage.size) / BANDS;
      // Each band fades from its far edge to its near one, so the way to go can be read anywhere.
      const shade = (distance: number): number =>
        Number.isFinite(distance) ? ((90 * ((distance / band) % 1)) << 24) | 0x5c9d0a : 0;
      this.field = { key, bitmap: cellBitmap(stage, views(frame.session.core, ["field"]).field, shade) };
    }
    context.drawImage(this.field.bitmap, 0, 0, stage.size[0], stage.size[1]);
  }
}

function circle(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

// What is drawn over the crowd to explain it: targets, routes, the pins of a search, and a draft.

import { LIVE_OPERATIONS } from "../../core/readings";
import { fill, words } from "../../core/strings";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { draft, marksOf } from "./drawing";
import { palette, START, TARGET } from "./palette";
import { searchReport } from "./search";
import { cut, isModel, onScreen, rows } from "./space";

/** Simulated seconds between searches for the route on show. */
const ROUTE_INTERVAL = 0.5;

type Spot = number[] | Float32Array;

export class Guides {
  private route: { key: string; spots: Spot[] } = { key: "", spots: [] };
  private aimed = { marks: "", step: 0 };

  constructor(private readonly viewpoint: Viewpoint) {}

  /** Changes whenever the distance field has: that is, by the first step after a target moves. */
  fieldKey({ session, description }: Frame): string {
    const marks = `${session.runs.peek()} ${JSON.stringify(description.marks)}`;
    if (marks !== this.aimed.marks) this.aimed = { marks, step: session.core.steps };
    return `${marks} ${session.core.steps > this.aimed.step}`;
  }

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const { session } = frame;
    const show = session.get("show");
    Object.assign(context, {
      lineJoin: "round",
      lineCap: "round",
      textAlign: "center",
      font: "600 13px system-ui, sans-serif",
    });
    if (show === "search") {
      this.drawLine(context, frame, searchReport.peek()?.route ?? []);
      for (const { kind, numbers } of marksOf(session, "from", "to")) this.drawPin(context, numbers, kind);
      return;
    }
    if (show === "route") this.drawRoute(context, frame);
    const [low, high] = cut(session);
    for (const spot of rows(session.core.probe("target", new Float32Array(), 0), 3)) {
      if (spot[2] >= low && spot[2] <= high) this.drawTarget(context, spot);
    }
    this.drawDraft(context, frame);
  }

  private path(spots: Spot[]): Path2D {
    const path = new Path2D();
    for (const point of spots.map((spot) => onScreen(this.viewpoint, spot)))
      if (point) path.lineTo(point.x, point.y);
    return path;
  }

  /** Faint where it runs on a storey that is not shown. */
  private drawLine(context: CanvasRenderingContext2D, frame: Frame, spots: Spot[]): void {
    const [low, high] = cut(frame.session);
    Object.assign(context, { strokeStyle: TARGET, lineWidth: frame.theme === "projector" ? 4 : 3 });
    for (let i = 1; i < spots.length; i++) {
      context.globalAlpha = spots[i][2] >= low && spots[i][2] <= high ? 1 : 0.2;
      context.stroke(this.path([spots[i - 1], spots[i]]));
    }
    context.globalAlpha = 1;
  }

  private drawRoute(context: CanvasRenderingContext2D, frame: Frame): void {
    const { session } = frame;
    const settings = ["heuristic", "turn_penalty", "smoothing", "clearance"].map((name) => session.get(name));
    const key = `${this.fieldKey(frame)} ${settings} ${Math.floor(frame.time / ROUTE_INTERVAL)}`;
    if (key !== this.route.key) {
      this.route = { key, spots: rows(session.core.probe("route", new Float32Array(), LIVE_OPERATIONS), 3) };
    }
    this.drawLine(context, frame, this.route.spots);
  }

  private drawTarget(context: CanvasRenderingContext2D, spot: Spot): void {
    const centre = onScreen(this.viewpoint, spot);
    if (!centre) return;
    const circle = (radius: number): Path2D => {
      const path = new Path2D();
      path.ellipse(
        centre.x,
        centre.y,
        radius,
        radius * (isModel(this.viewpoint) ? 0.62 : 1),
        0,
        0,
        2 * Math.PI,
      );
      return path;
    };
    const radius = Math.max(0.5 * centre.scale, 9);
    Object.assign(context, { strokeStyle: TARGET, fillStyle: TARGET, lineWidth: 2.5 });
    context.stroke(circle(radius));
    context.fill(circle(radius * 0.4));
  }

  private drawPin(context: CanvasRenderingContext2D, spot: Spot, kind: string): void {
    const foot = onScreen(this.viewpoint, spot);
    if (!foot) return;
    const pin = new Path2D(`M${foot.x} ${foot.y}l-9 -14a11 11 0 1 1 18 0z`);
    Object.assign(context, {
      fillStyle: kind === "from" ? "#1f3a68" : TARGET,
      strokeStyle: "#fff",
      lineWidth: 3,
    });
    context.stroke(pin);
    context.fill(pin);
    context.fillStyle = "#fff";
    context.fillText(words.crowd.text[kind === "from" ? "startLetter" : "goalLetter"], foot.x, foot.y - 16);
  }

  private drawDraft(context: CanvasRenderingContext2D, frame: Frame): void {
    const { kind, from, to } = draft.peek() ?? {};
    if (!from || !to) return;
    const [width, depth] = [0, 1].map((axis) => Math.abs(to[axis] - from[axis]));
    const colours = palette(frame);
    const isWall = kind === "wall";
    Object.assign(context, {
      strokeStyle: isWall ? colours.wall : kind === "exit" ? colours.exit : START,
      lineWidth: isWall ? 5 : 2,
    });
    context.stroke(
      this.path(isWall ? [from, to] : [from, [to[0], from[1], from[2]], to, [from[0], to[1], from[2]], from]),
    );
    const corner = onScreen(this.viewpoint, to);
    const length = isWall ? Math.hypot(width, depth).toFixed(1) : `${width.toFixed(1)} × ${depth.toFixed(1)}`;
    context.fillStyle = colours.ink;
    if (corner) context.fillText(fill(words.crowd.text.metres, { length }), corner.x, corner.y - 14);
  }
}

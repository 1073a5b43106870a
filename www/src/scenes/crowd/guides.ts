// What is drawn over the crowd to explain it: targets, routes, the pins of a search, and a draft.

import type { ZoneReport } from "../../../pkg/flurry";
import { LIVE_OPERATIONS } from "../../core/readings";
import { decimal, fill, words } from "../../core/strings";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { draft, marksOf } from "./drawing";
import { drawEvents } from "./eventMarks";
import { drawLiveMarks } from "./liveMarks";
import { BARRIER, palette, START, TARGET } from "./palette";
import { type FloorPoint, Pen } from "./pen";
import { drawPerception } from "./perception";
import { searchReport } from "./search";
import { cut, isModel, onScreen, zones } from "./space";
import { drawTrails } from "./trails";

/** Simulated seconds between searches for the route on show. */
const ROUTE_INTERVAL = 0.5;

export class Guides {
  private route: { key: string; spots: FloorPoint[] } = { key: "", spots: [] };
  private cutOff?: { description: Frame["description"]; exits: ZoneReport[] };
  private aimed = { marks: "", step: 0 };

  constructor(private readonly viewpoint: Viewpoint) {}

  /** Changes whenever the flow field has: by the second step after a target moves, and as queues and carts do. */
  fieldKey({ session, description, time }: Frame): string {
    const marks = `${session.runs.peek()} ${JSON.stringify(description.marks)}`;
    if (marks !== this.aimed.marks) this.aimed = { marks, step: session.core.steps };
    const ages = Number(session.get("crowd_cost")) > 0 || marksOf(session, "cart").length > 0;
    return `${marks} ${Math.min(session.core.steps - this.aimed.step, 2)} ${ages && Math.floor(time)}`;
  }

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const { session } = frame;
    const show = session.get("show");
    const pen = new Pen(context, this.viewpoint, cut(session));
    Object.assign(context, {
      lineJoin: "round",
      lineCap: "round",
      textAlign: "center",
      font: "600 13px system-ui, sans-serif",
    });
    if (show === "search") {
      pen.route(searchReport.peek()?.route ?? [], TARGET);
      for (const { kind, numbers } of marksOf(session, "from", "to")) this.drawPin(context, numbers, kind);
      return;
    }
    if (session.get("trails") === "on") drawTrails(pen, frame);
    if (show === "route") this.drawRoute(pen, frame);
    for (const spot of session.core.crowdTargets()) {
      if (pen.shows(spot[2])) this.drawTarget(context, spot);
    }
    this.crossOutExits(pen, frame);
    drawLiveMarks(pen, frame);
    drawEvents(pen, frame);
    drawPerception(pen, frame);
    this.drawDraft(pen, frame);
  }

  /** Those that nobody can reach. */
  private crossOutExits(pen: Pen, { session, description }: Frame): void {
    if (this.cutOff?.description !== description)
      this.cutOff = { description, exits: zones(session).filter(({ isCutOff }) => isCutOff) };
    Object.assign(pen.context, { strokeStyle: BARRIER, lineWidth: 3 });
    for (const { min, max, height } of this.cutOff.exits)
      for (const [from, to] of [
        [min, max],
        [max, min],
      ])
        pen.context.stroke(
          pen.path([
            [min[0], from[1], height],
            [max[0], to[1], height],
          ]),
        );
  }

  private drawRoute(pen: Pen, frame: Frame): void {
    const { session } = frame;
    const settings = (["heuristic", "turn_penalty", "smoothing", "clearance"] as const).map((name) =>
      session.get(name),
    );
    const key = `${this.fieldKey(frame)} ${settings} ${Math.floor(frame.time / ROUTE_INTERVAL)}`;
    if (key !== this.route.key) {
      this.route = { key, spots: session.core.crowdRoute(LIVE_OPERATIONS) };
    }
    pen.route(this.route.spots, TARGET);
  }

  private drawTarget(context: CanvasRenderingContext2D, spot: FloorPoint): void {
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

  private drawPin(context: CanvasRenderingContext2D, spot: FloorPoint, kind: string): void {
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

  private drawDraft(pen: Pen, frame: Frame): void {
    const { context } = pen;
    const { kind, from, to } = draft.peek() ?? {};
    if (!from || !to) return;
    const [width, depth] = [0, 1].map((axis) => Math.abs(to[axis] - from[axis]));
    const colours = palette(frame);
    const isWall = kind !== "exit" && kind !== "start" && kind !== "wait";
    Object.assign(context, {
      strokeStyle: isWall ? colours.wall : kind === "exit" ? colours.exit : START,
      lineWidth: isWall ? 5 : 2,
    });
    context.stroke(
      pen.path(isWall ? [from, to] : [from, [to[0], from[1], from[2]], to, [from[0], to[1], from[2]], from]),
    );
    const corner = onScreen(this.viewpoint, to);
    const sides = isWall ? [Math.hypot(width, depth)] : [width, depth];
    const length = sides.map((side) => decimal(side.toFixed(1))).join(" × ");
    context.fillStyle = colours.ink;
    if (corner) context.fillText(fill(words.crowd.text.metres, { length }), corner.x, corner.y - 14);
  }
}

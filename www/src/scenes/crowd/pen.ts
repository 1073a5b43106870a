// Draws on the overlay in the floor's own coordinates, for both the plan and the model.

import type { Viewpoint } from "../../render/viewpoint";
import { isModel, onScreen } from "./space";

/** Across the floor, down it, and the height. */
export type FloorPoint = number[] | Float32Array;

/** In pixels. */
const TAG = { height: 19, nearest: 12, farthest: 56 };

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly viewpoint: Viewpoint,
    private readonly cut: [number, number],
  ) {}

  /** Whether a height is on the storeys that are shown. */
  shows(height: number): boolean {
    return height >= this.cut[0] && height <= this.cut[1];
  }

  path(spots: FloorPoint[]): Path2D {
    const path = new Path2D();
    for (const point of spots.map((spot) => onScreen(this.viewpoint, spot)))
      if (point) path.lineTo(point.x, point.y);
    return path;
  }

  stroke(spots: FloorPoint[], colour: string, width: number, dash: number[] = []): void {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.setLineDash(dash);
    this.context.stroke(this.path(spots));
    this.context.setLineDash([]);
  }

  fill(spots: FloorPoint[], colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill(this.path(spots));
  }

  /** Faint where it runs on a storey that is not shown. */
  route(spots: FloorPoint[], colour: string): void {
    for (let i = 1; i < spots.length; i++) {
      this.context.globalAlpha = this.shows(spots[i][2]) ? 1 : 0.2;
      this.stroke([spots[i - 1], spots[i]], colour, 3);
    }
    this.context.globalAlpha = 1;
  }

  /** On a model an outline is raised into a block, with darker sides. */
  block(outline: FloorPoint[], tall: number, colour: string): void {
    const lift = isModel(this.viewpoint) ? tall : 0;
    const top = outline.map(([x, z, height]) => [x, z, height + lift]);
    for (let i = 0; lift > 0 && i < top.length; i++) {
      const next = (i + 1) % top.length;
      for (const paint of [colour, "#0003"]) this.fill([outline[i], outline[next], top[next], top[i]], paint);
    }
    this.fill(top, colour);
  }

  /** A dot of some pixels' radius. */
  dot(spot: FloorPoint, radius: number, colour: string, rim: string): void {
    const point = onScreen(this.viewpoint, spot);
    if (!point) return;
    const path = new Path2D();
    path.arc(point.x, point.y, radius, 0, 2 * Math.PI);
    Object.assign(this.context, { fillStyle: colour, strokeStyle: rim, lineWidth: 2 });
    this.context.fill(path);
    this.context.stroke(path);
  }

  /** A short white text on a dot. */
  badge(spot: FloorPoint, text: string, colour: string): void {
    const point = onScreen(this.viewpoint, spot);
    this.dot(spot, 9, colour, "#fff");
    this.context.fillStyle = "#fff";
    if (point) this.context.fillText(text, point.x, point.y + 4.5);
  }

  /**
   * White words on a coloured tag, beyond an end of a line, so that it hides neither the line nor the way
   * through it. It stands off by some `metres`, within bounds in pixels.
   */
  tag(ends: FloorPoint[], text: string, colour: string, metres = 0): void {
    const { context, viewpoint } = this;
    const [a, b] = ends.map((end) => onScreen(viewpoint, end));
    if (!a || !b) return;
    const width = context.measureText(text).width + 12;
    const [top, bottom] = [Math.min(a.y, b.y), Math.max(a.y, b.y)];
    const gap = Math.min(Math.max(metres * a.scale, TAG.nearest), TAG.farthest);
    const middle = (a.x + b.x) / 2;
    // People cross a level line upwards or downwards, so its tag goes to the side with more room.
    const aside = (Math.abs(a.x - b.x) / 2 + width / 2 + gap) * (middle > viewpoint.width / 2 ? -1 : 1);
    const fitsBeside =
      Math.abs(a.x - b.x) > bottom - top &&
      Math.abs(middle + aside - viewpoint.width / 2) <= (viewpoint.width - width) / 2;
    const x = Math.min(Math.max(middle + (fitsBeside ? aside : 0), width / 2), viewpoint.width - width / 2);
    const above = top - gap - TAG.height;
    const y = fitsBeside ? (top + bottom - TAG.height) / 2 : above >= 0 ? above : bottom + gap;
    const [nearer] = [a, b].sort((p, q) => Math.hypot(p.x - x, p.y - y) - Math.hypot(q.x - x, q.y - y));
    Object.assign(context, { strokeStyle: colour, lineWidth: 1 });
    context.stroke(new Path2D(`M${nearer.x} ${nearer.y}L${x} ${y + TAG.height / 2}`));
    const path = new Path2D();
    path.roundRect(x - width / 2, y, width, TAG.height, 6);
    context.fillStyle = colour;
    context.fill(path);
    context.fillStyle = "#fff";
    context.fillText(text, x, y + 14);
  }
}

/** The corners of the band that reaches `half` to each side of a line. */
export function band([[x0, z0, height], [x1, z1]]: FloorPoint[], half: number): FloorPoint[] {
  const turn = Math.atan2(z1 - z0, x1 - x0);
  const [dx, dz] = [-Math.sin(turn) * half, Math.cos(turn) * half];
  return [
    [x0 + dx, z0 + dz, height],
    [x1 + dx, z1 + dz, height],
    [x1 - dx, z1 - dz, height],
    [x0 - dx, z0 - dz, height],
  ];
}

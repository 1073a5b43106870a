// A model seen from straight above, on a plain canvas: for the plan view, and where there is no WebGL.

import { Color, Triangle, Vector3 } from "three";
import { views } from "../../core/engine";
import type { Frame } from "../../render/look";
import { finishes, palette } from "./palette";
import { cut } from "./space";

/** Triangles are painted from the lowest up, in bands of this many to the height of the scene. */
const BANDS = 80;
/** An upright face that is taller than this is drawn as a wall, in metres. */
const WALL = 0.45;

interface Layer {
  band: number;
  /** None for walls. */
  colour?: string;
  path: Path2D;
}

function layersOf(frame: Frame): Layer[] {
  const [bottom, top] = frame.description.terrain?.heights ?? [0, 0];
  const [low, high] = cut(frame.session);
  const { triangles, finishes: kinds } = views(frame.session.core, ["triangles", "finishes"]);
  const layers = new Map<number, Layer>();
  const [triangle, normal] = [new Triangle(), new Vector3()];
  const load = (index: number): Vector3[] =>
    [triangle.a, triangle.b, triangle.c].map((corner, i) => corner.fromArray(triangles, 9 * index + 3 * i));
  const hasFloors = kinds.some((_, index) => load(index) && triangle.getNormal(normal).y > 0.7);
  for (let index = 0; index < kinds.length; index++) {
    const corners = load(index);
    const heights = corners.map(({ y }) => y);
    const [least, most] = [Math.max(Math.min(...heights), low, bottom), Math.min(Math.max(...heights), high)];
    const isUpright = Math.abs(triangle.getNormal(normal).y) < 0.1;
    const isCeiling = !isUpright && normal.y < 0 && hasFloors;
    if (isCeiling || most - least < (isUpright ? WALL : 0)) continue;
    const band = Math.round((BANDS * (most - bottom)) / Math.max(top - bottom, 1));
    const key = 16 * band + (isUpright ? 15 : kinds[index]);
    let layer = layers.get(key);
    if (!layer) {
      // Higher is lighter, which tells one level from another.
      const colour = new Color(finishes(frame)[kinds[index]]).multiplyScalar(
        0.72 + 0.28 * Math.sqrt(band / BANDS),
      );
      layer = { band: key, colour: isUpright ? undefined : colour.getStyle(), path: new Path2D() };
      layers.set(key, layer);
    }
    // With one winding for all, faces that overlap do not cancel out.
    if (normal.y < 0) corners.reverse();
    layer.path.moveTo(corners[2].x, corners[2].z);
    for (const { x, z } of corners) layer.path.lineTo(x, z);
  }
  return [...layers.values()].sort((a, b) => a.band - b.band);
}

export class Section {
  private made = { key: "", layers: [] as Layer[] };

  draw(context: CanvasRenderingContext2D, frame: Frame, scale: number): void {
    const key = `${frame.description.terrain?.serial} ${cut(frame.session)} ${frame.theme}`;
    if (key !== this.made.key) this.made = { key, layers: layersOf(frame) };
    Object.assign(context, { lineJoin: "round", lineWidth: 1 / scale, strokeStyle: palette(frame).wall });
    for (const { colour, path } of this.made.layers) {
      context.fillStyle = colour ?? "";
      if (colour) context.fill(path);
      else context.stroke(path);
    }
  }
}

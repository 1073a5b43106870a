// The wrapping box from outside, with the night view's pyramid inside it.

import { Vector3 } from "three";
import { views } from "../../core/engine";
import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import type { Frame, Look } from "../../render/look";
import { Viewpoint } from "../../render/viewpoint";
import { diagram, INK, label, trace } from "./diagram";
import { AHEAD, FIELD_OF_VIEW, SEEN } from "./night/viewVolume";
import { setting } from "./read";
import { eachShown } from "./slots";

const MOST_FLAKES = 7000;
const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
];

/** Adds the edges of a solid with two four-sided ends to the path. */
function traceSolid(context: CanvasRenderingContext2D, viewpoint: Viewpoint, ends: Vector3[][]): void {
  for (const end of ends) trace(context, viewpoint, end);
  for (let corner = 0; corner < 4; corner++) trace(context, viewpoint, [ends[0][corner], ends[1][corner]]);
}

export function boxLook(session: Session): Look {
  const size = new Vector3(...session.description.peek().stage.size);
  const [side, middle] = [setting(session, "box_size"), size.clone().divideScalar(2)];
  const from = new Vector3(1.38, 0.52, 0.95).multiplyScalar(size.length()).add(middle);
  const viewpoint = Viewpoint.orbit(from.toArray(), middle.toArray(), 38);
  const eye = middle.clone().setZ(middle.z + AHEAD * side);
  const [depth, slope] = [(AHEAD + SEEN) * side, Math.tan((FIELD_OF_VIEW * Math.PI) / 360)];

  const drawFlakes = (context: CanvasRenderingContext2D, { lag }: Frame): void => {
    const flakes = views(session.core, ["x", "y", "z", "vx", "vy", "vz", "shown"]);
    const { x, y, z, vx, vy, vz } = flakes;
    const [outside, inside, leaving]: number[][] = [[], [], []];
    const firstOld = flakes.shown.length > 0 ? x.length / 2 : x.length;
    eachShown(flakes, Math.ceil(x.length / MOST_FLAKES), (i) => {
      const at = viewpoint.project(x[i] - vx[i] * lag, y[i] - vy[i] * lag, z[i] - vz[i] * lag);
      const ahead = eye.z - z[i];
      const seen = ahead < depth && Math.max(Math.abs(x[i] - eye.x), Math.abs(y[i] - eye.y)) < ahead * slope;
      if (at) (i >= firstOld ? leaving : seen ? inside : outside).push(at.x, at.y);
    });
    const fine = viewpoint.width < 600 ? 0.65 : 1;
    for (const [places, colour, dot] of [
      [outside, `${INK.snow}aa`, 1.6 * fine],
      [leaving, INK.pink, 1.9 * fine],
      [inside, INK.gold, 2.2 * fine],
    ] as const) {
      context.fillStyle = colour;
      for (let i = 0; i < places.length; i += 2)
        context.fillRect(places[i] - dot / 2, places[i + 1] - dot / 2, dot, dot);
    }
  };

  return diagram(viewpoint, (context, frame) => {
    drawFlakes(context, frame);
    const box = [0, size.z].map((z) =>
      SQUARE.map(([x, y]) => new Vector3(middle.x * (1 + x), middle.y * (1 + y), z)),
    );
    const sight = [0, depth].map((far) =>
      SQUARE.map(([x, y]) => new Vector3(x * slope, y * slope, -1).multiplyScalar(far).add(eye)),
    );
    for (const [ends, colour] of [
      [box, INK.faint],
      [sight, INK.gold],
    ] as const) {
      Object.assign(context, { strokeStyle: colour, lineWidth: 1.5, lineJoin: "round" });
      context.beginPath();
      traceSolid(context, viewpoint, ends);
      context.stroke();
    }
    context.fillStyle = `${INK.gold}14`;
    for (let corner = 0; corner < 4; corner++) {
      context.beginPath();
      trace(context, viewpoint, [eye, sight[1][corner], sight[1][corner + 1]]);
      context.fill();
    }
    const viewer = viewpoint.project(eye.x, eye.y, eye.z);
    if (viewer) label(context, words.snow.text.viewer, viewer.x - 30, viewer.y + 8);
  });
}

// The followed flake from close by, with its trail and the forces on it. The camera falls with it.

import { DoubleSide, Mesh, MeshBasicMaterial, PlaneGeometry, Quaternion, Vector3 } from "three";
import { words } from "../../core/strings";
import type { Frame, Look } from "../../render/look";
import { Viewpoint } from "../../render/viewpoint";
import { crystalTexture, KINDS, stampCrystal } from "./crystal";
import { barbs, diagram, INK, label, trace } from "./diagram";
import { followedFlake } from "./read";

export const FORCES = [
  ["weight", INK.gold],
  ["drag", INK.blue],
  ["kick", INK.pink],
] as const;

/** All in metres of the picture. */
const RADIUS = 0.24;
const WEIGHT_LENGTH = 0.62;
const LONGEST_ARROW = 1.4;
const GRID = { square: 0.5, reach: 5 };
const TRAIL_PIECE = 12;

function drawGrid(context: CanvasRenderingContext2D, viewpoint: Viewpoint, travelled: Vector3): void {
  const { square, reach } = GRID;
  Object.assign(context, { strokeStyle: INK.faint, globalAlpha: 0.2, lineWidth: 1 });
  context.beginPath();
  for (let line = -reach; line <= reach; line += square) {
    const [x, y] = [line - (travelled.x % square), line - (travelled.y % square)];
    trace(context, viewpoint, [new Vector3(x, -reach), new Vector3(x, 0), new Vector3(x, reach)]);
    trace(context, viewpoint, [new Vector3(-reach, y), new Vector3(0, y), new Vector3(reach, y)]);
  }
  context.stroke();
}

function drawTrail(context: CanvasRenderingContext2D, viewpoint: Viewpoint, trail: Vector3[]): void {
  Object.assign(context, { strokeStyle: INK.snow, lineWidth: 2 });
  for (let first = 0; first < trail.length; first += TRAIL_PIECE) {
    context.globalAlpha = 0.7 * (1 - first / trail.length) ** 2;
    context.beginPath();
    trace(context, viewpoint, trail.slice(first, first + TRAIL_PIECE + 1));
    context.stroke();
  }
}

/** `force` is a multiple of the weight. */
function drawForce(
  context: CanvasRenderingContext2D,
  viewpoint: Viewpoint,
  force: Vector3,
  name: string,
): void {
  const end = force.clone().multiplyScalar(WEIGHT_LENGTH).clampLength(0, LONGEST_ARROW);
  const [from, to] = [viewpoint.project(0, 0, 0), viewpoint.project(end.x, end.y, end.z)];
  if (!from || !to) return;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  if (length < 1) return;
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  barbs(context, [to.x, to.y], [dx, dy], Math.min(13, length / 2));
  context.stroke();
  label(context, name, to.x + (dx / length) * 40, to.y + (dy / length) * 16);
}

export function closeUpLook(): Look {
  const viewpoint = Viewpoint.orbit([0, 0.7, 3.1], [0, 0.12, 0], 45);
  const map = crystalTexture();
  map.repeat.set(1 / KINDS, 1);
  const material = new MeshBasicMaterial({
    color: INK.snow,
    alphaMap: map,
    transparent: true,
    side: DoubleSide,
  });
  const plate = new Mesh(new PlaneGeometry(2 * RADIUS, 2 * RADIUS), material);
  const facing = new Vector3(0, 0, 1);

  const drawOverlay = (context: CanvasRenderingContext2D, { session, lag }: Frame): void => {
    const flake = followedFlake(session);
    if (!flake) return;
    const behind = new Vector3(...flake.velocity).multiplyScalar(lag);
    drawGrid(context, viewpoint, new Vector3(...flake.travelled).sub(behind));
    const trail = session.core.snowTrail();
    const back = Array.from({ length: trail.length / 3 }, (_, step) =>
      new Vector3().fromArray(trail, 3 * step).add(behind),
    );
    drawTrail(context, viewpoint, [new Vector3(), ...back]);
    Object.assign(context, { globalAlpha: 1, lineWidth: 4, lineCap: "round", lineJoin: "round" });
    for (const [name, colour] of FORCES) {
      context.strokeStyle = colour;
      const force = new Vector3(...flake[name]).divideScalar(Math.hypot(...flake.weight));
      drawForce(context, viewpoint, force, words.snow.text[name]);
    }
  };

  return {
    ...diagram(viewpoint, drawOverlay),
    prepare({ session }) {
      // Turning by the least that follows the normal keeps the arms from whirling about it.
      const normal = new Vector3(...(followedFlake(session)?.normal ?? facing.toArray()));
      plate.quaternion.premultiply(new Quaternion().setFromUnitVectors(facing, normal)).normalize();
      facing.set(0, 0, 1).applyQuaternion(plate.quaternion);
    },
    agents: () => plate,
    drawAgents(context) {
      const [middle, a, b] = [new Vector3(), new Vector3(RADIUS, 0), new Vector3(0, RADIUS)].map((point) =>
        viewpoint.project(...point.applyQuaternion(plate.quaternion).toArray()),
      );
      if (middle && a && b)
        stampCrystal(context, 0, middle, [a.x - middle.x, a.y - middle.y, b.x - middle.x, b.y - middle.y]);
    },
    dispose() {
      for (const held of [map, material, plate.geometry]) held.dispose();
    },
  };
}

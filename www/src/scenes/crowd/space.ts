// Between the screen and the floor, for both the plan and the model. A spot is given as the core
// gives it: across the floor, down it, and its height.

import { PerspectiveCamera, Raycaster, Vector2 } from "three";
import type { ZoneReport } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import type { Touch } from "../../render/look";
import type { Point, Projected, Viewpoint } from "../../render/viewpoint";

/** Beyond any scene, and still exact enough for a shader. */
const FAR = 1e9;

/** The heights between which the scene is shown. */
export function cut(session: Session): [number, number] {
  return session.description.peek().terrain?.cuts[Number(session.get("storey")) - 1] ?? [-FAR, FAR];
}

export function isModel(viewpoint: Viewpoint): boolean {
  return viewpoint.camera instanceof PerspectiveCamera;
}

export function onScreen(
  viewpoint: Viewpoint,
  [x, z, height]: ArrayLike<number> & Iterable<number>,
): Projected | undefined {
  return isModel(viewpoint) ? viewpoint.project(x, height, z) : viewpoint.project(x, z, 0);
}

function rayOf({ viewpoint, screen: [x, y] }: Touch): Raycaster["ray"] {
  const caster = new Raycaster();
  caster.setFromCamera(
    new Vector2((2 * x) / viewpoint.width - 1, 1 - (2 * y) / viewpoint.height),
    viewpoint.camera,
  );
  return caster.ray;
}

/** The spot that is seen under a touch, so on the floor that is shown there. */
export function spotUnder(touch: Touch): Point | undefined {
  const { session, viewpoint, world } = touch;
  const { terrain } = session.description.peek();
  if (!terrain?.hasModel) return [world[0], world[1], 0];
  const { origin, direction } = rayOf(touch);
  const ray = isModel(viewpoint)
    ? [...origin, ...direction]
    : [world[0], terrain.heights[1] + 1, world[1], 0, -1, 0];
  const [x, height, z] = session.core.pick(new Float32Array(ray), ...cut(session));
  return x === undefined ? undefined : [x, z, height];
}

/** The spot under a touch, on the level plane at some height. */
export function spotAtHeight(touch: Touch, height: number): Point | undefined {
  if (!isModel(touch.viewpoint)) return [touch.world[0], touch.world[1], height];
  const { origin, direction } = rayOf(touch);
  const distance = (height - origin.y) / direction.y;
  return distance > 0
    ? [origin.x + direction.x * distance, origin.z + direction.z * distance, height]
    : undefined;
}

/** Exits and drawn start areas on the storeys that are shown. */
export function zones(session: Session): ZoneReport[] {
  const [low, high] = cut(session);
  return session.core.crowdZones().filter(({ height }) => height >= low && height <= high);
}

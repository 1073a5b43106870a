// The cameras: fixed, following the flock, riding with one bird, and on the shore.

import { Vector3 } from "three";
import type { Session } from "../../core/session";
import type { Frame } from "../../render/look";
import { Viewpoint } from "../../render/viewpoint";
import { ShoreCamera } from "./shore";
import { bodyLength, cameraOf, isRoosting, type Space, vector } from "./space";

const FIELDS_OF_VIEW = { fixed: 46, follow: 46, ride: 70, shore: 28 };
/** Radians by which the camera looks up at the flock, so that the sky is behind it. */
const TILT = 0.27;
/** Distances in world units: from a followed flock, for each bird across it; behind and above a ridden bird. */
const FOLLOW = 9;
const BEHIND = 5;
const ABOVE = 1.3;
/** The width in world units that a flat view shows round a ridden bird. */
const CLOSE_UP = 26;

export function createViewpoint(session: Session): Viewpoint {
  const { size } = session.description.peek().stage;
  const mode = cameraOf(session);
  if (size[2] === 0) {
    const viewpoint = Viewpoint.flat(size, "up");
    if (mode === "ride") viewpoint.camera.zoom = Math.max(1, size[1] / (CLOSE_UP * bodyLength(session)));
    viewpoint.controls.saveState();
    return viewpoint;
  }
  // A roost keeps the flock near the middle, so the camera can stand inside the world.
  const whole = Math.max(...size) * (isRoosting(session) ? 0.68 : 2);
  const middle = vector(size).multiplyScalar(0.5);
  const eye = new Vector3(0, -Math.sin(TILT), Math.cos(TILT))
    .multiplyScalar(
      mode === "fixed"
        ? whole
        : FOLLOW * bodyLength(session) * Math.cbrt(Math.max(Number(session.get("count")), 100)),
    )
    .add(middle);
  return Viewpoint.orbit(eye.toArray(), middle.toArray(), FIELDS_OF_VIEW[mode]);
}

export class Follower {
  private time = Number.NEGATIVE_INFINITY;
  private readonly heading = new Vector3(1, 0, 0);
  private readonly shore = new ShoreCamera();

  move(space: Space, frame: Frame): void {
    const { session } = frame;
    const { camera, controls } = space.viewpoint;
    // The share of the way that is made up in this frame. After a jump in time it is all of it.
    const ease = 1 - Math.exp(-4 * Math.abs(frame.time - this.time));
    this.time = frame.time;
    const mode = cameraOf(session);
    if (mode === "shore" && space.isSolid) this.shore.move(space, frame);
    else if (mode === "follow" || mode === "shore") {
      const centre = space.centre();
      const shift = centre ? space.shown(centre).sub(controls.target).multiplyScalar(ease) : new Vector3();
      camera.position.add(shift);
      controls.target.add(shift);
    }
    const watched = Math.max(Number(session.get("selected")) - 1, 0);
    session.gpu.run.peek()?.watch(watched);
    const bird = mode === "ride" && space.birds()(watched);
    if (!bird) return;
    camera.position.add(bird.place).sub(controls.target);
    controls.target.copy(bird.place);
    if (!space.isSolid) return;
    const body = bodyLength(session);
    this.heading.lerp(bird.velocity.normalize(), ease).normalize();
    camera.position.copy(bird.place).addScaledVector(this.heading, -BEHIND * body).y += ABOVE * body;
    camera.lookAt(bird.place.addScaledVector(this.heading, 4 * BEHIND * body));
  }
}

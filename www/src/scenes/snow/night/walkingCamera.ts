// Turns the orbit controls into a walk: a drag turns the head, and zooming moves ahead without end.

import { Vector3 } from "three";
import { Viewpoint } from "../../../render/viewpoint";
import { FIELD_OF_VIEW } from "./viewVolume";

const EYE = new Vector3(0, 1.6, 0);
const HEADING = new Vector3(0, 0.14, -1).normalize();
/** Metres above the ground. */
const HEIGHTS = { least: 0.4, most: 12 };
/** Metres moved while the controls zoom by a factor of e. */
const METRES_A_ZOOM = 9;

export class WalkingCamera {
  readonly viewpoint: Viewpoint;
  private readonly eye = EYE.clone();
  /** Where the controls were last left, to tell what the user has done with them since. */
  private readonly target: Vector3;

  /** The controls' target, which is also where the pointer stirs, stays `reach` ahead. */
  constructor(private readonly reach: number) {
    this.target = HEADING.clone().multiplyScalar(reach).add(EYE);
    this.viewpoint = Viewpoint.orbit(EYE.toArray(), this.target.toArray(), FIELD_OF_VIEW);
    this.viewpoint.camera.far = 1000;
    Object.assign(this.viewpoint.controls, { rotateSpeed: -0.18, minPolarAngle: 0.7, maxPolarAngle: 2.8 });
  }

  /** Takes in the user's moves, and walks on by `stroll` metres. */
  update(stroll: number): void {
    const { camera, controls } = this.viewpoint;
    if (
      camera.position.distanceTo(controls.position0) + controls.target.distanceTo(controls.target0) <
      1e-9
    ) {
      this.eye.copy(controls.position0);
      this.target.copy(controls.target0);
    }
    if (stroll === 0 && camera.position.distanceTo(this.eye) + controls.target.distanceTo(this.target) < 1e-9)
      return;

    const heading = controls.target.clone().sub(camera.position);
    const ahead = METRES_A_ZOOM * Math.log(this.reach / heading.length()) + stroll;
    heading.normalize();
    this.eye
      .add(controls.target)
      .sub(this.target)
      .addScaledVector(heading.clone().setY(0).normalize(), ahead);
    this.eye.y = Math.min(Math.max(this.eye.y, HEIGHTS.least), HEIGHTS.most);
    camera.position.copy(this.eye);
    controls.target.copy(this.target.copy(this.eye).addScaledVector(heading, this.reach));
  }
}

// Which flakes the night shows: those in a cube just ahead of the camera, round which the box is wrapped.

import { Vector3 } from "three";
import type { Column } from "../../../core/engine";
import type { Session } from "../../../core/session";
import type { Viewpoint } from "../../../render/viewpoint";
import { setting } from "../read";
import { eachShown } from "../slots";

export const FIELD_OF_VIEW = 55;
/** As shares of the box's side in still air: how far ahead the cube's middle is, and how far from there flakes start to fade. */
export const AHEAD = 0.42;
export const SEEN = 0.44;
/** The share of the cube that is in view and above ground, for a picture as wide and high as its focal length. */
const PYRAMID = 0.17;

export class ViewVolume {
  readonly middle = new Vector3();
  readonly box = new Vector3();
  side = 1;

  constructor(private readonly viewpoint: Viewpoint) {}

  aim(session: Session): void {
    const { camera } = this.viewpoint;
    this.box.fromArray(session.core.snowBox());
    this.side = setting(session, "box_size");
    camera
      .getWorldDirection(this.middle)
      .multiplyScalar(this.side * AHEAD)
      .add(camera.position);
    // Flakes under the ground would be wasted.
    this.middle.y = Math.max(this.middle.y, this.side * SEEN);
  }

  /** The copy of a place that is nearest to the cube's middle, along one axis. */
  nearest(place: number, axis: number): number {
    const period = this.box.getComponent(axis);
    return place - period * Math.round((place - this.middle.getComponent(axis)) / period);
  }

  /**
   * The slots of about one flake in `stride`, all taken from those in view. Most of the box is out of
   * view, so a slow display keeps several times as much of the snow as it would by taking any.
   */
  choose(flakes: Record<"x" | "y" | "z" | "shown", Column>, stride: number): number[] {
    const { viewpoint, middle, box, side } = this;
    const { width, height, focal } = viewpoint;
    const inView =
      Math.min(1, (PYRAMID * width * height) / focal ** 2) * (side ** 3 / (box.x * box.y * box.z));
    const slots: number[] = [];
    eachShown(flakes, Math.max(1, Math.round(stride * inView)), (slot) => {
      const x = this.nearest(flakes.x[slot], 0);
      const y = this.nearest(flakes.y[slot], 1);
      const z = this.nearest(flakes.z[slot], 2);
      const inCube = Math.max(Math.abs(x - middle.x), y - middle.y, Math.abs(z - middle.z)) < side / 2;
      const at = inCube && y > 0 && viewpoint.project(x, y, z);
      if (at && Math.abs(at.x / width - 0.5) < 0.54 && Math.abs(at.y / height - 0.5) < 0.54) slots.push(slot);
    });
    return slots;
  }
}

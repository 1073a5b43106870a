// Which flakes the night shows: those in a cube just ahead of the camera, round which the box is wrapped.

import { Vector3 } from "three";
import { type Column, views } from "../../../core/engine";
import type { Frame } from "../../../render/look";
import type { Viewpoint } from "../../../render/viewpoint";
import { setting, vectors } from "../read";
import { eachShown } from "../slots";

export const FIELD_OF_VIEW = 55;
/** As shares of the box's side in still air: how far ahead the cube's middle is, and how far from there flakes start to fade. */
export const AHEAD = 0.42;
export const SEEN = 0.44;

const COLUMNS = ["x", "y", "z", "vx", "vy", "vz", "nx", "ny", "nz", "size", "ax", "shown"] as const;
export type Columns = Record<(typeof COLUMNS)[number], Column>;

export class Sight {
  readonly middle = new Vector3();
  box = new Vector3();
  side = 1;
  private kept?: Columns;

  constructor(private readonly viewpoint: Viewpoint) {}

  aim({ session }: Frame): void {
    const { camera } = this.viewpoint;
    [this.box] = vectors(session, "box");
    this.side = setting(session, "box_size");
    camera
      .getWorldDirection(this.middle)
      .multiplyScalar(this.side * AHEAD)
      .add(camera.position);
    // Flakes under the ground would be wasted.
    this.middle.y = Math.max(this.middle.y, this.side * SEEN);
  }

  /** The copy of a place that is nearest to the cube's middle, along one axis. */
  nearest(place: number, axis: "x" | "y" | "z"): number {
    return place - this.box[axis] * Math.round((place - this.middle[axis]) / this.box[axis]);
  }

  /** The core's own arrays. They hold only until it is next called. */
  all({ session }: Frame): { columns: Columns; count: number } {
    const columns = views(session.core, COLUMNS);
    return { columns, count: columns.x.length };
  }

  /**
   * About one flake in the frame's stride, all taken from those in view. Most of the box is out of
   * view, so a slow display keeps several times as much of the snow as it would by taking any.
   */
  some(frame: Frame): { columns: Columns; count: number } {
    const { viewpoint, middle, box, side } = this;
    const { width, height, focal } = viewpoint;
    const share = Math.min(1, (0.17 * width * height) / focal ** 2) * (side ** 3 / (box.x * box.y * box.z));
    const all = views(frame.session.core, COLUMNS);
    const room = Math.min(all.x.length, 2 * Math.ceil(all.x.length / frame.stride));
    if (this.kept?.x.length !== room)
      this.kept = Object.fromEntries(COLUMNS.map((name) => [name, new Float32Array(room)])) as Columns;

    const slots: number[] = [];
    eachShown(all, Math.max(1, Math.round(frame.stride * share)), (slot) => {
      const x = this.nearest(all.x[slot], "x");
      const y = this.nearest(all.y[slot], "y");
      const z = this.nearest(all.z[slot], "z");
      const inCube = Math.max(Math.abs(x - middle.x), y - middle.y, Math.abs(z - middle.z)) < side / 2;
      const at = inCube && y > 0 && slots.length < room && viewpoint.project(x, y, z);
      if (at && Math.abs(at.x / width - 0.5) < 0.54 && Math.abs(at.y / height - 0.5) < 0.54) slots.push(slot);
    });
    for (const name of COLUMNS) {
      const [from, to] = [all[name], this.kept[name]];
      if (from.length === 0) to.fill(1);
      else for (let index = 0; index < slots.length; index++) to[index] = from[slots[index]];
    }
    return { columns: this.kept, count: slots.length };
  }
}

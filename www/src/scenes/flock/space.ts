// Where things are shown. A camera that follows the flock round a wrapping world sees each thing
// at its copy nearest to the middle of the view.

import { Vector3 } from "three";
import type { Params } from "../../../pkg/flurry";
import { type Column, views } from "../../core/engine";
import type { Session } from "../../core/session";
import type { Projected, Viewpoint } from "../../render/viewpoint";
import { probe } from "./probes";
import { playsTracks } from "./tracks/held";

/** So many birds tell which way the flock is going. */
const DRIFT_SAMPLE = 200;

export function vector(numbers: ArrayLike<number>, first = 0): Vector3 {
  return new Vector3().fromArray(numbers, first);
}

function wrap(point: Vector3, period: Vector3): Vector3 {
  for (const axis of ["x", "y", "z"] as const) {
    if (period[axis] > 0) point[axis] -= period[axis] * Math.floor(point[axis] / period[axis]);
  }
  return point;
}

/** Ids fill the range of the slots, unless there have been births and deaths. */
function slotsById(ids: Column): (id: number) => number | undefined {
  const [low, high] = [new Int32Array(ids.length).fill(-1), new Map<number, number>()];
  for (let slot = 0; slot < ids.length; slot++) {
    if (ids[slot] < low.length) low[ids[slot]] = slot;
    else high.set(ids[slot], slot);
  }
  return (id) => low[id] ?? high.get(id);
}

/** About an animal's length in world units. It is 1 in a model, but tracks come in any unit. */
export function bodyLength(session: Session): number {
  const tracks = playsTracks(session) && probe(session, "tracks");
  if (!tracks) return 1;
  const sides = session.description.peek().stage.size.filter((side) => side > 0);
  const spacing = (sides.reduce((room, side) => room * side) / tracks.atOnce) ** (1 / sides.length);
  return Math.min(Math.max(...sides) / 40, spacing / 4);
}

/** The shore is placed for a flock in metres, so tracks that were dropped on one are seen whole. */
export function cameraOf(session: Session): Params["camera"] {
  const camera = session.get("camera") ?? "fixed";
  return camera === "shore" && playsTracks(session) ? "fixed" : camera;
}

export function isRoosting(session: Session): boolean {
  return Number(session.get("roost")) > 0 && !playsTracks(session);
}

export class Space {
  readonly size: Vector3;
  /** The world's size along the axes on which the picture repeats, and otherwise zero. */
  readonly period = new Vector3();
  private slotOf?: (id: number) => number | undefined;

  /** `lag` is as in a frame. */
  constructor(
    readonly session: Session,
    readonly viewpoint: Viewpoint,
    private readonly lag = 0,
  ) {
    const { size, wraps } = session.description.peek().stage;
    this.size = vector(size);
    if (wraps && cameraOf(session) !== "fixed") this.period.copy(this.size);
  }

  get isSolid(): boolean {
    return this.size.z > 0;
  }

  /** Moves a point to where it is shown. */
  shown(point: Vector3): Vector3 {
    const { target } = this.viewpoint.controls;
    for (const axis of ["x", "y", "z"] as const) {
      if (this.period[axis] > 0)
        point[axis] -= this.period[axis] * Math.round((point[axis] - target[axis]) / this.period[axis]);
    }
    return point;
  }

  /** Moves a shown point back to the world's own coordinates. */
  real(point: Vector3): Vector3 {
    return wrap(point, this.period);
  }

  /** The nearest point in the world. The far edge of a wrapping world is its near one, so this stops short of it. */
  inside(point: Vector3): Vector3 {
    return point.min(this.size.clone().subScalar(0.01)).max(new Vector3());
  }

  /** Where a target or a pointer acts, which a link may have put outside the world. */
  acting(point: Vector3): Vector3 {
    return this.inside(this.session.description.peek().stage.wraps ? wrap(point, this.size) : point);
  }

  project({ x, y, z }: Vector3): Projected | undefined {
    return this.viewpoint.project(x, y, z);
  }

  /** Adds a line between two shown points to the current path, unless an end is behind the camera. */
  line(context: CanvasRenderingContext2D, from: Vector3, to: Vector3): void {
    const [a, b] = [this.project(from), this.project(to)];
    if (!a || !b) return;
    context.moveTo(a.x, a.y);
    context.lineTo(b.x, b.y);
  }

  /** Looks birds up by id. The function holds only until the core is next called. */
  birds(): (id: number) => { place: Vector3; velocity: Vector3 } | undefined {
    const { x, y, z, vx, vy, vz, id } = views(this.session.core, ["x", "y", "z", "vx", "vy", "vz", "id"]);
    const { gpu } = this.session;
    const [sighting, since] = [gpu.run.peek()?.sighting, this.secondsSince(gpu.heldStep)];
    const sinceSighted = this.secondsSince(sighting?.step ?? 0);
    return (wanted) => {
      if (id[wanted] !== wanted) this.slotOf ??= slotsById(id);
      const slot = this.slotOf ? (this.slotOf(wanted) ?? -1) : wanted;
      if (slot < 0) return undefined;
      const motion = sighting?.id === wanted && sinceSighted < since ? sighting.motion : undefined;
      const velocity = motion ? vector(motion, 3) : new Vector3(vx[slot], vy[slot], vz[slot] ?? 0);
      const place = motion ? vector(motion) : new Vector3(x[slot], y[slot], z[slot] ?? 0);
      return { place: this.shown(place.addScaledVector(velocity, motion ? sinceSighted : since)), velocity };
    };
  }

  /** The middle of the flock. */
  centre(): Vector3 | undefined {
    const [centre, { gpu }] = [probe(this.session, "centre"), this.session];
    if (!centre) return undefined;
    if (!gpu.run.peek()) return vector(centre);
    const [birds, drift] = [this.birds(), new Vector3()];
    for (let id = 0; id < DRIFT_SAMPLE; id++) drift.add(birds(id)?.velocity ?? new Vector3());
    return vector(centre).addScaledVector(drift, this.secondsSince(gpu.heldStep) / DRIFT_SAMPLE);
  }

  /** What the core knows of a run on the graphics card is some steps old, so it is carried forward by this. */
  private secondsSince(step: number): number {
    return (this.session.core.steps - step) * this.session.description.peek().timeStep - this.lag;
  }
}

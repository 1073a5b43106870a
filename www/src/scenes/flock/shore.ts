// The camera on the shore: it keeps the main flock framed above the water, wherever it flies and whatever its shape.

import { Spherical, Vector3 } from "three";
import type { Frame } from "../../render/look";
import type { Space } from "./space";

/** So many birds stand for the flock. */
const SAMPLE = 400;
/** As shares of the picture's height from its top: the horizon, and the flock's middle. */
const [HORIZON, MIDDLE] = [0.72, 0.34];
/** The shares of the picture's width and height that the flock may fill. */
const [WIDEST, TALLEST] = [0.8, 0.52];
/** Each second, the camera makes up this many times its error: in aim, in backing off, and in closing in. */
const [AIMING, BACKING, CLOSING] = [2.2, 2.5, 0.5];
/** The camera turns by a radian as the flock flies this many times the distance at which it first stood. */
const PANNING = 3;
/** In world units. */
const NEAREST = 25;

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.round(share * (values.length - 1))];
}

function middleOf(places: Vector3[]): Vector3 {
  return places.reduce((sum, place) => sum.add(place), new Vector3()).divideScalar(places.length);
}

/** The places that belong to the main flock, found by mean shift from a guess. Strays and splinters are left out. */
function mainFlock(places: Vector3[], guess: Vector3): Vector3[] {
  const within = (centre: Vector3, radii: number): Vector3[] => {
    const distances = places.map((place) => place.distanceTo(centre));
    const reach = radii * quantile([...distances], 0.45);
    return places.filter((_, index) => distances[index] <= reach);
  };
  let centre = guess;
  for (let round = 0; round < 3; round++) centre = middleOf(within(centre, 1));
  return within(centre, 3.6);
}

export class ShoreCamera {
  private last = { time: Number.NEGATIVE_INFINITY, runs: -1 };
  private readonly aim = new Vector3();
  /** Half of the width and of the height that must be in sight, in world units. */
  private halves = [0, 0];
  private firstDistance?: number;

  move(space: Space, { session, time }: Frame): void {
    const { camera, controls, width, height, focal } = space.viewpoint;
    const runs = session.runs.peek();
    // A program places its animals in its first step.
    const seconds =
      runs === this.last.runs && this.last.time > 0
        ? Math.abs(time - this.last.time)
        : Number.POSITIVE_INFINITY;
    const ease = (rate: number): number => 1 - Math.exp(-rate * seconds);
    const [birds, count] = [space.birds(), session.core.view("id")?.length ?? 0];
    const places = Array.from({ length: Math.min(count, SAMPLE) }, (_, id) => birds(id)?.place ?? []).flat();
    if (places.length === 0) return;
    this.last = { time, runs };

    // The controls' saved pose is the automatic one. What the user has turned, zoomed or panned is kept on top of it.
    const before = new Spherical().setFromVector3(controls.position0.clone().sub(controls.target0));
    const own = new Spherical().setFromVector3(camera.position.clone().sub(controls.target));
    this.firstDistance ??= before.radius;
    if (seconds > 1) this.aim.copy(middleOf(places));
    const flock = mainFlock(places, this.aim);
    const axes = [0, 1, 2].map((axis) => new Vector3().setFromMatrixColumn(camera.matrixWorld, axis));
    const offsets = flock.map((place) => place.sub(this.aim));
    const far = seconds < 1 ? before.radius : this.firstDistance;
    const ends = axes.map((axis) => {
      // What is nearer than the aim looks larger.
      const along = offsets.map((offset) => offset.dot(axis) / Math.max(1 - offset.dot(axes[2]) / far, 0.5));
      return [quantile(along, 0.005), quantile(along, 0.995)];
    });
    ends.forEach(([low, high], axis) => {
      const error = (low + high) / 2;
      this.aim.addScaledVector(axes[axis], error * ease(AIMING));
      if (axis === 2) return;
      const half = (high - low) / 2 + Math.abs(error) * (1 - ease(AIMING));
      this.halves[axis] += (half - this.halves[axis]) * ease(half > this.halves[axis] ? BACKING : CLOSING);
    });

    const metresInPixel =
      2 * Math.max(this.halves[0] / (WIDEST * width), this.halves[1] / (TALLEST * height));
    const pose = new Spherical(
      Math.max(metresInPixel * focal, NEAREST),
      Math.PI / 2 + Math.atan(((HORIZON - 0.5) * height) / focal),
      (space.size.x / 2 - this.aim.x) / (PANNING * this.firstDistance),
    );
    const target = this.aim.clone();
    target.y -= ((0.5 - MIDDLE) * height * pose.radius) / focal;
    own.set(
      (own.radius * pose.radius) / before.radius,
      own.phi + pose.phi - before.phi,
      own.theta + pose.theta - before.theta,
    );
    controls.target.add(target).sub(controls.target0);
    camera.position.setFromSpherical(own.makeSafe()).add(controls.target);
    camera.lookAt(controls.target);
    controls.position0.setFromSpherical(pose).add(controls.target0.copy(target));
  }
}

// The birds, for WebGL and for a plain canvas.

import { Color, type Object3D, Vector3 } from "three";
import { FlockRole } from "../../../pkg/flurry";
import { type Column, views } from "../../core/engine";
import { Instances, thin } from "../../render/instances";
import type { Frame } from "../../render/look";
import { PALETTES, shades } from "./colours";
import { bodyLength, type Space } from "./space";
import { playsTracks } from "./tracks/held";

const COLUMNS = ["x", "y", "z", "vx", "vy", "vz", "id"] as const;
/** The least that half a bird's length may take, in pixels. */
const LEAST_PIXELS = 2.1;
const PALETTE_LENGTH = 8;
/** Leaders are drawn this much larger, so that colour is not their only mark. */
const LEADER_SIZE = 1.7;

/** Half a bird. Each corner is ahead, to the side, and how far it moves with the wing. */
const HALF = [
  [1, 0, 0],
  [0.42, 0.17, 0],
  [0.34, 0.56, 0.45],
  [-0.5, 1.12, 1],
  [-0.14, 0.5, 0.45],
  [-0.22, 0.15, 0],
  [-0.9, 0.2, 0],
  [-0.72, 0, 0],
];
const HALF_TRIANGLES = [0, 1, 7, 1, 5, 7, 5, 6, 7, 1, 2, 4, 1, 4, 5, 2, 3, 4];
/** An upright body, so that a bird seen from the side does not vanish. A negative third number marks it. */
const KEEL = [
  [1, 0, -1],
  [0.25, 0.17, -1],
  [-0.8, 0, -1],
  [0.2, -0.2, -1],
];
const SHAPE = {
  corners: [
    ...[1, -1].flatMap((side) => HALF.flatMap(([ahead, out, lift]) => [ahead, out * side, lift])),
    ...KEEL.flat(),
  ],
  triangles: [...HALF_TRIANGLES, ...HALF_TRIANGLES.map((corner) => corner + 8), 16, 17, 18, 16, 18, 19],
};

/** A unit of a troop: a round body with a point in front. */
const UNIT_OUTLINE = [
  [1.15, 0],
  ...Array.from({ length: 9 }, (_, corner) =>
    [Math.cos, Math.sin].map((of) => 0.68 * of(((corner + 2) * Math.PI) / 6)),
  ),
];
const UNIT_SHAPE = {
  corners: UNIT_OUTLINE.flatMap((corner) => [...corner, 0]),
  triangles: UNIT_OUTLINE.slice(2).flatMap((_, index) => [0, index + 1, index + 2]),
};

/** For a plain canvas: the whole outline, and all that can be seen of it when small. */
const OUTLINE = [...HALF, ...[...HALF].reverse().map(([ahead, out]) => [ahead, -out])];
const DART = [
  [1, 0],
  [-0.7, 0.7],
  [-0.25, 0],
  [-0.7, -0.7],
];

const VERTEX = /* glsl */ `
  attribute float x, y, z, vx, vy, vz, shade;
  attribute uint id;
  uniform float lag, time, focal, size, leastPixels, distance;
  uniform bool solid, byHeading, byRole;
  uniform vec3 period, focus, palette[${PALETTE_LENGTH}];
  varying vec4 colour;

  void main() {
    vec3 velocity = vec3(vx, vy, vz);
    vec3 centre = vec3(x, y, z) - velocity * lag;
    centre -= period * round((centre - focus) / max(period, 1.0));
    vec3 ahead = normalize(velocity);
    vec3 side = normalize(cross(solid ? vec3(0.001, 1.0, 0.0) : vec3(0.0, 0.0, 1.0), ahead));
    vec3 up = cross(ahead, side);

    float own = float((id * 2654435769u) >> 16) / 65536.0;
    float beat = sin(6.2832 * (time * (2.2 + own) + own * 9.0)) * max(position.z, 0.0);
    vec3 wing = side * position.y * (1.0 - 0.17 * (position.z + beat)) + up * beat * 0.55;
    vec3 corner = ahead * (position.x + 0.1 * beat) + (position.z < 0.0 ? up * position.y : wing);

    float depth = (projectionMatrix * viewMatrix * vec4(centre, 1.0)).w;
    float scale = max(size, leastPixels * depth / focal) * (byRole && shade > ${FlockRole.Informed - 0.5} && shade < ${FlockRole.Emergent + 0.5} ? ${LEADER_SIZE} : 1.0);
    gl_Position = projectionMatrix * viewMatrix * vec4(centre + corner * scale, 1.0);

    float along = byHeading ? mod(atan(solid ? vz : vy, vx) / 1.5708, 4.0) : shade;
    vec3 paint = mix(palette[int(along)], palette[int(along) + 1], fract(along));
    // Farther birds fade into the haze, which is what makes depth readable.
    colour = vec4(paint + own * 0.05, solid ? mix(0.97, 0.5, smoothstep(0.7, 1.6, depth / distance)) * smoothstep(1.7, 6.0, depth / size) : 0.95);
  }`;

const FRAGMENT = /* glsl */ `
  varying vec4 colour;
  void main() { gl_FragColor = colour; }`;

/** Half a bird's length in world units. In a packed plane they are drawn smaller, to stay apart. */
export function birdSize({ size, isSolid, session }: Space): number {
  if (playsTracks(session)) return 0.58 * bodyLength(session);
  return isSolid
    ? 0.58
    : Math.min(0.62, size.y / 55, 0.3 * Math.sqrt((size.x * size.y) / Number(session.get("count"))));
}

function leastPixels(frame: Frame): number {
  return LEAST_PIXELS * (frame.theme === "projector" ? 1.6 : 1);
}

function columns({ session, stride }: Frame): Record<(typeof COLUMNS)[number] | "shade", Column> {
  const { byId, shade } = shades(session);
  const taken = thin(views(session.core, COLUMNS), stride);
  const shaded = new Float32Array(byId.length > 0 ? taken.id.length : 0);
  return { ...taken, shade: shaded.map((_, slot) => shade(byId[taken.id[slot]])) };
}

export class Birds {
  private readonly instances: Instances;

  constructor(private readonly areUnits: boolean) {
    this.instances = new Instances(areUnits ? UNIT_SHAPE : SHAPE, VERTEX, FRAGMENT);
  }

  update(space: Space, frame: Frame): Object3D {
    const { camera, controls, focal } = space.viewpoint;
    const mode = String(frame.session.get("colour"));
    const palette = Array.from({ length: PALETTE_LENGTH }, (_, index) =>
      new Color(PALETTES[mode][index] ?? "#000").convertLinearToSRGB(),
    );
    return this.instances.update(frame.moment, () => columns(frame), {
      lag: frame.lag,
      time: frame.time,
      focal,
      size: birdSize(space),
      leastPixels: leastPixels(frame),
      distance: Math.max(camera.position.distanceTo(controls.target), 35 * bodyLength(frame.session)),
      solid: space.isSolid,
      byHeading: mode === "heading",
      byRole: mode === "role",
      period: space.period,
      focus: controls.target,
      palette,
    });
  }

  draw(context: CanvasRenderingContext2D, space: Space, frame: Frame): void {
    const { x, y, z, vx, vy, vz, shade } = columns(frame);
    const mode = String(frame.session.get("colour"));
    const [place, velocity] = [new Vector3(), new Vector3()];
    for (let i = 0; i < x.length; i++) {
      velocity.set(vx[i], vy[i], vz[i] ?? 0);
      space.shown(place.set(x[i], y[i], z[i] ?? 0).addScaledVector(velocity, -frame.lag));
      const turn = (Math.atan2(space.isSolid ? velocity.z : velocity.y, velocity.x) / (Math.PI / 2) + 4) % 4;
      context.fillStyle = PALETTES[mode][Math.round(mode === "heading" ? turn : (shade[i] ?? 0))];
      const leads = mode === "role" && shade[i] >= FlockRole.Informed && shade[i] <= FlockRole.Emergent;
      drawBird(
        context,
        space,
        place,
        velocity,
        birdSize(space) * (leads ? LEADER_SIZE : 1),
        leastPixels(frame),
        this.areUnits ? UNIT_OUTLINE : OUTLINE,
      );
    }
  }

  dispose(): void {
    this.instances.dispose();
  }
}

/** Fills a bird at a shown place, pointing the way of `velocity`. */
export function drawBird(
  context: CanvasRenderingContext2D,
  space: Space,
  place: Vector3,
  velocity: Vector3,
  size: number,
  least: number,
  outline = OUTLINE,
): void {
  const at = space.project(place);
  const next = space.project(
    velocity
      .clone()
      .setLength(size / 6)
      .add(place),
  );
  if (!at || !next) return;
  const scale = Math.max(size * at.scale, least) / (Math.hypot(next.x - at.x, next.y - at.y) || 1);
  const [ax, ay] = [(next.x - at.x) * scale, (next.y - at.y) * scale];
  context.beginPath();
  for (const [ahead, out] of Math.hypot(ax, ay) < 4 ? DART : outline)
    context.lineTo(at.x + ahead * ax - out * ay, at.y + ahead * ay + out * ax);
  context.fill();
}

// People as the small figures of an architect's model, which face their way and stride.

import { Group } from "three";
import { PedestrianState } from "../../../pkg/flurry";
import { type Column, views } from "../../core/engine";
import { Instances, thin } from "../../render/instances";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { COLUMNS, STYLE, styleUniforms } from "./style";

const SIDES = 6;
const HIP = 0.85;
const NECK = 1.47;
/** However far away, a figure is this many pixels tall. */
const LEAST_PIXELS = 11;

/** Each part: its place to the side, how wide it is for its depth, and its rings as height and radius. */
const PARTS: [number, number, number[][]][] = [
  [
    0.085,
    1,
    [
      [0, 0.05],
      [HIP, 0.085],
    ],
  ],
  [
    -0.085,
    1,
    [
      [0, 0.05],
      [HIP, 0.085],
    ],
  ],
  [
    0,
    1.55,
    [
      [HIP, 0.115],
      [1.35, 0.145],
      [NECK - 0.01, 0.03],
    ],
  ],
  [
    0,
    1,
    [
      [NECK, 0.04],
      [1.55, 0.115],
      [1.67, 0.11],
      [1.75, 0],
    ],
  ],
];

/** x is ahead, y up and z to the side. */
function figure(): { corners: number[]; triangles: number[] } {
  const shape = { corners: [] as number[], triangles: [] as number[] };
  for (const [side, width, rings] of PARTS) {
    for (const [ring, [height, radius]] of rings.entries()) {
      const first = shape.corners.length / 3;
      for (let i = 0; i < SIDES; i++) {
        const [angle, here, next] = [(2 * Math.PI * i) / SIDES, first + i, first + ((i + 1) % SIDES)];
        shape.corners.push(radius * Math.cos(angle), height, side + radius * width * Math.sin(angle));
        if (ring > 0) shape.triangles.push(here - SIDES, here, next, here - SIDES, next, next - SIDES);
      }
    }
  }
  return shape;
}

/** Two wheels, and a seat with its back between them. */
function wheelchair(): { corners: number[]; triangles: number[] } {
  const shape = { corners: [] as number[], triangles: [] as number[] };
  const face = (corners: number[][]): void => {
    const first = shape.corners.length / 3;
    shape.corners.push(...corners.flat());
    for (let i = 2; i < corners.length; i++) shape.triangles.push(first, first + i - 1, first + i);
  };
  const rim = (i: number, radius: number, side: number): number[] => [
    radius * Math.cos((Math.PI * i) / 6) - 0.05,
    0.33 + radius * Math.sin((Math.PI * i) / 6),
    side,
  ];
  for (const side of [-0.3, 0.3]) {
    for (let i = 0; i < 12; i++) {
      face([rim(i, 0.33, side), rim(i + 1, 0.33, side), rim(i + 1, 0.22, side), rim(i, 0.22, side)]);
      face([
        rim(i, 0.33, side),
        rim(i + 1, 0.33, side),
        rim(i + 1, 0.33, 0.8 * side),
        rim(i, 0.33, 0.8 * side),
      ]);
    }
  }
  for (const [x, y] of [
    [0.3, 0.46],
    [-0.2, 0.95],
  ])
    face([
      [-0.17, 0.46, -0.26],
      [-0.17, 0.46, 0.26],
      [x, y, 0.26],
      [x, y, -0.26],
    ]);
  return shape;
}

const PERSON = /* glsl */ `
  bool pose(inout vec3 own) {
    colour = clothes();
    colour = own.y >= ${NECK} ? headColour(mix(colour, vec3(1.0), 0.6)) : colour * (own.y < 0.1 ? 0.55 : 1.0);
    own.x += 0.4 * stride() * sign(own.z) * max(${HIP} - own.y, 0.0);
    // Team members carry a pack, and runners lean forward.
    if (team() > 0 && own.x < 0.0 && own.y > 1.3 && own.y < 1.4) own.x -= 0.15;
    own.x += 0.18 * own.y * max(length(vec2(vx, vy)) - 1.8, 0.0);
    if (state == ${PedestrianState.Fallen}.0) own.xy = vec2(own.y - ${HIP}, 0.15 - own.x);
    else if (isSeated()) own.xy += own.y < 0.1 ? vec2(0.52, 0.18) : vec2(0.0, -0.33);
    own *= stature();
    return true;
  }`;

const CHAIR = /* glsl */ `
  bool pose(inout vec3 own) {
    colour = vec3(0.22, 0.24, 0.28);
    return isSeated();
  }`;

/** `pose` colours and moves a corner, and says whether there is anything to draw. */
const vertex = (pose: string): string => /* glsl */ `
  ${STYLE}
  uniform float least;
  varying vec3 colour, seen;
  ${pose}

  void main() {
    vec2 ahead = facing();
    vec3 own = position;
    bool isDrawn = pose(own) && isShown();
    vec3 foot = vec3(x, z, y) - vec3(vx, vz, vy) * lag;
    own *= max(1.0, least * -(viewMatrix * vec4(foot, 1.0)).z);
    vec2 across = ahead * own.x + vec2(-ahead.y, ahead.x) * own.z;
    seen = (viewMatrix * vec4(foot + vec3(across.x, own.y, across.y), 1.0)).xyz;
    gl_Position = isDrawn ? projectionMatrix * vec4(seen, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  varying vec3 colour, seen;

  void main() {
    vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
    gl_FragColor = vec4(colour * (0.78 + 0.34 * dot(normal, vec3(-0.5, 0.6, 0.62))), 1.0);
  }`;

export class Figures {
  private readonly people = new Instances(figure(), vertex(PERSON), FRAGMENT);
  private readonly chairs = new Instances(wheelchair(), vertex(CHAIR), FRAGMENT);
  readonly mesh = new Group().add(this.people.mesh, this.chairs.mesh);

  constructor(private readonly viewpoint: Viewpoint) {
    for (const { mesh } of [this.people, this.chairs])
      Object.assign(mesh.material, { transparent: false, depthTest: true });
  }

  update(frame: Frame): void {
    const least = LEAST_PIXELS / 1.75 / this.viewpoint.focal;
    const uniforms = { ...styleUniforms(frame), least };
    const { session, stride, moment } = frame;
    this.chairs.mesh.visible = Number(session.get("wheelchairs")) > 0;
    let taken: Record<string, Column> | undefined;
    const columns = (): Record<string, Column> => (taken ??= thin(views(session.core, COLUMNS), stride));
    for (const part of [this.people, this.chairs])
      if (part.mesh.visible) part.update(moment, columns, uniforms);
  }

  dispose(): void {
    this.people.dispose();
    this.chairs.dispose();
  }
}

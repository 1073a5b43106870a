// Starlings and their hunters against the dusk, for WebGL and for a plain canvas: all to one scale, darker as they
// show their wings, and mirrored in the water.

import { Color, Group, type Object3D, ShapeUtils, Vector2, Vector3 } from "three";
import { Instances, QUAD } from "../../../render/instances";
import type { Frame } from "../../../render/look";
import { mirrorOf } from "../sky";
import type { Space } from "../space";
import { COLOURS, type Herd, herds, LARGEST_SIZE } from "./animals";
import { channels } from "./colours";
import { type Corner, toned } from "./figures";
import type { Drawing } from "./gpuPainter";

/** Half a figure's length in metres. They give wingspans of 0.38 and 1 m. */
const HALF_LENGTHS: Record<string, number> = { starling: 0.11, falcon: 0.32 };
const OTHER_HALF_LENGTH = 0.25;
/** A falcon against the light has hardly any colour. */
const BACKLIT = channels("#2a1216");
/** How much of the sky a bird hides when it shows only the edge of its wings, and when mirrored. */
export const [EDGE_ON, MIRRORED] = [0.62, 0.065];
/** The body from the side. */
const BODY: Corner[] = [
  [1, 0],
  [0.3, 0.25],
  [-1, 0],
  [0.2, -0.27],
];
const DIAMOND: Corner[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** The wings of a bird too small to show more. */
const DELTA: Corner[] = [
  [0.7, 0],
  [-0.35, 1.6],
  [-0.35, -1.6],
];
/** The third number of a corner. */
export const [WINGS, SIDE, REFLECTION] = [0, 1, 2];

/** gpuAnimals.wgsl has its twin. */
const VERTEX = /* glsl */ `
  attribute float x, y, z, vx, vy, vz, shade, size, roll;
  attribute uint id;
  uniform float lag, time, halfLength, distance, edgeOn;
  uniform bool isSized, isShaded;
  uniform vec2 pixel;
  uniform vec3 period, focus, beat, own, mirror, palette[${COLOURS.length}];
  varying vec4 paint;

  void main() {
    vec3 velocity = vec3(vx, vy, vz);
    vec3 centre = vec3(x, y, z) - velocity * lag;
    centre -= period * round((centre - focus) / max(period, 1.0));
    vec3 ahead = normalize(velocity);
    vec3 level = normalize(cross(vec3(0.001, 1.0, 0.0), ahead));
    vec3 side = level * cos(roll) + cross(ahead, level) * sin(roll);
    vec3 up = cross(ahead, side);
    float shown = abs(dot(up, normalize(centre - cameraPosition)));
    float scale = halfLength * (isSized ? clamp(size, 0.0, ${LARGEST_SIZE}.0) : 1.0);
    float chance = float((id * 2654435769u) >> 16) / 65536.0;
    mat4 toClip = projectionMatrix * viewMatrix;
    vec4 middle = toClip * vec4(centre, 1.0);
    paint.rgb = isShaded && shade >= 0.0 ? mix(palette[int(shade)], palette[int(shade) + 1], fract(shade)) : own;

    if (position.z == ${REFLECTION}.0) {
      // A smear below the shore line, which the ripples shift from side to side.
      vec2 at = middle.xy / middle.w;
      float rise = at.y - mirror.x;
      float wave = 70.0 * sqrt(max(rise, 0.0));
      at = vec2(at.x + pixel.x * 9.0 * rise * (sin(2.3 * wave - 2.0 * time) + sin(wave + 1.3 * time)), mirror.x - rise * mirror.y);
      float reach = min(scale * projectionMatrix[1][1] / (middle.w * pixel.y), 8.0);
      gl_Position = vec4(at + position.xy * pixel * reach * vec2(4.5, 0.8), rise > 0.0 && middle.w > 0.0 ? 0.0 : 2.0, 1.0);
      paint.a = ${MIRRORED} * mirror.z * (0.5 + 1.5 * shown) * (1.0 - 0.8 * abs(position.x));
      return;
    }
    // Bursts of wing beats, with glides between them.
    float stroke = sin(6.2832 * (time * beat.x * (0.85 + 0.3 * chance) + 9.0 * chance));
    stroke *= beat.z * smoothstep(-0.6, 0.0, sin(time * (2.0 + chance) + 40.0 * chance));
    float wing = max(abs(position.y) - 0.2, 0.0);
    vec3 across = position.z == ${SIDE}.0 ? up * position.y : side * position.y + up * wing * stroke;
    gl_Position = toClip * vec4(centre + (ahead * position.x + across) * scale, 1.0);
    // Farther birds fade into the haze, which is what makes depth readable.
    float clear = mix(1.0, 0.6, smoothstep(0.8, 1.5, middle.w / distance)) * smoothstep(0.3, 1.0, middle.w);
    paint.a = clear * mix(edgeOn, 1.0, smoothstep(0.15, 0.8, shown));
  }`;

const FRAGMENT = /* glsl */ `
  varying vec4 paint;
  void main() { gl_FragColor = paint; }`;

function shapeOf(outline: Corner[]): ReturnType<Drawing["shape"]> {
  const parts: [kind: number, corners: Corner[], triangles: number[]][] = [
    [REFLECTION, DIAMOND, [0, 1, 3, 2, 1, 3]],
    [SIDE, BODY, QUAD.triangles],
    [
      WINGS,
      outline,
      ShapeUtils.triangulateShape(
        outline.map((corner) => new Vector2(...corner)),
        [],
      ).flat(),
    ],
  ];
  const shape = { corners: [] as number[], triangles: [] as number[] };
  for (const [kind, corners, triangles] of parts) {
    shape.triangles.push(...triangles.map((corner) => corner + shape.corners.length / 3));
    shape.corners.push(...corners.flatMap((corner) => [...corner, kind]));
  }
  return shape;
}

/** The species at their true sizes. From afar all are enlarged alike, until the starlings' ink can be seen. */
function toScale(space: Space, frame: Frame): (Herd & { edgeOn: number })[] {
  const { camera, controls, focal, width, height } = space.viewpoint;
  const all = herds(space, frame, []);
  const room = Math.sqrt((width * height * frame.stride) / Math.max(all[0].count, 1));
  const pixels = (HALF_LENGTHS.starling * focal) / camera.position.distanceTo(controls.target);
  const isRiding = frame.session.get("camera") === "ride";
  const enlarged = isRiding ? 1 : Math.max(1, Math.min(0.25 * room, Math.min(width, height) / 200) / pixels);
  return all.map((herd) => ({
    ...herd,
    halfLength: enlarged * (HALF_LENGTHS[herd.look] ?? OTHER_HALF_LENGTH),
    colour: herd.look === "falcon" ? herd.colour.lerp(BACKLIT, 0.6) : herd.colour,
    edgeOn: herd.look === "starling" && !isRiding ? EDGE_ON : 1,
  }));
}

export class Silhouettes {
  private readonly group = new Group();
  /** By species and look. */
  private readonly drawn = new Map<string, Instances>();

  drawings(space: Space, frame: Frame): (Herd & Drawing)[] {
    const { camera, controls, width, height } = space.viewpoint;
    const { shore, squash, strength } = mirrorOf(space);
    return toScale(space, frame).flatMap((herd, species) => {
      const { count, look, figure, colour, halfLength, edgeOn } = herd;
      const uniforms = {
        lag: frame.lag,
        time: frame.time,
        halfLength,
        edgeOn,
        distance: Math.max(camera.position.distanceTo(controls.target), 35),
        pixel: [2 / width, 2 / height],
        period: space.period,
        focus: controls.target,
        beat: figure.beat,
        own: colour,
        mirror: [1 - (2 * shore) / height, squash, frame.isPlain ? 0 : strength],
        palette: COLOURS,
      };
      const shape: Drawing["shape"] = (isTiny) => shapeOf(isTiny ? DELTA : figure.plain);
      return count > 0 ? [{ ...herd, species, key: `${species} ${look}`, shape, uniforms }] : [];
    });
  }

  update(space: Space, frame: Frame): Object3D {
    this.group.clear();
    for (const { species, key, shape, columns, uniforms } of this.drawings(space, frame)) {
      const instances = this.drawn.get(key) ?? new Instances(shape(false), VERTEX, FRAGMENT);
      this.drawn.set(key, instances);
      const mesh = instances.update(frame.moment, columns, uniforms);
      const { geometry, material } = instances.mesh;
      material.uniforms.isSized = { value: geometry.hasAttribute("size") };
      material.uniforms.isShaded = { value: geometry.hasAttribute("shade") };
      mesh.renderOrder = species;
      this.group.add(mesh);
    }
    return this.group;
  }

  /** Each bird is a diamond between its beak, its tail and its wing tips. */
  draw(context: CanvasRenderingContext2D, space: Space, frame: Frame): void {
    const { shore, squash, strength } = mirrorOf(space);
    const [place, ahead, side, up, tip] = Array.from({ length: 5 }, () => new Vector3());
    const paint = new Color();
    for (const { colour, halfLength, edgeOn, columns } of toScale(space, frame)) {
      const { x, y, z, vx, vy, vz, shade, size, roll } = columns();
      context.fillStyle = toned(colour, "body");
      for (let i = 0; i < x.length; i++) {
        space.shown(place.set(x[i], y[i], z[i]).addScaledVector(ahead.set(vx[i], vy[i], vz[i]), -frame.lag));
        side
          .set(vz[i], 0, -vx[i])
          .normalize()
          .applyAxisAngle(ahead.normalize(), roll[i] ?? 0);
        const scale = halfLength * Math.min(Math.max(size[i] ?? 1, 0), LARGEST_SIZE);
        const at = space.project(place);
        const beak = space.project(tip.copy(place).addScaledVector(ahead, scale));
        const wing = space.project(tip.copy(place).addScaledVector(side, 1.4 * scale));
        if (!at || !beak || !wing) continue;
        const ray = tip.subVectors(place, space.viewpoint.camera.position).normalize();
        const shown = Math.abs(up.crossVectors(ahead, side).dot(ray));
        if (shade.length > 0) {
          const [low, high] = COLOURS.slice(Math.floor(shade[i]));
          context.fillStyle = toned(
            shade[i] < 0 ? colour : paint.lerpColors(low, high, shade[i] % 1),
            "body",
          );
        }
        const pixels = scale * at.scale;
        context.globalAlpha = edgeOn + (1 - edgeOn) * shown;
        context.fillRect(at.x - pixels / 2, at.y - pixels / 4, pixels, pixels / 2);
        context.beginPath();
        for (const way of [1, -1])
          for (const end of [beak, wing])
            context.lineTo(at.x + way * (end.x - at.x), at.y + way * (end.y - at.y));
        context.fill();
        if (frame.isPlain || at.y > shore) continue;
        context.globalAlpha = MIRRORED * strength * (0.5 + 1.5 * shown);
        context.fillRect(at.x - 2.6 * pixels, shore + (shore - at.y) * squash, 5.2 * pixels, pixels);
      }
    }
  }

  dispose(): void {
    for (const instances of this.drawn.values()) instances.dispose();
  }
}

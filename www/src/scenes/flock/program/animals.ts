// A program's animals, for WebGL and for a plain canvas.

import { Color, Group, type Object3D, ShapeUtils, Vector2, Vector3 } from "three";
import { type Column, views } from "../../../core/engine";
import { Instances } from "../../../render/instances";
import type { Frame } from "../../../render/look";
import type { Space } from "../space";
import { channels, PALETTE, shadeOf, speciesColours } from "./colours";
import { type Corner, FIGURES, type Figure, type Part, pathOf, TONES, toned } from "./figures";
import type { Drawing } from "./gpuPainter";
import { habitatOf } from "./habitats";
import { readSpecies } from "./read";

const COLUMNS = ["x", "y", "z", "vx", "vy", "vz", "id", "colour", "size", "roll"] as const;
/** A species of more than this is drawn in outline only, and only a share of it on a slow display. */
const MOST_DETAILED = 2500;
/** The least that half a length may take in the thickest crowd, in pixels. */
const FEWEST_PIXELS = 2.1;
export const LARGEST_SIZE = 20;
const TONE_NAMES = Object.keys(TONES);
/** Two more kinds of part: a shadow on the ground, and an upright body that keeps a bird in sight from the side. */
export const [SHADOW, KEEL] = [TONE_NAMES.length, TONE_NAMES.length + 1];
export const KINDS = KEEL + 1;
const KEEL_CORNERS: Corner[] = [
  [1, 0],
  [0.25, 0.17],
  [-0.8, 0],
  [0.2, -0.2],
];

const DART: Corner[] = [
  [1, 0],
  [-0.8, 0.62],
  [-0.8, -0.62],
];

/** gpuAnimals.wgsl has its twin. */
const VERTEX = /* glsl */ `
  attribute float x, y, z, vx, vy, vz, shade, size, roll;
  attribute uint id;
  uniform float lag, time, focal, halfLength, leastPixels, distance, shadow;
  uniform bool solid, isSized, isShaded;
  uniform vec2 tones[${TONE_NAMES.length}];
  uniform vec3 period, focus, beat, own, haze, palette[${PALETTE.length + 1}];
  varying vec4 paint;

  void main() {
    int kind = int(mod(position.z, ${KINDS}.0));
    vec3 velocity = vec3(vx, vy, vz);
    vec3 centre = vec3(x, y, z) - velocity * lag;
    centre -= period * round((centre - focus) / max(period, 1.0));

    // In space a bird flies level. Any other animal shows the camera its whole shape.
    vec3 ahead = normalize(velocity);
    bool faces = solid && beat.z == 0.0;
    vec3 above = faces ? normalize(cameraPosition - centre) : solid ? vec3(0.001, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 level = normalize(cross(above, ahead) + 1e-6);
    if (faces) ahead = cross(level, above) * max(length(cross(above, ahead)), 0.5);
    vec3 upright = cross(ahead, level);
    vec3 side = level * cos(roll) + upright * sin(roll);
    vec3 up = upright * cos(roll) - level * sin(roll);
    if (beat.z == 0.0) side = level * max(abs(cos(roll)), 0.25);

    float chance = float((id * 2654435769u) >> 16) / 65536.0;
    float phase = 6.2832 * (time * beat.x * (0.8 + 0.4 * chance) + 9.0 * chance);
    float wing = beat.z * max(abs(position.y) - 0.2, 0.0);
    float wag = beat.y * 0.3 * (1.0 - position.x) * (1.0 - position.x) * sin(phase + 2.0 * position.x);
    vec3 corner = ahead * (position.x + 0.1 * wing * sin(phase));
    if (kind == ${KEEL}) corner += up * position.y;
    else corner += side * (position.y * (1.0 - 0.17 * wing * (1.0 + sin(phase))) + wag) + up * 0.55 * wing * sin(phase);
    if (kind == ${SHADOW}) corner += vec3(0.6, -0.8, 0.0) * shadow;

    float depth = (projectionMatrix * viewMatrix * vec4(centre, 1.0)).w;
    float scale = max(halfLength, leastPixels * depth / focal) * (isSized ? clamp(size, 0.0, ${LARGEST_SIZE}.0) : 1.0);
    gl_Position = projectionMatrix * viewMatrix * vec4(centre + corner * scale, 1.0);
    // An animal is at one depth, with each part just in front of the last.
    gl_Position.z = gl_Position.w * (depth / (depth + distance) - 2e-6 * position.z);

    paint = vec4(isShaded && shade >= 0.0 ? mix(palette[int(shade)], palette[int(shade) + 1], fract(shade)) : own, 1.0);
    if (kind < ${SHADOW}) paint.rgb = mix(paint.rgb, vec3(tones[kind].x), tones[kind].y);
    if (kind == ${SHADOW}) paint = vec4(0.02, 0.16, 0.18, 0.17);
    // Farther animals fade into the haze, which is what makes depth readable.
    if (solid) paint = vec4(mix(paint.rgb, haze, 0.6 * smoothstep(0.7, 1.6, depth / distance)), smoothstep(1.0, 3.5, depth));
  }`;

const FRAGMENT = /* glsl */ `
  varying vec4 paint;
  void main() { gl_FragColor = paint; }`;

export const COLOURS = [...PALETTE, "#000"].map(channels);

/** One species, as it is to be drawn. */
export interface Herd {
  /** Its first slot. */
  first: number;
  count: number;
  look: string;
  figure: Figure;
  parts: Part[];
  colour: Color;
  /** In world units. */
  halfLength: number;
  leastPixels: number;
  columns(): Record<Exclude<(typeof COLUMNS)[number], "colour"> | "shade", Column>;
}

/** `peaks` are the largest counts so far. Sizes follow those, so that they do not pulse with births and deaths. */
export function herds(
  { size, isSolid, viewpoint }: Space,
  { session, stride }: Frame,
  peaks: number[],
): Herd[] {
  const all = readSpecies(session);
  for (const [index, { count }] of all.entries()) peaks[index] = Math.max(peaks[index] ?? 1, count);
  const total = Math.max(...peaks);
  // In a packed plane they are drawn smaller, to stay apart.
  const usual = isSolid ? 0.62 : Math.min(0.7, size.y / 50, 0.32 * Math.sqrt((size.x * size.y) / total));
  const colours = speciesColours(all);
  let next = 0;
  return all.map(({ look, count }, index) => {
    const [figure, first] = [FIGURES[look], next];
    next += count;
    const isMany = count > MOST_DETAILED;
    const room = 0.17 * Math.sqrt((viewpoint.width * viewpoint.height) / Math.max(peaks[index], 16));
    // Only a few can be much larger than the rest.
    const bulk = Math.min(figure.size, Math.max(1.8, 9 / Math.sqrt(peaks[index])));
    const least = peaks[index] > 4 ? Math.min(figure.leastPixels, 6) : figure.leastPixels;
    const columns: Herd["columns"] = () => {
      const taken = views(session.core, COLUMNS);
      const own = (column: Column): Column => column.subarray(first, first + count);
      const ids = own(taken.id);
      const shown = (column: Column): Column =>
        isMany && stride > 1 ? own(column).filter((_, slot) => ids[slot] % stride === 0) : own(column);
      const { colour, ...rest } = Object.fromEntries(
        COLUMNS.map((name) => [name, shown(taken[name])]),
      ) as typeof taken;
      return { ...rest, shade: colour.map((value) => (value < 0 ? -1 : shadeOf(value))) };
    };
    return {
      first,
      count,
      look,
      figure,
      parts: isMany ? [{ tone: "body", corners: figure.plain }] : figure.parts,
      colour: channels(colours[index]),
      halfLength: usual * bulk,
      leastPixels: Math.max(Math.min(least, isSolid ? room / 2 : room), FEWEST_PIXELS),
      columns,
    };
  });
}

type Layer = [kind: number, corners: Corner[]];

/** Each corner's third number tells its part's kind, and its place in the order of painting. */
function shapeOf(layers: Layer[]): { corners: number[]; triangles: number[] } {
  const shape = { corners: [] as number[], triangles: [] as number[] };
  layers.forEach(([kind, corners], layer) => {
    const points = corners.map((corner) => new Vector2(...corner));
    const triangles = ShapeUtils.triangulateShape(points, []).flat();
    shape.triangles.push(...triangles.map((corner) => corner + shape.corners.length / 3));
    shape.corners.push(...corners.flatMap((corner) => [...corner, layer * KINDS + kind]));
  });
  return shape;
}

export class Animals {
  private readonly group = new Group();
  /** By species, each with what it was made for. */
  private readonly drawn: ({ key: string; instances: Instances } | undefined)[] = [];

  private peaks = { runs: -1, counts: [] as number[] };

  private herds(space: Space, frame: Frame): Herd[] {
    const runs = frame.session.runs.peek();
    if (runs !== this.peaks.runs) this.peaks = { runs, counts: [] };
    return herds(space, frame, this.peaks.counts);
  }

  drawings(space: Space, frame: Frame): (Herd & Drawing)[] {
    const { camera, controls, focal } = space.viewpoint;
    const { haze, shadow } = habitatOf(frame);
    return this.herds(space, frame).flatMap((herd, species) => {
      const { count, figure, parts, colour, halfLength, leastPixels } = herd;
      const layers = parts.map(({ tone, corners }): Layer => [TONE_NAMES.indexOf(tone), corners]);
      if (space.isSolid && figure.beat[2] > 0) layers.unshift([KEEL, KEEL_CORNERS]);
      if (!space.isSolid && shadow > 0 && parts.length > 1) layers.unshift([SHADOW, figure.plain]);
      const uniforms = {
        lag: frame.lag,
        time: frame.time,
        focal,
        halfLength,
        leastPixels,
        distance: Math.max(camera.position.distanceTo(controls.target), 35),
        shadow,
        solid: space.isSolid,
        tones: Object.values(TONES).flat(),
        period: space.period,
        focus: controls.target,
        beat: figure.beat,
        own: colour,
        haze: channels(haze),
        palette: COLOURS,
      };
      const shape: Drawing["shape"] = (isTiny) =>
        shapeOf(isTiny ? layers.map(([kind]) => [kind, DART]) : layers);
      return count > 0 ? [{ ...herd, species, key: `${herd.look} ${layers.length}`, shape, uniforms }] : [];
    });
  }

  update(space: Space, frame: Frame): Object3D {
    this.group.clear();
    for (const { species, key, shape, columns, uniforms } of this.drawings(space, frame)) {
      let own = this.drawn[species];
      if (own?.key !== key) {
        own?.instances.dispose();
        own = { key, instances: new Instances(shape(false), VERTEX, FRAGMENT) };
        own.instances.mesh.material.depthTest = space.isSolid;
        this.drawn[species] = own;
      }
      const mesh = own.instances.update(frame.moment, columns, uniforms);
      const { geometry, material } = mesh as Instances["mesh"];
      material.uniforms.isSized = { value: geometry.hasAttribute("size") };
      material.uniforms.isShaded = { value: geometry.hasAttribute("shade") };
      mesh.renderOrder = species;
      this.group.add(mesh);
    }
    return this.group;
  }

  draw(context: CanvasRenderingContext2D, space: Space, frame: Frame): void {
    const [place, velocity, paint] = [new Vector3(), new Vector3(), new Color()];
    for (const { figure, parts, colour, halfLength, leastPixels, columns } of this.herds(space, frame)) {
      const { x, y, z, vx, vy, vz, shade, size, roll } = columns();
      const shapes = parts.map(({ tone, corners }) => ({ tone, path: new Path2D(pathOf(corners)) }));
      const plain = [{ tone: "body" as const, path: new Path2D(pathOf(figure.plain)) }];
      for (let i = 0; i < x.length; i++) {
        velocity.set(vx[i], vy[i], vz[i] ?? 0);
        space.shown(place.set(x[i], y[i], z[i] ?? 0).addScaledVector(velocity, -frame.lag));
        const [at, next] = [space.project(place), space.project(velocity.setLength(0.1).add(place))];
        if (!at || !next) continue;
        const pixels =
          Math.max(halfLength * at.scale, leastPixels) * Math.min(Math.max(size[i] ?? 1, 0), LARGEST_SIZE);
        if (shade[i] >= 0)
          paint.lerpColors(COLOURS[Math.floor(shade[i])], COLOURS[Math.floor(shade[i]) + 1], shade[i] % 1);
        else paint.copy(colour);
        context.save();
        context.translate(at.x, at.y);
        context.rotate(Math.atan2(next.y - at.y, next.x - at.x));
        context.scale(pixels, pixels * Math.max(Math.abs(Math.cos(roll[i] ?? 0)), 0.25));
        for (const { tone, path } of pixels < 4 ? plain : shapes) {
          context.fillStyle = toned(paint, tone);
          context.fill(path);
        }
        context.restore();
      }
    }
  }

  dispose(): void {
    for (const own of this.drawn) own?.instances.dispose();
  }
}

// Smoke as soft puffs that billow: flat on a plan, and turned to the eye in a model.

import { Color } from "three";
import { Instances, QUAD } from "../../render/instances";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { marksOf } from "./drawing";
import { palette } from "./palette";
import { cut, isModel } from "./space";

const COLUMNS = ["x", "y", "z", "radius", "density"] as const;

const VERTEX = /* glsl */ `
  attribute float ${COLUMNS};
  uniform float time, model;
  uniform vec2 cut;
  varying vec2 corner;
  varying float opacity;

  void main() {
    float billow = sin(1.3 * x + 1.7 * sin(0.9 * y + 0.5 * time)) * sin(1.1 * y + 1.9 * sin(0.7 * x - 0.4 * time));
    float own = fract(437.5 * sin(12.9 * x + 7.8 * y));
    corner = position.xy;
    opacity = (0.25 * density + 0.1 * sqrt(density)) * (1.0 + 0.45 * billow);
    vec4 middle = viewMatrix * vec4(mix(vec3(x, y, 0.0), vec3(x, z + 2.0 - 1.5 * own * density, y), model), 1.0);
    bool isShown = density > 0.0 && z >= cut.x && z <= cut.y;
    gl_Position = isShown ? projectionMatrix * (middle + vec4(corner * radius, 0.0, 0.0)) : vec4(2.0, 2.0, 2.0, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  uniform vec3 colour;
  varying vec2 corner;
  varying float opacity;

  void main() {
    gl_FragColor = vec4(colour, opacity * (1.0 - smoothstep(0.1, 1.0, length(corner))));
  }`;

function puffs({ session }: Frame): Record<string, Float32Array> {
  const numbers = session.core.crowdSmoke();
  const count = numbers.length / COLUMNS.length;
  return Object.fromEntries(
    COLUMNS.map((name, at) => [name, numbers.subarray(at * count, (at + 1) * count)]),
  );
}

const hasFire = ({ session }: Frame): boolean => marksOf(session, "fire").length > 0;

export class Smoke {
  private readonly instances = new Instances(QUAD, VERTEX, FRAGMENT);
  readonly mesh = this.instances.mesh;

  constructor(private readonly viewpoint: Viewpoint) {
    const isInModel = isModel(viewpoint);
    Object.assign(this.mesh.material, { depthTest: isInModel, depthWrite: false });
    // On a plan people stay in sight, on top of it.
    this.mesh.renderOrder = isInModel ? 1 : -1;
  }

  /** It calls the core, so it comes before the people take their views. */
  update(frame: Frame): void {
    this.mesh.visible = hasFire(frame);
    if (!this.mesh.visible) return;
    this.instances.update(frame.moment, () => puffs(frame), {
      time: frame.time,
      model: Number(isModel(this.viewpoint)),
      cut: cut(frame.session),
      colour: new Color(palette(frame).smoke).convertLinearToSRGB(),
    });
  }

  /** Without WebGL. */
  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    if (!hasFire(frame)) return;
    const [{ x, y, z, radius, density }, [low, high]] = [puffs(frame), cut(frame.session)];
    context.save();
    this.viewpoint.enterWorld(context);
    context.fillStyle = palette(frame).smoke;
    for (let i = 0; i < x.length; i++) {
      if (density[i] === 0 || z[i] < low || z[i] > high) continue;
      context.globalAlpha = 0.2 * density[i];
      context.fillRect(x[i] - radius[i] / 2, y[i] - radius[i] / 2, radius[i], radius[i]);
    }
    context.restore();
  }

  dispose(): void {
    this.instances.dispose();
  }
}

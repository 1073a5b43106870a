// The flakes, for WebGL and for a plain canvas. The box is wrapped round the camera, so it has no end.

import { type Object3D, Vector3 } from "three";
import { views } from "../../core/engine";
import { Instances, QUAD, thin } from "../../render/instances";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";

const COLUMNS = ["x", "y", "z", "vx", "vy", "vz"] as const;
/** The drawn radius in metres. A true 2.5 mm would be under a pixel from two metres on. */
const RADIUS = 0.012;

const VERTEX = /* glsl */ `
  attribute float x, y, z, vx, vy, vz;
  uniform float lag, time, focal, radius, box;
  uniform vec3 middle;
  varying vec2 corner;
  varying float opacity, pixels, spin;

  void main() {
    vec3 within = mod(vec3(x, y, z) - vec3(vx, vy, vz) * lag - middle + box / 2.0, box) - box / 2.0;
    vec4 seen = viewMatrix * vec4(middle + within, 1.0);
    float own = float((uint(gl_InstanceID) * 2654435769u) >> 16) / 65536.0;
    float depth = max(-seen.z, 0.01);
    float real = radius * (0.65 + 0.7 * own) * focal / depth;
    pixels = max(real, 1.3);
    vec3 edge = abs(within) / box;
    opacity = min(1.0, real * real / (pixels * pixels) + 0.12) * smoothstep(0.5, 0.44, max(edge.x, max(edge.y, edge.z)))
      * smoothstep(0.12, 0.5, depth) * exp(-depth / box * 0.7);
    spin = own * 40.0 + time * (own - 0.5) * 3.0;
    corner = position.xy;
    gl_Position = projectionMatrix * (seen + vec4(corner * pixels * depth / focal, 0.0, 0.0));
  }`;

const FRAGMENT = /* glsl */ `
  varying vec2 corner;
  varying float opacity, pixels, spin;

  void main() {
    float r = length(corner);
    float soft = smoothstep(1.0, 0.25, r);
    float turn = mod(atan(corner.y, corner.x) + spin, 1.0472) - 0.5236;
    vec2 arm = r * vec2(cos(turn), abs(sin(turn)));
    float twig = abs(fract((arm.x - arm.y * 0.6) * 3.6) - 0.5) / 3.6 + max(0.0, arm.y - 0.42 * (1.0 - arm.x));
    float star = smoothstep(0.05 + 1.0 / pixels, 0.02, min(arm.y, twig)) * smoothstep(1.0, 0.85, r);
    float shape = mix(soft, max(star, soft * 0.35), smoothstep(5.0, 9.0, pixels));
    gl_FragColor = vec4(0.93, 0.96, 1.0, shape * opacity);
  }`;

export class Flakes {
  private readonly instances = new Instances(QUAD, VERTEX, FRAGMENT);

  constructor(
    private readonly viewpoint: Viewpoint,
    private readonly box: number,
  ) {}

  /** The middle of the box, which is put just ahead of the camera. */
  private middle(): Vector3 {
    const { camera } = this.viewpoint;
    return camera
      .getWorldDirection(new Vector3())
      .multiplyScalar(this.box * 0.42)
      .add(camera.position);
  }

  update(frame: Frame): Object3D {
    const { lag, time } = frame;
    const uniforms = {
      lag,
      time,
      focal: this.viewpoint.focal,
      radius: RADIUS,
      box: this.box,
      middle: this.middle(),
    };
    return this.instances.update(thin(views(frame.session.core, COLUMNS), frame.stride), uniforms);
  }

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const { x, y, z, vx, vy, vz } = thin(views(frame.session.core, COLUMNS), frame.stride);
    const middle = this.middle();
    const near = (place: number, speed: number, centre: number): number => {
      const shown = place - speed * frame.lag;
      return shown - this.box * Math.round((shown - centre) / this.box);
    };
    context.fillStyle = "#edf5ff";
    for (let i = 0; i < x.length; i++) {
      const at = this.viewpoint.project(
        near(x[i], vx[i], middle.x),
        near(y[i], vy[i], middle.y),
        near(z[i], vz[i], middle.z),
      );
      if (!at) continue;
      const radius = Math.min(RADIUS * 0.8 * at.scale, 9);
      context.globalAlpha = Math.min(0.9, radius / 1.6);
      context.beginPath();
      context.arc(at.x, at.y, Math.max(radius, 0.9), 0, 2 * Math.PI);
      context.fill();
    }
  }

  dispose(): void {
    this.instances.dispose();
  }
}

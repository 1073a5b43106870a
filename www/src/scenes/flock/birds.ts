// The birds, for WebGL and for a plain canvas.

import type { Object3D } from "three";
import { views } from "../../core/engine";
import { Instances, thin } from "../../render/instances";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";

const COLUMNS = ["x", "y", "z", "vx", "vy", "vz", "id"] as const;
/** Half a bird's length, in world units, and the least that it may take in pixels. */
const SIZE = 0.62;
const LEAST_PIXELS = 1.7;

/** Each corner is ahead, to the side, and how far it moves with the wing. */
const HALF = [
  [1, 0, 0],
  [0.42, 0.17, 0],
  [0.34, 0.56, 0.45],
  [-0.5, 1.12, 1],
  [-0.06, 0.5, 0.45],
  [-0.16, 0.15, 0],
  [-0.9, 0.2, 0],
  [-0.72, 0, 0],
];
const HALF_TRIANGLES = [0, 1, 7, 1, 5, 7, 5, 6, 7, 1, 2, 4, 1, 4, 5, 2, 3, 4];
const SHAPE = {
  corners: [1, -1].flatMap((side) => HALF.flatMap(([ahead, out, lift]) => [ahead, out * side, lift])),
  triangles: [...HALF_TRIANGLES, ...HALF_TRIANGLES.map((corner) => corner + HALF.length)],
};

const VERTEX = /* glsl */ `
  attribute float x, y, z, vx, vy, vz;
  attribute uint id;
  uniform float lag, time, focal, size, leastPixels;
  varying vec4 colour;

  void main() {
    vec3 velocity = vec3(vx, vy, vz);
    vec3 centre = vec3(x, y, z) - velocity * lag;
    vec3 ahead = normalize(velocity);
    vec3 side = vec3(-ahead.y, ahead.x, 0.0);
    float own = float((id * 2654435769u) >> 16) / 65536.0;
    float beat = sin(6.2832 * (time * (2.2 + own) + own * 9.0));
    float scale = max(size, leastPixels / focal);
    vec3 corner = ahead * (position.x + 0.1 * beat * position.z) + side * position.y * (1.0 - 0.17 * position.z * (1.0 + beat));
    gl_Position = projectionMatrix * viewMatrix * vec4(centre + corner * scale, 1.0);
    colour = vec4(mix(vec3(0.075, 0.065, 0.16), vec3(0.2, 0.13, 0.27), own), 0.94);
  }`;

const FRAGMENT = /* glsl */ `
  varying vec4 colour;
  void main() { gl_FragColor = colour; }`;

function leastPixels(frame: Frame): number {
  return LEAST_PIXELS * (frame.theme === "projector" ? 1.6 : 1);
}

export class Birds {
  private readonly instances = new Instances(SHAPE, VERTEX, FRAGMENT);

  constructor(private readonly viewpoint: Viewpoint) {}

  update(frame: Frame): Object3D {
    const { lag, time } = frame;
    const uniforms = { lag, time, focal: this.viewpoint.focal, size: SIZE, leastPixels: leastPixels(frame) };
    return this.instances.update(thin(views(frame.session.core, COLUMNS), frame.stride), uniforms);
  }

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const { x, y, vx, vy } = thin(views(frame.session.core, COLUMNS), frame.stride);
    const size = Math.max(SIZE, leastPixels(frame) / this.viewpoint.enterWorld(context));
    context.fillStyle = "#1b1633";
    for (let i = 0; i < x.length; i++) {
      const [cx, cy] = [x[i] - vx[i] * frame.lag, y[i] - vy[i] * frame.lag];
      const scale = size / Math.hypot(vx[i], vy[i]);
      const [ax, ay] = [vx[i] * scale, vy[i] * scale];
      context.beginPath();
      context.moveTo(cx + ax, cy + ay);
      context.lineTo(cx - 0.7 * (ax + ay), cy - 0.7 * (ay - ax));
      context.lineTo(cx - 0.25 * ax, cy - 0.25 * ay);
      context.lineTo(cx - 0.7 * (ax - ay), cy - 0.7 * (ay + ax));
      context.fill();
    }
  }

  dispose(): void {
    this.instances.dispose();
  }
}

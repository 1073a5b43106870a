// People seen from above, for WebGL and for a plain canvas.

import { Color, type Object3D } from "three";
import { views } from "../../core/engine";
import { Instances, QUAD, thin } from "../../render/instances";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { CLOTHES } from "./palette";
import { cut } from "./space";

export const COLUMNS = ["x", "y", "z", "vx", "vy", "vz", "facing_x", "facing_y", "state", "trip"] as const;
/** The core's codes for the two states in which someone is on the floor. */
export const WALKING = 1;
export const NO_WAY = 3;
/** Half the width of the shoulders in metres, and the least that it may take in pixels. */
const SIZE = 0.22;
const LEAST_PIXELS = 3;

const VERTEX = /* glsl */ `
  attribute float x, y, z, vx, vy, facing_x, facing_y, state, trip;
  uniform float lag, time, size;
  uniform vec2 cut;
  uniform vec3 clothes[3];
  varying vec2 corner;
  varying vec3 colour;
  varying float swing;

  void main() {
    bool onFloor = (state == ${WALKING}.0 || state == ${NO_WAY}.0) && z >= cut.x && z <= cut.y;
    vec2 ahead = normalize(vec2(facing_x, facing_y + 1e-6));
    corner = position.xy * 1.6;
    colour = clothes[state == ${NO_WAY}.0 ? 2 : int(trip)];
    swing = sin(time * 6.0 + float(gl_InstanceID) * 2.4) * min(length(vec2(vx, vy)) / 1.3, 1.0);
    vec2 place = vec2(x, y) - vec2(vx, vy) * lag + (ahead * corner.x + vec2(-ahead.y, ahead.x) * corner.y) * size;
    gl_Position = onFloor ? projectionMatrix * viewMatrix * vec4(place, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  varying vec2 corner;
  varying vec3 colour;
  varying float swing;

  vec4 over(vec4 below, vec3 paint, vec2 centre, vec2 radii) {
    float distance = length((corner - centre) / radii);
    float cover = clamp((1.0 - distance) / fwidth(distance) + 0.5, 0.0, 1.0);
    return mix(below, vec4(paint, 1.0), cover);
  }

  void main() {
    vec4 figure = vec4(0.0, 0.0, 0.0, 0.22 * smoothstep(1.5, 0.5, length(corner)));
    figure = over(figure, colour * 0.4, vec2(0.75 * swing, 0.36), vec2(0.45, 0.22));
    figure = over(figure, colour * 0.4, vec2(-0.75 * swing, -0.36), vec2(0.45, 0.22));
    figure = over(figure, colour, vec2(0.2 * swing * -corner.y, 0.0), vec2(0.62, 1.0));
    figure = over(figure, mix(colour, vec3(1.0), 0.72), vec2(0.14, 0.0), vec2(0.44, 0.4));
    gl_FragColor = vec4(figure.rgb / max(figure.a, 1e-4), figure.a);
  }`;

export const CLOTHES_RGB = CLOTHES.map((colour) => new Color(colour).convertLinearToSRGB());

/** The heights between which people are drawn. The search view has none. */
export function peopleCut({ session }: Frame): number[] {
  return session.get("show") === "search" ? [1, -1] : cut(session);
}

export class People {
  private readonly instances = new Instances(QUAD, VERTEX, FRAGMENT);

  constructor(private readonly viewpoint: Viewpoint) {}

  private size(frame: Frame): number {
    return Math.max(SIZE, (LEAST_PIXELS * (frame.theme === "projector" ? 1.6 : 1)) / this.viewpoint.focal);
  }

  update(frame: Frame): Object3D {
    const uniforms = {
      lag: frame.lag,
      time: frame.time,
      size: this.size(frame),
      clothes: CLOTHES_RGB,
      cut: peopleCut(frame),
    };
    return this.instances.update(thin(views(frame.session.core, COLUMNS), frame.stride), uniforms);
  }

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const [low, high] = peopleCut(frame);
    const { x, y, z, vx, vy, facing_x, facing_y, state, trip } = thin(
      views(frame.session.core, COLUMNS),
      frame.stride,
    );
    const size = this.size(frame);
    this.viewpoint.enterWorld(context);
    for (let i = 0; i < x.length; i++) {
      if ((state[i] !== WALKING && state[i] !== NO_WAY) || z[i] < low || z[i] > high) continue;
      const turn = Math.atan2(facing_y[i], facing_x[i]);
      context.fillStyle = CLOTHES[state[i] === NO_WAY ? 2 : trip[i]];
      context.beginPath();
      context.ellipse(
        x[i] - vx[i] * frame.lag,
        y[i] - vy[i] * frame.lag,
        size * 0.65,
        size,
        turn,
        0,
        2 * Math.PI,
      );
      context.fill();
    }
  }

  dispose(): void {
    this.instances.dispose();
  }
}

// People seen from above, for WebGL and for a plain canvas.

import { PedestrianRole, PedestrianState } from "../../../pkg/flurry";
import { views } from "../../core/engine";
import { Instances, QUAD, thin } from "../../render/instances";
import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { CHILD, COLUMNS, clothesOf, headOf, isOnFloor, STYLE, styleUniforms } from "./style";

/** Half the width of the shoulders in metres, and the least that it may take in pixels. */
const SIZE = 0.22;
const LEAST_PIXELS = 3;

const VERTEX = /* glsl */ `
  ${STYLE}
  uniform float size;
  varying vec2 corner;
  varying vec3 colour, head;
  varying float swing, lying, member, seated;

  void main() {
    vec2 ahead = facing();
    lying = float(state == ${PedestrianState.Fallen}.0);
    member = float(team() > 0);
    seated = float(isSeated());
    corner = position.xy * (1.6 + lying + 0.5 * seated);
    colour = clothes();
    head = headColour(mix(colour, vec3(1.0), 0.72));
    swing = stride();
    vec2 place = vec2(x, y) - vec2(vx, vy) * lag + (ahead * corner.x + vec2(-ahead.y, ahead.x) * corner.y) * size * stature();
    gl_Position = isShown() ? projectionMatrix * viewMatrix * vec4(place, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  varying vec2 corner;
  varying vec3 colour, head;
  varying float swing, lying, member, seated;

  vec4 over(vec4 below, vec3 paint, vec2 centre, vec2 radii) {
    float distance = length((corner - centre) / radii);
    float cover = clamp((1.0 - distance) / fwidth(distance) + 0.5, 0.0, 1.0);
    return mix(below, vec4(paint, 1.0), cover);
  }

  void main() {
    vec4 figure = vec4(0.0, 0.0, 0.0, 0.22 * smoothstep(1.5, 0.5, length(corner)));
    vec2 foot = vec2(0.45 + 0.5 * lying, 0.22);
    if (seated > 0.0) {
      figure = over(figure, vec3(0.62), vec2(0.35, 0.0), vec2(1.35, 1.05));
      for (float side = -1.0; side < 2.0; side += 2.0) {
        figure = over(figure, vec3(0.16), vec2(-0.1, 1.22 * side), vec2(1.3, 0.22));
        figure = over(figure, colour * 0.6, vec2(0.9, 0.36 * side), vec2(0.8, 0.3));
      }
    }
    figure = over(figure, colour * 0.4, vec2(0.75 * swing - 1.3 * lying, 0.36), foot);
    figure = over(figure, colour * 0.4, vec2(-0.75 * swing - 1.3 * lying, -0.36), foot);
    // Team members carry a pack, so that colour is not all that tells them from loners.
    figure = over(figure, colour * 0.55, vec2(-0.55, 0.0), vec2(0.5, 0.58) * max(member, 0.01));
    figure = over(figure, colour, vec2(0.2 * swing * -corner.y, 0.0), mix(vec2(0.62, 1.0), vec2(1.15, 0.85), lying));
    figure = over(figure, head, vec2(0.14 + 1.3 * lying, 0.0), vec2(0.44, 0.4));
    gl_FragColor = vec4(figure.rgb / max(figure.a, 1e-4), figure.a);
  }`;

export class People {
  private readonly instances = new Instances(QUAD, VERTEX, FRAGMENT);
  readonly mesh = this.instances.mesh;

  constructor(private readonly viewpoint: Viewpoint) {}

  private get size(): number {
    return Math.max(SIZE, LEAST_PIXELS / this.viewpoint.focal);
  }

  update(frame: Frame): void {
    const uniforms = { ...styleUniforms(frame), size: this.size };
    const { session, stride, moment } = frame;
    this.instances.update(moment, () => thin(views(session.core, COLUMNS), stride), uniforms);
  }

  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const [low, high] = styleUniforms(frame).cut;
    const { x, y, z, vx, vy, facing_x, facing_y, state, role } = thin(
      views(frame.session.core, COLUMNS),
      frame.stride,
    );
    this.viewpoint.enterWorld(context);
    for (let i = 0; i < x.length; i++) {
      if (!isOnFloor(state[i]) || z[i] < low || z[i] > high) continue;
      const size = this.size * (role[i] & PedestrianRole.Child ? CHILD : 1);
      const oval = (colour: string, long: number, wide: number): void => {
        const [across, down] = [x[i] - vx[i] * frame.lag, y[i] - vy[i] * frame.lag];
        context.fillStyle = colour;
        context.beginPath();
        context.ellipse(
          across,
          down,
          size * long,
          size * wide,
          Math.atan2(facing_y[i], facing_x[i]),
          0,
          2 * Math.PI,
        );
        context.fill();
      };
      if (role[i] & PedestrianRole.Wheelchair) oval("#555a63", 1.5, 1.4);
      oval(clothesOf(state[i], role[i]), state[i] === PedestrianState.Fallen ? 2 : 0.65, 1);
      const head = headOf(role[i]);
      if (head) oval(head, 0.42, 0.42);
    }
  }

  dispose(): void {
    this.instances.dispose();
  }
}

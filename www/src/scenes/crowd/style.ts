// How a person's state and role show, in both pictures. The codes and bits are the core's.

import { Color } from "three";
import type { Frame } from "../../render/look";
import { CLOTHES, KNOWING, PUSHING } from "./palette";
import { cut } from "./space";

export const COLUMNS = [
  "x",
  "y",
  "z",
  "vx",
  "vy",
  "vz",
  "facing_x",
  "facing_y",
  "walked",
  "state",
  "role",
] as const;
/** Each state's name among the strings, in the order of the codes. */
export const STATES = ["outside", "walking", "arrived", "stateNoWay", "waiting", "blocked", "fallen"];
const [OUTSIDE, ARRIVED, NO_WAY] = [0, 2, 3];
export const FALLEN = 6;
const [PUSHES, KNOWS] = [8, 16];
/** Metres from one step of a foot to its next. */
const STRIDE = 1.4;

export function isOnFloor(state: number): boolean {
  return state !== OUTSIDE && state !== ARRIVED;
}

/** For teams 1 to 3. */
export function teamColour(team: number): string {
  return CLOTHES[2 + team];
}

export function clothesOf(state: number, role: number): string {
  const team = (role >> 1) & 3;
  if (state === FALLEN) return CLOTHES[6];
  if (state === NO_WAY) return CLOTHES[2];
  return team > 0 ? teamColour(team) : CLOTHES[role & 1];
}

export function headOf(role: number): string | undefined {
  if (role & KNOWS) return KNOWING;
  return role & PUSHES ? PUSHING : undefined;
}

/** The same for a vertex shader, with the attributes and uniforms that it needs. */
export const STYLE = /* glsl */ `
  attribute float x, y, z, vx, vy, vz, facing_x, facing_y, walked, state, role;
  uniform float lag;
  uniform vec2 cut;
  uniform vec3 colours[${CLOTHES.length + 2}];

  bool isShown() { return state != ${OUTSIDE}.0 && state != ${ARRIVED}.0 && z >= cut.x && z <= cut.y; }
  int team() { return (int(role) >> 1) & 3; }
  vec2 facing() { return normalize(vec2(facing_x, facing_y + 1e-6)); }
  vec3 clothes() {
    return colours[state == ${FALLEN}.0 ? 6 : state == ${NO_WAY}.0 ? 2 : team() > 0 ? 2 + team() : int(role) & 1];
  }
  vec3 headColour(vec3 usual) {
    return (int(role) & ${KNOWS}) > 0 ? colours[7] : (int(role) & ${PUSHES}) > 0 ? colours[8] : usual;
  }
  float stride() {
    float speed = length(vec2(vx, vy));
    return sin((walked - speed * lag) * ${(2 * Math.PI) / STRIDE} + float(gl_InstanceID) * 2.4) * min(speed / 1.3, 1.3);
  }`;

const COLOURS = [...CLOTHES, KNOWING, PUSHING].map((colour) => new Color(colour).convertLinearToSRGB());

/** `cut` gives the heights between which people are drawn. The search view has none. */
export function styleUniforms({ session, lag }: Frame): { lag: number; cut: number[]; colours: Color[] } {
  return { lag, cut: session.get("show") === "search" ? [1, -1] : cut(session), colours: COLOURS };
}

// The agents' style: how a pedestrian's state and role show, in both pictures.

import { Color } from "three";
import { PedestrianRole as Role, PedestrianState as State } from "../../../pkg/flurry";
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
/** Each state's name among the strings. */
export const STATES: Record<State, string> = {
  [State.Outside]: "outside",
  [State.Walking]: "walking",
  [State.Arrived]: "arrived",
  [State.NoWay]: "stateNoWay",
  [State.Waiting]: "waiting",
  [State.Blocked]: "blocked",
  [State.Fallen]: "fallen",
};
/** Metres from one step of a foot to its next. */
const STRIDE = 1.4;
/** The size of a child, as a share of an adult's. */
export const CHILD = 0.72;

export function isOnFloor(state: State): boolean {
  return state !== State.Outside && state !== State.Arrived;
}

/** For teams 1 to 3. */
export function teamColour(team: number): string {
  return CLOTHES[2 + team];
}

export function clothesOf(state: State, role: number): string {
  const team = Math.floor(role / Role.Team) & 3;
  if (state === State.Fallen) return CLOTHES[6];
  if (state === State.NoWay) return CLOTHES[2];
  if (team > 0) return teamColour(team);
  return CLOTHES[role & Role.Wheelchair ? 8 : role & Role.Child ? 7 : role & Role.Opposing];
}

export function headOf(role: number): string | undefined {
  if (role & Role.KnowsBarrier) return KNOWING;
  return role & Role.Pushes ? PUSHING : undefined;
}

/** The same for a vertex shader, with the attributes and uniforms that it needs. */
export const STYLE = /* glsl */ `
  attribute float x, y, z, vx, vy, vz, facing_x, facing_y, walked, state, role;
  uniform float lag;
  uniform vec2 cut;
  uniform vec3 colours[${CLOTHES.length + 2}];

  bool isShown() { return state != ${State.Outside}.0 && state != ${State.Arrived}.0 && z >= cut.x && z <= cut.y; }
  int team() { return (int(role) / ${Role.Team}) & 3; }
  bool isChild() { return (int(role) & ${Role.Child}) > 0; }
  bool isSeated() { return (int(role) & ${Role.Wheelchair}) > 0; }
  float stature() { return isChild() ? ${CHILD} : 1.0; }
  vec2 facing() { return normalize(vec2(facing_x, facing_y + 1e-6)); }
  vec3 clothes() {
    return colours[state == ${State.Fallen}.0 ? 6 : state == ${State.NoWay}.0 ? 2 : team() > 0 ? 2 + team() : isSeated() ? 8 : isChild() ? 7 : int(role) & ${Role.Opposing}];
  }
  vec3 headColour(vec3 usual) {
    return (int(role) & ${Role.KnowsBarrier}) > 0 ? colours[${CLOTHES.length}] : (int(role) & ${Role.Pushes}) > 0 ? colours[${CLOTHES.length + 1}] : usual;
  }
  float stride() {
    float speed = isSeated() ? 0.0 : length(vec2(vx, vy));
    return sin((walked - speed * lag) * ${(2 * Math.PI) / STRIDE} + float(gl_InstanceID) * 2.4) * min(speed / 1.3, 1.3);
  }`;

const COLOURS = [...CLOTHES, KNOWING, PUSHING].map((colour) => new Color(colour).convertLinearToSRGB());

/** `cut` gives the heights between which people are drawn. The search view has none. */
export function styleUniforms({ session, lag }: Frame): { lag: number; cut: number[]; colours: Color[] } {
  return { lag, cut: session.get("show") === "search" ? [1, -1] : cut(session), colours: COLOURS };
}

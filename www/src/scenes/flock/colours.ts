// How birds are coloured. A bird's shade is its place along a palette, and may fall between two colours.

import { FlockRole } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { probe } from "./probes";

export const INK = "#17132e";
/** All are dark enough for the sky, and differ in lightness or along blue to orange, as colour-blind viewers need. */
const BLUE = "#0b4fb3";
const RED = "#c2330a";
const GREEN = "#00664f";
const PURPLE = "#86207e";
const OCHRE = "#8a5a00";

const ROLE_LOOKS: Record<FlockRole, [name: string, colour: string]> = {
  [FlockRole.Follower]: ["follower", INK],
  [FlockRole.Informed]: ["informed", RED],
  [FlockRole.ByChance]: ["byChance", BLUE],
  [FlockRole.Emergent]: ["emergent", GREEN],
  [FlockRole.Fleeing]: ["fleeing", "#ffffff"],
  [FlockRole.Straggler]: ["straggler", BLUE],
};

export const PALETTES: Record<string, string[]> = {
  plain: [INK],
  heading: [RED, INK, BLUE, GREEN, RED],
  group: [INK, BLUE, RED, GREEN, PURPLE, OCHRE, "#ffffff"],
  crowding: ["#d96a00", RED, PURPLE, INK],
  role: Object.values(ROLE_LOOKS).map(([, colour]) => colour),
};
/** The name of each role's words. */
export const ROLES = Object.values(ROLE_LOOKS).map(([name]) => name);

export const RULES = ["separation", "alignment", "cohesion"];
const FORCE_COLOURS: Record<string, string> = {
  separation: RED,
  alignment: GREEN,
  cohesion: BLUE,
  avoidance: OCHRE,
  target: PURPLE,
  roost: OCHRE,
  pointer: PURPLE,
  fleeing: RED,
  noise: "#5d5870",
  sum: INK,
};

/** Of a steering force, by the core's name for it. */
export function forceColour(name: string): string {
  return FORCE_COLOURS[name] ?? "#b0126b";
}
export const HUNTER = "#5c0f1e";

export interface Shades {
  /** Empty where the colour needs no numbers, or they would cost too much. */
  byId: Int32Array | Uint32Array | Uint8Array;
  /** What a number is multiplied by, or wrapped to, to give a shade. */
  shade(value: number): number;
  /** The most neighbours that any bird has, when colouring by crowding. */
  most: number;
}

export function shades(session: Session): Shades {
  const mode = String(session.get("colour"));
  const isProbed = mode === "group" || mode === "crowding" || mode === "role";
  const byId = (isProbed && probe(session, mode)) || new Uint8Array();
  const last = PALETTES[mode].length - 1;
  if (mode === "group") return { byId, most: 0, shade: (group) => (group < 0 ? 0 : 1 + (group % last)) };
  if (mode !== "crowding") return { byId, most: 0, shade: Number };
  // A power of two, so that the scale holds still.
  const most = 2 ** Math.ceil(Math.log2(Array.from(byId).reduce((a, b) => Math.max(a, b), 4)));
  return { byId, most, shade: (count) => (last * count) / most };
}

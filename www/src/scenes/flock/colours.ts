// How birds are coloured. A bird's shade is its place along a palette, and may fall between two colours.

import type { Session } from "../../core/session";
import { probe } from "./probes";

export const INK = "#17132e";
/** All are dark enough for the sky, and differ in lightness or along blue to orange, as colour-blind viewers need. */
const BLUE = "#0b4fb3";
const RED = "#c2330a";
const GREEN = "#00664f";
const PURPLE = "#86207e";
const OCHRE = "#8a5a00";

export const PALETTES: Record<string, string[]> = {
  plain: [INK],
  heading: [RED, INK, BLUE, GREEN, RED],
  group: [INK, BLUE, RED, GREEN, PURPLE, OCHRE, "#ffffff"],
  crowding: ["#d96a00", RED, PURPLE, INK],
  /** In the order of the core's roles. */
  role: [INK, RED, BLUE, GREEN, "#ffffff", BLUE],
};
export const ROLES = ["follower", "informed", "byChance", "emergent", "fleeing", "straggler"];

/** Separation, alignment and cohesion, then the rest of the core's pulls in its order. */
export const PULLS = [
  { name: "separation", colour: RED },
  { name: "alignment", colour: GREEN },
  { name: "cohesion", colour: BLUE },
  { name: "avoidance", colour: OCHRE },
  { name: "target", colour: PURPLE },
  { name: "roost", colour: OCHRE },
  { name: "pointer", colour: PURPLE },
  { name: "fleeing", colour: RED },
  { name: "formula", colour: "#b0126b" },
  { name: "noise", colour: "#5d5870" },
];
export const HUNTER = "#5c0f1e";

export interface Shades {
  /** Empty where the colour needs no numbers, or they would cost too much. */
  byId: Float32Array;
  /** What a number is multiplied by, or wrapped to, to give a shade. */
  shade(value: number): number;
  /** The most neighbours that any bird has, when colouring by crowding. */
  most: number;
}

export function shades(session: Session): Shades {
  const mode = String(session.get("colour"));
  const byId = ["plain", "heading"].includes(mode)
    ? new Float32Array()
    : probe(session, mode, Number(session.get("emergent") === "on"));
  const last = PALETTES[mode].length - 1;
  if (mode === "group") return { byId, most: 0, shade: (group) => (group < 0 ? 0 : 1 + (group % last)) };
  if (mode !== "crowding") return { byId, most: 0, shade: Number };
  // A power of two, so that the scale holds still.
  const most = 2 ** Math.ceil(Math.log2(byId.reduce((a, b) => Math.max(a, b), 4)));
  return { byId, most, shade: (count) => (last * count) / most };
}

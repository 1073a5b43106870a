// The colours of a program's animals and arrows.

import { Color } from "three";
import type { Species, Steer } from "../../../../pkg/flurry";
import { forceColour, INK, RULES } from "../colours";

/** In the order of the core's `COLOURS`. */
const NAMED: Record<string, string> = {
  red: "#d42a20",
  orange: "#f47b16",
  yellow: "#ffd23c",
  green: "#0f8f5f",
  blue: "#1757c8",
  purple: "#7b2fa8",
  pink: "#f58bc0",
  brown: "#7a4a24",
  white: "#fffdf6",
  grey: "#77808f",
  black: INK,
};

/** For `me.colour` from 0 to 1. It runs from dark to light, so that it also reads without colour. */
export const SCALE = ["#16308f", "#7b2fa8", "#d6336c", "#f47b16", "#ffe04a"];

/** The scale, and then the named colours. */
export const PALETTE = [...SCALE, ...Object.values(NAMED)];

/** The place in `PALETTE` of a `me.colour` from 0 up, where the names start at 2. Between two places is a blend. */
export function shadeOf(colour: number): number {
  const shade = colour < 2 ? Math.min(colour, 1) * (SCALE.length - 1) : Math.floor(colour) - 2 + SCALE.length;
  return Math.min(shade, PALETTE.length - 1);
}

/** Its channels are as a style sheet has them. */
export function channels(colour: string): Color {
  return new Color(colour).convertLinearToSRGB();
}

const NATURAL: Record<string, string> = {
  bird: INK,
  starling: INK,
  fish: NAMED.orange,
  shark: "#3f556e",
  sheep: NAMED.white,
  dog: "#241d22",
  falcon: "#8c2f14",
  arrow: NAMED.blue,
};
const SPARE = ["red", "green", "purple", "yellow", "blue", "pink", "brown", "grey"].map(
  (name) => NAMED[name],
);

/** Of each species. Those that look alike and name no colour each get another. */
export function speciesColours(all: Species[]): string[] {
  return all.map(({ look, colour }, index) => {
    const earlier = all.slice(0, index).filter((other) => other.look === look && !other.colour).length;
    return colour ? NAMED[colour] : earlier === 0 ? NATURAL[look] : SPARE[earlier - 1];
  });
}

const ARROWS = ["#86207e", "#8a5a00", "#b0126b", "#006a80", "#5d5870"];

/** Of each arrow. The three rules keep the colours that they have without a program. */
export function steerColours(steers: Steer[]): string[] {
  const rule = (label: string): string =>
    label.toLowerCase().replaceAll("é", "e").replace("alignement", "alignment");
  // By the line, so that an arrow keeps its colour while others come and go.
  return steers.map(({ label, line }) =>
    RULES.includes(rule(label)) ? forceColour(rule(label)) : ARROWS[line % ARROWS.length],
  );
}

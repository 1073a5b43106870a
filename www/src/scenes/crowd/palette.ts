import type { Frame } from "../../render/look";

const PAPER = {
  ground: "#e6e2d8",
  grid: "#d9d4c7",
  floor: "#fbfaf6",
  wall: "#2f3540",
  furniture: "#e4d6bd",
  edge: "#b3a283",
  exit: "#0a7d5c",
  ink: "#2f3540",
};
const BLUEPRINT = {
  ground: "#111a29",
  grid: "#1a263a",
  floor: "#1d2b42",
  wall: "#c3d1e6",
  furniture: "#2c3f5e",
  edge: "#566f96",
  exit: "#3ed0a0",
  ink: "#dbe5f5",
};

export type Palette = typeof PAPER;

export function palette(frame: Frame): Palette {
  return frame.theme === "dark" ? BLUEPRINT : PAPER;
}

/** One for each direction of travel, one for those who have no way, one for each team, and one for the fallen. */
export const CLOTHES = ["#2b7fd4", "#e8861a", "#8a8f99", "#009e73", "#b0509a", "#6a4fc9", "#d01f2e"];
/** The head of someone who knows of a barrier, and of someone who pushes. */
export const KNOWING = "#ffd400";
export const PUSHING = "#22252c";
export const BARRIER = "#d01f2e";
export const LINE = "#7a4fc9";
/** The heat map, at each whole number of people a square metre. It darkens as it reddens. */
export const HEAT = ["#ffffb2", "#fed976", "#fd9d43", "#f4502a", "#c40c25", "#6a0028"];
export const TARGET = "#d6336c";
export const START = "#2b7fd4";

/** The models' materials, in the order of the core's finishes: plaster, paving, wood, green, dark, water, roof. */
const DAY = ["#fbfaf7", "#e3ded2", "#e2bf8d", "#93b589", "#8d8a86", "#9cc3dc", "#cf8d70"];
const NIGHT = ["#8b9bb6", "#3f506c", "#a08b6c", "#52806d", "#26324a", "#3f78a8", "#96655c"];

export function finishes(frame: Frame): string[] {
  return frame.theme === "dark" ? NIGHT : DAY;
}

/** Okabe and Ito's colours, which differ for colour-blind viewers. */
export const REGIONS = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#f0e442"];
/** Too steep, no headroom, too near a wall, no support. */
export const FLAWS = ["#d55e00", "#7a4fc9", "#f0c419", "#0072b2"];
/** The open set, and the closed one. */
export const SEARCH = ["#f08a00", "#56b4e9"];
export const GRAPH = "#1668b8";
export const FIELD = "#0a9d5c";

/** A colour as the four bytes of a pixel. */
export function pixel(hex: string, opacity = 255): number {
  return ((opacity << 24) | Number.parseInt(hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16)) >>> 0;
}

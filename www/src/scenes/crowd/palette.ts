import { Finish, Flaw, NodeState } from "../../../pkg/flurry";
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
  smoke: "#4a4540",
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
  smoke: "#a39c94",
};

export type Palette = typeof PAPER;

export function palette(frame: Frame): Palette {
  return frame.theme === "dark" ? BLUEPRINT : PAPER;
}

/** One for each direction of travel, one for those who have no way, one for each team, and one each for the fallen, children and wheelchair users. */
export const CLOTHES = [
  "#2b7fd4",
  "#e8861a",
  "#8a8f99",
  "#009e73",
  "#b0509a",
  "#6a4fc9",
  "#d01f2e",
  "#dba400",
  "#c2378f",
];
/** The head of someone who knows of a barrier, and of someone who pushes. */
export const KNOWING = "#ffd400";
export const PUSHING = "#22252c";
export const BARRIER = "#d01f2e";
export const ERRAND = "#0b7285";
/** A flame, from its edge to its heart. */
export const FIRE = ["#e8371b", "#ff9416", "#ffe66b"];
export const LINE = "#7a4fc9";
/** The heat map, at each whole number of people a square metre. It darkens as it reddens. */
export const HEAT = ["#ffffb2", "#fed976", "#fd9d43", "#f4502a", "#c40c25", "#6a0028"];
export const TARGET = "#d6336c";
export const START = "#2b7fd4";

/** The models' materials, by day and by night. */
const FINISHES: Record<Finish, [string, string]> = {
  [Finish.Plaster]: ["#fbfaf7", "#8b9bb6"],
  [Finish.Paving]: ["#e3ded2", "#3f506c"],
  [Finish.Wood]: ["#e2bf8d", "#a08b6c"],
  [Finish.Green]: ["#93b589", "#52806d"],
  [Finish.Dark]: ["#8d8a86", "#26324a"],
  [Finish.Water]: ["#9cc3dc", "#3f78a8"],
  [Finish.Roof]: ["#cf8d70", "#96655c"],
};

/** Indexed by `Finish`. */
export function finishes(frame: Frame): string[] {
  return Object.values(FINISHES).map(([day, night]) => (frame.theme === "dark" ? night : day));
}

/** Okabe and Ito's colours, which differ for colour-blind viewers. */
export const REGIONS = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#f0e442"];
/** Each with the key of its words. */
export const FLAWS: Record<Flaw, { name: string; colour: string }> = {
  [Flaw.TooSteep]: { name: "tooSteep", colour: "#d55e00" },
  [Flaw.NoHeadroom]: { name: "noHeadroom", colour: "#7a4fc9" },
  [Flaw.NoRoom]: { name: "noRoom", colour: "#f0c419" },
  [Flaw.NoSupport]: { name: "noSupport", colour: "#0072b2" },
};
export const SEARCH = { [NodeState.Open]: "#f08a00", [NodeState.Closed]: "#56b4e9" };
export const GRAPH = "#1668b8";
export const FIELD = "#0a9d5c";

/** A colour as the four bytes of a pixel. */
export function pixel(hex: string, opacity = 255): number {
  return ((opacity << 24) | Number.parseInt(hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16)) >>> 0;
}

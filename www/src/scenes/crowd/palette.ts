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

/** One for each direction of travel, and one for those who have no way. All differ for colour-blind viewers. */
export const CLOTHES = ["#2b7fd4", "#e8861a", "#8a8f99"];
export const TARGET = "#d6336c";

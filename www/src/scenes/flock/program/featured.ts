import type { Featured } from "../../../render/look";

/** The empty start comes first. A program's own sliders and measures show without being named. */
export const PROGRAM_PRESETS: Record<string, Featured> = {
  "program-start": ["count", "select point target draw zone", "polarity"],
  "fish-and-sharks": ["", "select draw", "polarity"],
  sheepdog: ["", "target zone draw select", ""],
  illness: ["", "select draw", "count_ill count_healthy count_immune"],
  "predators-and-prey": ["", "select draw", "count_fish count_sharks"],
  evolution: ["", "select draw", ""],
  "be-the-falcon": ["", "point", ""],
  "pen-the-sheep": ["", "point", ""],
};

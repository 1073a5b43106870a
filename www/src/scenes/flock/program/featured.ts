import type { Session } from "../../../core/session";
import type { Featured } from "../../../render/look";
import { isGame } from "./read";

const GAME: Featured = ["", "point", ""];
const OWN: Featured = ["count trails", "select point target draw zone", "polarity"];

/** The empty start comes first. A program's own sliders and measures show without being named. */
export const PROGRAM_PRESETS: Record<string, Featured> = {
  "program-start": OWN,
  starlings: ["my_copying my_falcons count", "scare select", "polarity"],
  "fish-and-sharks": ["", "select draw", "polarity"],
  sheepdog: ["", "target zone draw select", ""],
  illness: ["", "select draw", "count_ill count_healthy count_immune"],
  "predators-and-prey": ["", "select draw", "count_fish count_sharks"],
  evolution: ["", "select draw", ""],
  "be-the-falcon": GAME,
  "pen-the-sheep": GAME,
};

/** Those for the graphics card. They are too large to be the editor's examples. */
const GPU_PRESETS: Record<string, Featured> = {
  "great-murmuration": ["count engine", "point select", "polarity"],
  million: ["count engine", "point select draw", "polarity"],
};

export function featuredProgram(session: Session): Featured {
  const { preset } = session.description.value;
  return isGame(session) ? GAME : (PROGRAM_PRESETS[preset] ?? GPU_PRESETS[preset] ?? OWN);
}

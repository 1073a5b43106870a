import type { Session } from "../../core/session";
import type { Featured } from "../../render/look";
import { featuredProgram } from "./program/featured";
import { programOf } from "./program/read";
import { playsTracks } from "./tracks/held";

const RULES = "separation alignment cohesion";
const LOOK = "select attract scare";
const LEAD = "select target move";
const TROOP: Featured = [`speeds guidance ${RULES}`, "select draw erase", "stragglers"];
const TRACKS: Featured = ["frame_rate track_scale colour trails", "", "polarity milling"];

const PRESETS: Record<string, Featured> = {
  murmuration: [`${RULES} count`, "scare attract select", "polarity"],
  classic: [`${RULES} count vision_angle noise`, `${LOOK} draw`, "polarity"],
  "one-mind": [`${RULES} vision_angle`, LOOK, "polarity"],
  dusk: [`${RULES} count`, LOOK, "polarity"],
  obstacles: ["avoidance look_ahead speed count", "draw move erase select", "polarity"],
  hunt: ["predators predator_speed strategy flee_radius", "steer select scare", "catches"],
  leaders: ["informed target_weight count", LEAD, "accuracy"],
  vicsek: ["eta count speed", LOOK, "polarity"],
  couzin: ["orientation_width attraction_width turn_rate count", LOOK, "milling polarity"],
  "ideal-distances": ["companions learning foresight count", LOOK, "polarity"],
  "side-eyes": ["eye_angle eye_offset eyes", LOOK, "groups"],
  "seven-nearest": ["nearest_count neighbourhood camera", LOOK, "polarity"],
  "no-inertia": [`inertia ${RULES}`, LOOK, "polarity"],
  gnats: ["alignment cohesion noise", LOOK, "polarity"],
  "chance-leaders": ["lead_chance leader_weight lead_time", LOOK, "polarity"],
  "emergent-leaders": ["vision_angle vision_radius count", LOOK, "emergent_leaders"],
  pigeons: ["leader_weight informed noise", LEAD, "polarity"],
  drones: ["coverage_goal count informed", LEAD, "coverage"],
  search: ["alignment cohesion vision_radius count", LEAD, "escaped"],
  music: ["scale cohesion speed", LOOK, "groups"],
  "troop-block": TROOP,
  "troop-wood": TROOP,
  "troop-moving": TROOP,
  "troop-swarm": TROOP,
  prey: ["behaviour predator_speed count", "select steer", "catches"],
  "learn-company": ["senses reward behaviour", "select", "polarity"],
  "learn-to-survive": ["senses reward behaviour predators", "select steer", "polarity"],
  multitude: [`count ${RULES}`, LOOK, "polarity"],
};

export function featured(session: Session): Featured | undefined {
  const { preset } = session.description.value;
  if (playsTracks(session)) return TRACKS;
  return programOf(session) === undefined ? PRESETS[preset] : featuredProgram(session);
}

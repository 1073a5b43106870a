import type { Session } from "../../core/session";
import type { Featured } from "../../render/look";

const FALL = "fall_speed terminal_speed";

const PRESETS: Record<string, [controls: string, measures: string]> = {
  "winter-night": ["count wind_x gust_strength view", "fall_speed"],
  "still-air": ["mass count view plot", FALL],
  "one-flake": ["mass quadratic_drag view plot", FALL],
  breeze: ["wind_x orientation count view", "drift_speed"],
  gusts: ["gust_strength gust_frequency wind_x view plot", "drift_speed"],
  blizzard: ["wind_x gust_strength count view", "drift_speed"],
  vortices: ["gust_strength eddies view plot", "spread_x"],
  "endless-loop": ["loop_time looping view", "visible"],
  "diamond-dust": ["mass gust_strength count view", "fall_speed"],
};

/** The snow has few tools, and shows them all. */
export function featured(session: Session): Featured | undefined {
  const own = PRESETS[session.description.value.preset];
  return own && [own[0], "", own[1]];
}

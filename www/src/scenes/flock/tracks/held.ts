// The tracks that the run has at hand, and the model that they are set beside.

import type { TracksReport } from "../../../../pkg/flurry";
import { runPairs } from "../../../core/runPairs";
import type { Session } from "../../../core/session";
import { probe } from "../probes";

export function playsTracks(session: Session): boolean {
  return session.get("model") === "tracks";
}

/** What a run has to forget when it shows the other of the two. */
const last = { preset: "", model: "", file: "", units: "" };

/** Whether they are playing or not. */
export function heldTracks(session: Session): TracksReport | undefined {
  const { preset } = session.description.value;
  const tracks = probe(session, "tracks");
  const units = `&track_scale=${session.get("track_scale")}&frame_rate=${session.get("frame_rate")}`;
  if (!playsTracks(session)) Object.assign(last, { preset, model: session.get("model") });
  else if (tracks) Object.assign(last, { file: tracks.id, units });
  return tracks;
}

/** The present settings as two runs: the tracks, and the model with as many animals. */
export function twinLinks(session: Session, tracks: TracksReport): Record<"tracks" | "model", string> {
  const { preset, controls } = session.description.peek();
  const model =
    last.preset === preset ? last.model : controls.find(({ param }) => param.name === "model")?.base;
  const pairs = runPairs(session.core, false);
  return {
    tracks: `${pairs}&model=tracks${last.file === tracks.id ? last.units : ""}`,
    model: `${pairs}&model=${model}&count=${Math.round(tracks.atOnce)}`,
  };
}

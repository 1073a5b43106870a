// What explains the snow: the key to a view, the followed flake's forces, and the loop's phase.

import type { VNode } from "preact";
import type { Player } from "../../core/player";
import type { Session } from "../../core/session";
import { fill, formatNumber, words } from "../../core/strings";
import { FlakeCard } from "./FlakeCard";
import { followedFlake, setting } from "./read";
import "./snow.css";

/** The phases overlap until no more than this share of the old sequence shows. */
const STRAGGLERS = 0.01;

function keyToView(session: Session): string | undefined {
  const { text } = words.snow;
  switch (session.get("view")) {
    case "flake":
      return text.flakeKey;
    case "wind": {
      const { seconds = 0, width = 0 } = session.core.snowSlice() ?? {};
      return fill(text.windKey, { size: formatNumber(width), seconds: formatNumber(seconds) });
    }
    case "box": {
      const [x, y, z] = session.description.peek().stage.size.map(formatNumber);
      return fill(session.get("looping") === "on" ? text.loopKey : text.boxKey, { x, y, z });
    }
  }
}

function lapCaption(session: Session): VNode {
  const { text } = words.snow;
  const { seconds: time = 0, new: fresh = 0, old = 0 } = session.core.snowLap() ?? {};
  const percent = (share: number): number => Math.round((100 * share) / (fresh + old || 1));
  const length = setting(session, "loop_time");
  return (
    <p class="card snow-lap">
      {old > STRAGGLERS ? text.overlap : text.hold}
      <progress max={length} value={time} aria-label={words.snow.params.looping.label} />
      {fill(text.lap, { time: Math.floor(time), length, new: percent(fresh), old: percent(old) })}
    </p>
  );
}

export function Key({ player: { session, readings } }: { player: Player }): VNode | null {
  // Each new reading of the metrics brings this up to date too.
  readings.history.value;
  const key = keyToView(session);
  return key ? <p class="legend">{key}</p> : null;
}

export function Cards({ player: { session, readings } }: { player: Player }): VNode {
  // The numbers change with each reading of the metrics, which is slow enough to read.
  readings.history.value;
  const flake = session.get("view") === "flake" && followedFlake(session);
  return (
    <>
      {flake && <FlakeCard session={session} flake={flake} />}
      {session.get("looping") === "on" && lapCaption(session)}
    </>
  );
}

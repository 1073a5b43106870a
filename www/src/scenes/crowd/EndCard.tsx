// The end of a run: the evacuation time, beside that of the last run that ended.

import type { VNode } from "preact";
import type { Player } from "../../core/player";
import type { Session } from "../../core/session";
import { decimal, fill, page, words } from "../../core/strings";

const { text } = words.crowd;

/** The runs that have ended since the link was opened, newest first. */
let ended: { opened: number; run: number; time: number }[] = [];

/** In seconds. The clock may have gone on, so this is the time of the last arrival. */
function evacuationTimes(session: Session): number[] {
  const [opened, run] = [session.opened.value, session.runs.value];
  const [time] = session.core.measure(["last_arrival"], 0);
  const others = ended.filter((past) => past.opened === opened && (past.run !== run || past.time !== time));
  // For a moment after a restart the card is still there, and nobody has arrived.
  if (session.core.finished) ended = [{ opened, run, time }, ...others].slice(0, 2);
  return ended.map((past) => past.time);
}

const exact = (figure: number): string => decimal(figure.toFixed(2));

export function EndCard({ player }: { player: Player }): VNode {
  const [time, before] = evacuationTimes(player.session);
  const flows = player.session.core.crowdLines().map(({ meanFlow }) => (meanFlow ? exact(meanFlow) : "–"));
  return (
    <p class="card ending" role="status">
      <span>
        {text.finished}{" "}
        {time !== undefined && <strong>{fill(text.evacuationTime, { time: exact(time) })}</strong>}{" "}
        {before !== undefined && fill(text.previousTime, { time: exact(before) })}{" "}
        {flows.length > 0 && fill(text.meanFlows, { flows: flows.join(" · ") })}
      </span>
      <button type="button" class="button primary" onClick={() => player.toggle()}>
        {page("restart")}
      </button>
    </p>
  );
}

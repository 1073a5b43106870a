// The alarm, and how many know of a fire.

import type { VNode } from "preact";
import type { Session } from "../../core/session";
import { fill, words } from "../../core/strings";
import { events } from "./eventMarks";
import { Swatch } from "./Legend";
import { KNOWING } from "./palette";

const { text } = words.crowd;

export function eventCard(session: Session): VNode | null {
  const report = events(session);
  if (!report) return null;
  const counts = report.fires.map(({ knownTo }) => knownTo);
  const { timeStep, controls } = session.description.value;
  const latest = controls.find(({ param }) => param.name === "alarm")?.param.max ?? 0;
  // At 0 it would never sound.
  const sound = (): void => {
    session.set("alarm", Math.min(Math.max(Math.floor(session.core.steps * timeStep), timeStep), latest));
  };
  return (
    <section class="card note" aria-label={text.events}>
      {report.isAlarm ? (
        <p class="alarm" role="status">
          {text.alarmSounds}
        </p>
      ) : (
        <button type="button" class="button" disabled={session.access.isLocked("alarm")} onClick={sound}>
          {text.soundAlarm}
        </button>
      )}
      {counts.length > 0 && (
        <Swatch colour={KNOWING} label={fill(text.knowOfFire, { counts: counts.join(", ") })} />
      )}
    </section>
  );
}

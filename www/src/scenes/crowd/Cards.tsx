// The cards that follow the run: the selected person, and who knows what.

import type { VNode } from "preact";
import type { Player } from "../../core/player";
import type { Session } from "../../core/session";
import { decimal, fill, page, words } from "../../core/strings";
import { ICONS, IconButton } from "../../ui/Icon";
import { eventCard } from "./EventCard";
import { errandText } from "./eventMarks";
import { Swatch } from "./Legend";
import { barriers, MOST_NUMBERED } from "./liveMarks";
import { CLOTHES, KNOWING, PUSHING, TARGET } from "./palette";
import { RECTANGLE, VIEW } from "./perception";
import { STATES, teamColour } from "./style";

const { text } = words.crowd;

function teamName(team: number): string {
  return team > 0 ? fill(text.team, { name: text.teamNames[team - 1] }) : text.loner;
}

function person(session: Session): VNode | null {
  const selected = Number(session.get("selected"));
  if (selected === 0) return null;
  const walker = session.core.crowdPedestrian(selected - 1);
  const fixed = (number: number): string => decimal(number.toFixed(2));
  return (
    <section class="card note person">
      <header>
        <h2>{fill(text.person, { number: selected })}</h2>
        <strong>{walker && text[STATES[walker.state]]}</strong>
        <IconButton icon={ICONS.close} label={page("close")} onClick={() => session.set("selected", 0)} />
      </header>
      {walker ? (
        <>
          <p>
            {[
              teamName(walker.team),
              walker.isChild && text.child,
              walker.hasWheelchair && text.inWheelchair,
              walker.runs && text.runs,
              walker.pushes && text.pushes,
              errandText(session, selected - 1),
            ]
              .filter(Boolean)
              .join(", ")}
          </p>
          <p>
            {fill(text.speeds, {
              speed: fixed(walker.speed),
              desired: fixed(walker.desiredSpeed),
              free: fixed(walker.freeSpeed),
            })}
          </p>
          <p>{fill(text.walked, { metres: Math.round(walker.walked), trip: walker.trip })}</p>
          <Swatch colour={TARGET} label={text.keyRoute} />
          <Swatch colour={VIEW} label={text.keyView} />
          <Swatch colour={RECTANGLE} label={text.keyRectangle} />
          <Swatch
            colour={KNOWING}
            label={fill(text.remembers, { count: barriers(session).filter(({ isKnown }) => isKnown).length })}
          />
        </>
      ) : (
        <p>{text.nobodySuch}</p>
      )}
    </section>
  );
}

function knowledge(session: Session): VNode | null {
  const numbered = barriers(session)
    .map((barrier, index) => ({ ...barrier, number: index + 1 }))
    .filter(({ stands }) => stands);
  if (numbered.length === 0) return null;
  const members = Number(session.get("members"));
  const teams = Array.from(
    { length: members > 0 ? Number(session.get("teams")) : 0 },
    (_, index) => index + 1,
  );
  const listed = (items: (string | number)[]): string =>
    items.slice(0, MOST_NUMBERED).join(", ") + (items.length > MOST_NUMBERED ? "…" : "") || text.noneYet;
  const counts = numbered
    .filter(({ loners }) => loners > 0)
    .map(({ loners, number }) => fill(text.lonersOf, { count: loners, number }));
  return (
    <section class="card note" aria-label={text.knowledge}>
      {members < 1 && (
        <Swatch colour={CLOTHES[0]} label={fill(text.lonersKnow, { counts: listed(counts) })} />
      )}
      {teams.map((team) => {
        const known = numbered.filter((barrier) => barrier.teams.includes(team)).map(({ number }) => number);
        return (
          <Swatch
            key={team}
            colour={teamColour(team)}
            label={fill(text.teamKnows, { team: teamName(team), barriers: listed(known) })}
          />
        );
      })}
      <Swatch colour={KNOWING} label={text.knowsKey} />
    </section>
  );
}

export function Cards({ player }: { player: Player }): VNode {
  const { session } = player;
  // Reading these makes the cards follow each step, and each change.
  player.steps.value;
  session.runs.value;
  return (
    <>
      {person(session)}
      {eventCard(session)}
      {knowledge(session)}
      {Number(session.get("pushers")) > 0 && (
        <p class="card note">
          <Swatch colour={PUSHING} label={text.pushKey} />
        </p>
      )}
    </>
  );
}

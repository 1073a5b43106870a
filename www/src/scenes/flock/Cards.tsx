// What explains the picture in words and numbers.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Player } from "../../core/player";
import type { Session } from "../../core/session";
import { decimal, fill, words } from "../../core/strings";
import { lazy } from "../../ui/Lazy";
import { PALETTES, ROLES, RULES, shades } from "./colours";
import { MindCard } from "./MindCard";
import { playMusic } from "./music";
import { probe } from "./probes";
import { AnimalCard, SpeciesKey } from "./program/Cards";
import { Game } from "./program/Game";
import { TallyCard } from "./TallyCard";
import { heldTracks, playsTracks } from "./tracks/held";
import "./flock.css";

const TracksCard = lazy(() => import("./tracks/TracksCard"));
const Invitation = lazy(() => import("./tracks/OpenTracks"));

const { text } = words.flock;

const TROOP_ROLES: Record<string, string> = { follower: "troopUnit", informed: "troopLeader" };

export function Legend({ player }: { player: Player }): VNode | null {
  const { session } = player;
  if (session.get("model") === "program") return <SpeciesKey player={player} />;
  // The colours follow the run.
  player.readings.history.value;
  const mode = String(session.get("colour"));
  const { byId, most } = shades(session);
  const tooLarge = [
    !["plain", "heading"].includes(mode) && byId.length === 0 && text.noColours,
    session.get("graph") === "on" && !probe(session, "graph") && text.noGraph,
    session.get("hulls") === "on" && !probe(session, "hulls") && text.noHulls,
  ].filter(Boolean);
  const swatch = (background: string): VNode => <i style={{ background }} />;
  const entries: Record<string, () => VNode[]> = {
    role: () =>
      ROLES.flatMap((role, index) =>
        byId.includes(index) ? (
          <span key={role}>
            {swatch(PALETTES.role[index])}
            {text[(session.get("model") === "troop" && TROOP_ROLES[role]) || role]}
          </span>
        ) : (
          []
        ),
      ),
    heading: () =>
      (session.description.value.stage.size[2] > 0 ? text.headingsInSpace : text.headings)
        .split(",")
        .map((way, index) => (
          <span key={way}>
            {swatch(PALETTES.heading[index])}
            {way}
          </span>
        )),
    crowding: () => [
      <span key="scale" class="scale">
        0{swatch(`linear-gradient(to right, ${PALETTES.crowding.join()})`)}
        {fill(text.neighbours, { count: most })}
      </span>,
    ],
  };
  if (!entries[mode] && tooLarge.length === 0) return null;
  return (
    <p class="legend">
      {entries[mode]?.()}
      {tooLarge.join(" ")}
    </p>
  );
}

function Hierarchy({ session }: { session: Session }): VNode {
  const ranked = probe(session, "hierarchy");
  const widest = Math.max(0.05, ...ranked.map(({ lead }) => Math.abs(lead)));
  return (
    <section class="card">
      <h2>{text.hierarchy}</h2>
      <ol class="bars">
        {ranked.map(({ id, lead }) => (
          <li key={id}>
            <span>{fill(text.bird, { number: id + 1 })}</span>
            <meter min={-widest} max={widest} value={lead} />
            <span>{decimal(lead.toFixed(2)).replace("-", "−")} s</span>
          </li>
        ))}
      </ol>
      <p class="help">{ranked.length > 0 ? text.hierarchyHelp : text.hierarchyWaiting}</p>
    </section>
  );
}

function Mission({ session }: { session: Session }): VNode | null {
  const survey = probe(session, "survey");
  if (!survey) return null;
  const { migration, coverage, weights } = survey;
  return (
    <section class="card">
      <h2>
        {fill(migration > 0 ? text.migrating : text.exploring, { percent: Math.floor(coverage * 100) })}
      </h2>
      <ul class="bars">
        {weights.map((weight, rule) => (
          <li key={RULES[rule]}>
            <span>{text[RULES[rule]]}</span>
            <meter max={10} value={weight} />
            <span>{decimal(weight.toFixed(2))}</span>
          </li>
        ))}
      </ul>
      <p class="help">{text.missionHelp}</p>
    </section>
  );
}

function Sound({ player }: { player: Player }): VNode {
  const [stop, setStop] = useState<() => void>();
  useEffect(() => stop, [stop]);
  const toggle = (): void => {
    const next = stop ? undefined : playMusic(player);
    setStop(() => next);
  };
  return (
    <button type="button" class="button primary" onClick={toggle}>
      {stop ? text.soundOff : text.soundOn}
    </button>
  );
}

export function Cards({ player }: { player: Player }): VNode {
  const { session } = player;
  // Everything here follows the run, so it must be drawn again after each step.
  player.steps.value;
  const tracks = heldTracks(session);
  return (
    <>
      {tracks && <TracksCard player={player} tracks={tracks} />}
      {session.get("music") === "on" && <Sound player={player} />}
      {!playsTracks(session) && (session.get("model") === "program" ? AnimalCard : MindCard)({ session })}
      {session.get("hierarchy") === "on" && Hierarchy({ session })}
      {session.get("mission") === "survey" && Mission({ session })}
      {["troop", "prey"].includes(String(session.get("model"))) && TallyCard({ session })}
    </>
  );
}

export function Overlay({ player }: { player: Player }): VNode {
  const { session } = player;
  return playsTracks(session) && !heldTracks(session) ? (
    <Invitation session={session} />
  ) : (
    <Game player={player} />
  );
}

// What goes with the crowd's picture: the bake and the end over it, the storeys and a legend below, and cards beside.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TerrainInfo } from "../../../pkg/flurry";
import { word } from "../../core/messages";
import type { Player } from "../../core/player";
import type { Session } from "../../core/session";
import { fill, page, words } from "../../core/strings";
import { ICONS, IconButton } from "../../ui/Icon";
import { Cards } from "./Cards";
import { draft } from "./drawing";
import { EditWalls } from "./EditWalls";
import { EndCard } from "./EndCard";
import { BodyLegend, Legend } from "./Legend";
import { SearchCard } from "./SearchCard";
import "./overlay.css";

const { text } = words.crowd;

function Baking({ session: { baker } }: { session: Session }): VNode {
  const share = baker.share.value;
  return (
    <p class="card ending slow" role="status">
      <span>{share === undefined ? text.cancelled : text.baking}</span>
      {share !== undefined && <progress value={share} aria-label={text.baking} />}
      <button
        type="button"
        class="button"
        onClick={() => (share === undefined ? baker.start() : baker.cancel())}
      >
        {share === undefined ? text.bakeAgain : page("cancel")}
      </button>
    </p>
  );
}

function Storeys({ session, count }: { session: Session; count: number }): VNode {
  const chosen = Number(session.get("storey"));
  return (
    <fieldset class="storeys" aria-label={words.crowd.params.storey.label}>
      <span aria-hidden="true">{words.crowd.params.storey.label}</span>
      {Array.from({ length: count + 1 }, (_, index) => index).map((storey) => (
        <button
          type="button"
          class="icon"
          key={storey}
          title={storey > 0 ? fill(text.storey, { storey }) : text.allStoreysHelp}
          aria-pressed={storey === (chosen > count ? 0 : chosen)}
          onClick={() => session.set("storey", storey)}
        >
          {storey || text.allStoreys}
        </button>
      ))}
    </fieldset>
  );
}

/** Who cannot reach the goal, which exits nobody can, and what to do about it. */
function Advice({ player: { session, steps } }: { player: Player }): VNode | null {
  // Both are read so that this follows each step, and each move of a target.
  steps.value;
  session.description.value;
  const advice = session.core.crowdAdvice();
  // Once closed, it stays away until the run restarts or there is other advice.
  const [closed, close] = useState("");
  const key = [session.runs.value, ...advice.map(({ code }) => code)].join();
  if (advice.length === 0 || closed === key) return null;
  return (
    <div class="caption advice">
      <p role="status">{advice.map(word).join(" ")}</p>
      <IconButton icon={ICONS.close} label={page("close")} onClick={() => close(key)} />
      <EditWalls session={session} />
    </div>
  );
}

const isReady = (terrain?: TerrainInfo): terrain is TerrainInfo =>
  !!terrain && !terrain.waitsFor && !terrain.problem;

export function Key({ player: { session } }: { player: Player }): VNode | null {
  const { terrain } = session.description.value;
  if (!isReady(terrain)) return null;
  // A scene of one storey has a choice to offer only if there is something above to cut away.
  const hasStoreys = terrain.cuts.length > 0 && terrain.heights[1] > terrain.cuts[0][1];
  return (
    <>
      <Legend session={session} />
      <BodyLegend session={session} />
      {hasStoreys && <Storeys session={session} count={terrain.cuts.length} />}
    </>
  );
}

export function CrowdCards({ player }: { player: Player }): VNode | null {
  const { session } = player;
  if (!isReady(session.description.value.terrain)) return null;
  return session.get("show") === "search" ? <SearchCard player={player} /> : <Cards player={player} />;
}

export function Overlay({ player }: { player: Player }): VNode | null {
  const { session } = player;
  useEffect(() => draft.subscribe(() => player.wake()), [player]);
  const { terrain } = session.description.value;
  if (!terrain) return null;
  if (terrain.waitsFor) return <Baking session={session} />;
  if (terrain.problem) {
    return (
      <p class="card notice problem" role="alert">
        {word(terrain.problem)}
      </p>
    );
  }
  const isSearch = session.get("show") === "search";
  return (
    <>
      {!isSearch && <Advice player={player} />}
      {player.finished.value && !isSearch && <EndCard player={player} />}
    </>
  );
}

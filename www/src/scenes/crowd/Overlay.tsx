// What floats over the crowd's picture: the bake, the storeys, a legend, the search, and the end.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Player } from "../../core/player";
import type { Session } from "../../core/session";
import { fill, page, words } from "../../core/strings";
import { isSmall } from "../../ui/small";
import { Cards } from "./Cards";
import { draft } from "./drawing";
import { Legend } from "./Legend";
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
    <fieldset class="card storeys" aria-label={words.crowd.params.storey.label}>
      {Array.from({ length: count + 1 }, (_, index) => (count + 1 - index) % (count + 1)).map((storey) => (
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

function NoWay({ player }: { player: Player }): VNode | null {
  // Both are read so that this follows each step, and each move of a target.
  player.steps.value;
  player.session.description.value;
  const [count] = player.session.core.measure(["no_way"], 0);
  if (!count) return null;
  return (
    <p class="card note" role="status">
      {fill(text.noWay, { count })}
    </p>
  );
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
        {terrain.problem}
      </p>
    );
  }
  const isSearch = session.get("show") === "search";
  // A scene of one storey has a choice to offer only if there is something above to cut away.
  const hasStoreys = terrain.cuts.length > 0 && terrain.heights[1] > terrain.cuts[0][1];
  return (
    <>
      {hasStoreys && <Storeys session={session} count={terrain.cuts.length} />}
      <div class="notes">
        {isSearch ? <SearchCard player={player} /> : <NoWay player={player} />}
        <Legend session={session} />
        {!isSearch && !isSmall.value && <Cards player={player} />}
      </div>
      {player.finished.value && !isSearch && (
        <p class="card ending" role="status">
          {text.finished}
          <button type="button" class="button primary" onClick={() => player.toggle()}>
            {page("restart")}
          </button>
        </p>
      )}
    </>
  );
}

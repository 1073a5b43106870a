// Says what the tracks are, and puts the curve of what is not on show beside the plot's own.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { TracksReport } from "../../../../pkg/flurry";
import type { Player } from "../../../core/player";
import { fill, formatNumber } from "../../../core/strings";
import { playsTracks, twinLinks } from "./held";
import { SETTLING, type Survey, useSurveys } from "./survey";
import { text } from "./words";

/** For the legend, with the mean once that is known. */
function legend(name: string, survey: Survey | undefined, metric: string): string {
  const values = survey?.samples.map(({ values }) => values[metric]).filter(Number.isFinite) ?? [];
  if (!survey?.isDone || values.length === 0) return name;
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return fill(text.mean, { name, mean: formatNumber(mean) });
}

export default function TracksCard({ player, tracks }: { player: Player; tracks: TracksReport }): VNode {
  const { session, readings } = player;
  const isPlaying = playsTracks(session);
  const [own, other] = isPlaying ? (["tracks", "model"] as const) : (["model", "tracks"] as const);
  const metric = readings.plotted.value ?? "";
  const surveys = useSurveys(session, tracks, { names: [...readings.followed.value].sort() });
  const [ownName, name] = [own, other].map((side) => legend(text[side], surveys[side], metric));
  const samples = surveys[other]?.samples;
  useEffect(() => {
    readings.beside.value = { ownName, name, samples: samples ?? [] };
  }, [ownName, name, samples]);
  useEffect(
    () => () => {
      readings.beside.value = undefined;
    },
    [],
  );
  const numbers = {
    animals: formatNumber(tracks.animals),
    seen: formatNumber(Math.round(tracks.atOnce)),
    seconds: formatNumber(tracks.steps * session.description.value.timeStep),
    settling: SETTLING,
  };
  return (
    <section class="card tracks">
      <h2 dir="auto">{tracks.name}</h2>
      {session.access.offersPresets && (
        <button
          type="button"
          class="button"
          onClick={() => session.openScene(twinLinks(session, tracks)[other])}
        >
          {isPlaying ? text.showModel : text.showTracks}
        </button>
      )}
      {isPlaying && <p class="help">{fill(text.about, numbers)}</p>}
    </section>
  );
}

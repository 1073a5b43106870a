// The correlation function and the map of neighbours, of the run on show and of what is set beside it.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Statistic } from "../../../../pkg/flurry";
import { downloadCsv } from "../../../core/csv";
import { formOf } from "../../../core/form";
import type { Player } from "../../../core/player";
import { LIVE_OPERATIONS } from "../../../core/readings";
import { page } from "../../../core/strings";
import { Plot } from "../../../ui/chart/Plot";
import { ICONS, IconButton } from "../../../ui/Icon";
import { heldTracks, playsTracks } from "./held";
import { NeighbourMap } from "./NeighbourMap";
import { settingsOf, useSurveys } from "./survey";
import { text } from "./words";

const SAVE = "M12 4v11M7 11l5 5 5-5M5 20h14";
/** Measuring waits this many times as long as it took. */
const REST = 10;

function rowsOf(csv = ""): number[][] {
  const lines = csv.split("\n").slice(1, -1);
  return lines.map((line) => line.split(",").map(Number));
}

/** The model's table, pooled over the readings since the chart was opened, anything was changed, or `turn` was. */
function usePooled({ session, readings }: Player, chart: string, turn: number): string | undefined {
  const [csv, setCsv] = useState<string>();
  useEffect(() => {
    if (playsTracks(session)) return;
    const { core } = session;
    let [statistic, step, restUntil] = [new Statistic(chart), -1, 0];
    const stop = readings.history.subscribe(() => {
      const began = performance.now();
      if (session.core !== core || core.steps === step || (core.steps > step && began < restUntil)) return;
      // What was pooled before a rewind lies in the future.
      if (core.steps < step) {
        statistic.free();
        statistic = new Statistic(chart);
      }
      step = core.steps;
      statistic.add(core, LIVE_OPERATIONS);
      setCsv(statistic.csv());
      restUntil = performance.now() + REST * (performance.now() - began);
    });
    return () => {
      stop();
      if (session.core === core) statistic.free();
    };
  }, [chart, turn, session.runs.value, settingsOf(session)]);
  return csv;
}

function Chart({ player, chart }: { player: Player; chart: string }): VNode {
  const { session } = player;
  const [turn, setTurn] = useState(0);
  const [tracks, isPlaying] = [heldTracks(session), playsTracks(session)];
  const [surveys, pooled] = [useSurveys(session, tracks, { chart }), usePooled(player, chart, turn)];
  const tables = { tracks: surveys.tracks?.csv, model: isPlaying ? surveys.model?.csv : pooled };
  const [own, other] = isPlaying ? (["tracks", "model"] as const) : (["model", "tracks"] as const);
  const sides = (tracks ? [own, other] : [own]).map((side) => ({
    name: tracks && text[side],
    rows: rowsOf(tables[side]),
  }));
  const isBlank = tables[own] !== undefined && sides[0].rows.length === 0;
  const isWhole = sides[0].rows.length > 0 && (!isPlaying || surveys.tracks?.isDone);
  const isCurve = chart === "correlation";
  const heading = (
    <p class="help chart-head">
      <span>{isBlank ? page("tooCostly") : isCurve ? text.correlation : text.map}</span>
      {!isPlaying && (
        <IconButton icon={ICONS.restart} label={text.afresh} onClick={() => setTurn(turn + 1)} />
      )}
      {!formOf(session) && (
        <IconButton
          icon={SAVE}
          label={text.saveChart}
          disabled={!isWhole}
          onClick={() => downloadCsv(`${chart}.csv`, tables[own] ?? "")}
        />
      )}
    </p>
  );
  if (!isCurve)
    return (
      <figure class="plotted">
        {heading}
        <div class="maps">
          {sides.map(({ name, rows }) => (
            <NeighbourMap key={name} name={name} cells={rows} />
          ))}
        </div>
      </figure>
    );
  // Tracks have units of their own, so two curves are compared by the span.
  const column = tracks ? 1 : 0;
  return (
    <Plot
      xLabel={tracks ? text.shareOfSpan : text.distance}
      yLabel={text.correlation}
      yRange={[-1, 1]}
      heading={heading}
      series={sides.map(({ name, rows }, index) => ({
        name,
        style: index === 0 ? "line" : "dashed",
        x: [0, ...rows.map((row) => row[column])],
        y: [1, ...rows.map((row) => row[2])],
      }))}
    />
  );
}

export default function Charts({ player }: { player: Player }): VNode {
  const chart = String(player.session.get("chart"));
  return <Chart key={chart} player={player} chart={chart} />;
}

// How the values that a program gives to `histogram` are spread now.

import type { VNode } from "preact";
import type { Player } from "../../../core/player";
import type { Session } from "../../../core/session";
import { metricWords } from "../../../core/strings";
import type { SceneModule } from "../../../render/look";
import { Plot } from "../../../ui/chart/Plot";
import { probe } from "../probes";
import { text } from "./words";

function Histograms({ player: { session, readings } }: { player: Player }): VNode {
  // The bars follow the run.
  readings.history.value;
  return (
    <div class="histograms">
      {probe(session, "histograms").map(({ name, least, most, counts }) => (
        <Plot
          key={name}
          xLabel={metricWords("flock", name).label}
          yLabel={text.animals}
          xRange={[least, most]}
          series={[
            {
              style: "bars",
              x: counts.map((_, bin) => least + ((most - least) * (bin + 0.5)) / counts.length),
              y: counts,
            },
          ]}
        />
      ))}
    </div>
  );
}

export function histogramChart(session: Session): ReturnType<NonNullable<SceneModule["chart"]>> {
  return probe(session, "histograms").length > 0 ? { name: text.histogram, View: Histograms } : undefined;
}

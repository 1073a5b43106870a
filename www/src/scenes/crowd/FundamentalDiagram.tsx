// The fundamental diagram: speed against density at the counting line, over the measurements of real people.

import type { VNode } from "preact";
import type { DiagramPoint } from "../../../pkg/flurry";
import type { Player } from "../../core/player";
import { words } from "../../core/strings";
import { Plot, type Series } from "../../ui/chart/Plot";

const { text } = words.crowd;

export function FundamentalDiagram({ player: { session, readings } }: { player: Player }): VNode {
  // Each new reading of the metrics brings this up to date too.
  readings.history.value;
  const { run = [], measured = [] } = session.core.crowdDiagram() ?? {};
  const points = (all: DiagramPoint[]): Pick<Series, "x" | "y"> => ({
    x: all.map(({ density }) => density),
    y: all.map(({ speed }) => speed),
  });
  return (
    <Plot
      xLabel={text.diagramX}
      yLabel={text.diagramY}
      xRange={[0, 5]}
      yRange={[0, 2]}
      heading={session.core.crowdLines().length > 0 ? undefined : <p class="help">{text.diagramNeedsLine}</p>}
      series={[
        { name: text.diagramOurs, style: "dots", ...points(run) },
        { name: text.diagramTheirs, style: "rings", ...points(measured) },
      ]}
    />
  );
}

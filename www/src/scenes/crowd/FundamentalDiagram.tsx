// Speed against density at the counting line, over the measurements of real people.

import type { VNode } from "preact";
import type { Player } from "../../core/player";
import { words } from "../../core/strings";
import { Plot, type Series } from "../../ui/chart/Plot";
import { probe } from "./space";

const { text } = words.crowd;

export function FundamentalDiagram({ player: { session, readings } }: { player: Player }): VNode {
  // Each new reading of the metrics brings this up to date too.
  readings.history.value;
  const points = (name: string): Pick<Series, "x" | "y"> => {
    const pairs = probe(session, name, 2);
    return { x: pairs.map(([density]) => density), y: pairs.map(([, speed]) => speed) };
  };
  const hasLine = probe(session, "line", 6).length > 0;
  return (
    <Plot
      xLabel={text.diagramX}
      yLabel={text.diagramY}
      xRange={[0, 5]}
      yRange={[0, 2]}
      heading={hasLine ? undefined : <p class="help">{text.diagramNeedsLine}</p>}
      series={[
        { name: text.diagramOurs, style: "dots", ...points("diagram") },
        { name: text.diagramTheirs, style: "rings", ...points("measured") },
      ]}
    />
  );
}

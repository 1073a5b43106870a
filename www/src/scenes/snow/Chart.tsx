// The three plots that set the snow beside its theory.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { ChartRow, Playground } from "../../../pkg/flurry";
import type { Player } from "../../core/player";
import { LIVE_OPERATIONS } from "../../core/readings";
import { words } from "../../core/strings";
import type { SceneModule } from "../../render/look";
import { Plot, type Series } from "../../ui/chart/Plot";

const SPECTRUM_SETTINGS = ["storm", "gust_strength", "spectrum", "gust_frequency", "gust_damping"] as const;
const SQUARE_CENTIMETRES = 1e4;

/** Gives each bin a flat top, and keeps the predicted curve smooth. */
function asBars(rows: ChartRow[]): ChartRow[] {
  return rows.flatMap(({ x, measured, predicted }, bin) =>
    [-1, 0, 1].map((side) => ({
      x: x + side * (rows[1].x - rows[0].x) * 0.499,
      measured,
      predicted: (predicted + (rows[bin + side]?.predicted ?? predicted)) / 2,
    })),
  );
}

const ROWS: Record<string, (core: Playground) => ChartRow[]> = {
  velocities: (core) => asBars(core.snowSpeeds()),
  fall: (core) => core.snowFall(),
  spectrum: (core) => core.snowSpectrum(LIVE_OPERATIONS),
};

function Chart({ player: { session, readings } }: { player: Player }): VNode {
  const name = String(session.get("plot"));
  const { text } = words.snow;
  const description = session.description.value;
  // The histogram follows the run. The others change only with the settings, and the spectrum is costly.
  const causes = {
    velocities: [description, name === "velocities" && readings.history.value],
    spectrum: [description.seed, SPECTRUM_SETTINGS.map((setting) => session.get(setting)).join()],
  }[name] ?? [description, undefined];
  const series = useMemo((): Series[] => {
    // For a moment after the plot is switched off, this is still there.
    const rows = ROWS[name]?.(session.core) ?? [];
    const unit = name === "spectrum" ? SQUARE_CENTIMETRES : 1;
    const x = rows.map(({ x }) => x);
    return [
      { name: text[`${name}Solid`], style: "line", x, y: rows.map(({ measured }) => measured * unit) },
      { name: text[`${name}Dashed`], style: "dashed", x, y: rows.map(({ predicted }) => predicted * unit) },
    ];
  }, [name, text[`${name}Solid`], ...causes]);

  if (series[0].x.length === 0) return <p class="help">{text.noGusts}</p>;
  return (
    <Plot
      xLabel={text[`${name}X`]}
      yLabel={text[`${name}Y`]}
      series={series}
      logarithmic={name === "spectrum"}
    />
  );
}

export const chart: SceneModule["chart"] = (session) => {
  const name = String(session.get("plot"));
  return name === "none" ? undefined : { name: words.snow.params.plot.options?.[name] ?? name, View: Chart };
};

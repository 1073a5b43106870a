// The three plots that set the snow beside its theory.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Vector3 } from "three";
import type { Player } from "../../core/player";
import { words } from "../../core/strings";
import type { SceneModule } from "../../render/look";
import { Plot, type Series } from "../../ui/chart/Plot";
import { vectors } from "./read";

const SPECTRUM_SETTINGS = ["storm", "gust_strength", "spectrum", "gust_frequency", "gust_damping"];
const SQUARE_CENTIMETRES = 1e4;

/** Gives each bin a flat top, and keeps the predicted curve smooth. */
function asBars(rows: Vector3[]): Vector3[] {
  const half = (rows[1].x - rows[0].x) * 0.499;
  return rows.flatMap((row, bin) =>
    [-1, 0, 1].map((side) =>
      row.clone().set(row.x + side * half, row.y, (row.z + (rows[bin + side] ?? row).z) / 2),
    ),
  );
}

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
    const found = vectors(session, name);
    const rows = name === "velocities" ? asBars(found) : found;
    const unit = name === "spectrum" ? SQUARE_CENTIMETRES : 1;
    const x = rows.map(({ x }) => x);
    return [
      { name: text[`${name}Solid`], style: "line", x, y: rows.map(({ y }) => y * unit) },
      { name: text[`${name}Dashed`], style: "dashed", x, y: rows.map(({ z }) => z * unit) },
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

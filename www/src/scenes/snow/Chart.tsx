// The three plots that set the snow beside its theory.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Vector3 } from "three";
import type { Player } from "../../core/player";
import { words } from "../../core/strings";
import { Plot } from "../../ui/Plot";
import { isSmall } from "../../ui/small";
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

function Chart({ player: { session, readings }, name }: { player: Player; name: string }): VNode {
  const { text } = words.snow;
  const description = session.description.value;
  // The histogram follows the run. The others change only with the settings, and the spectrum is costly.
  const causes = {
    velocities: [description, name === "velocities" && readings.history.value],
    spectrum: [description.seed, SPECTRUM_SETTINGS.map((setting) => session.get(setting)).join()],
  }[name] ?? [description, undefined];
  const data = useMemo((): [number[], number[], number[]] => {
    const found = vectors(session, name);
    const rows = name === "velocities" ? asBars(found) : found;
    const unit = name === "spectrum" ? SQUARE_CENTIMETRES : 1;
    return [rows.map(({ x }) => x), rows.map(({ y }) => y * unit), rows.map(({ z }) => z * unit)];
  }, [name, ...causes]);

  if (data[0].length === 0) return <p class="card snow-chart help">{text.noGusts}</p>;
  return (
    <figure class="card snow-chart">
      <figcaption class="help">
        <span>{text[`${name}Solid`]}</span>
        <span>{text[`${name}Dashed`]}</span>
      </figcaption>
      <Plot
        key={name}
        xLabel={text[`${name}X`]}
        yLabel={text[`${name}Y`]}
        data={data}
        logarithmic={name === "spectrum"}
        height={190}
      />
    </figure>
  );
}

function chosenChart(player: Player): VNode | null {
  const name = String(player.session.get("plot"));
  return name === "none" ? null : <Chart player={player} name={name} />;
}

export function PanelChart({ player }: { player: Player }): VNode | null {
  return isSmall.value ? chosenChart(player) : null;
}

export function FloatingChart({ player }: { player: Player }): VNode | null {
  return isSmall.value ? null : chosenChart(player);
}

// Exports of the picture and the metrics, and the user's own presets.

import type { VNode } from "preact";
import { download } from "../../core/files";
import type { Player } from "../../core/player";
import { fill } from "../../core/strings";
import { filming, type Stage, showDialog } from "../state";
import { clipType, film, LONGEST_CLIP } from "./film";
import { OwnPresets } from "./OwnPresets";
import { text } from "./words";

/** The plot's samples. It holds only numbers and the core's own names, so nothing needs quoting. */
function metricsCsv({ session, readings }: Player): string {
  readings.sample();
  const { metrics, timeStep } = session.description.peek();
  const samples = readings.history.peek();
  const names = metrics
    .map(({ name }) => name)
    .filter((name) => samples.some(({ values }) => name in values));
  const rows = samples.map(({ time, values }) => [
    Math.round(time / timeStep),
    Number(time.toFixed(6)),
    ...names.map((name) => (Number.isFinite(values[name]) ? values[name] : "")),
  ]);
  return [["step", "time", ...names], ...rows].map((row) => `${row.join()}\r\n`).join("");
}

export default function Save(stage: Stage): VNode {
  const { player, picture } = stage;
  const { scene, preset, seed } = player.session.description.value;
  const name = `flurry-${scene}-${preset}-${seed}`;
  const savePicture = (): void => picture.still().toBlob((blob) => blob && download(`${name}.png`, blob));
  const startClip = (): void => {
    showDialog();
    film(stage, name);
  };
  const choice = (label: string, help: string, onClick: () => void, disabled = false): VNode => (
    <button type="button" class="button" disabled={disabled} onClick={onClick}>
      {label}
      <span class="help">{help}</span>
    </button>
  );
  return (
    <div class="sheet">
      <div class="exports">
        {choice(text.png, text.pngHelp, savePicture)}
        {choice(
          text.clip,
          clipType() ? fill(text.clipHelp, { seconds: LONGEST_CLIP }) : text.noClips,
          startClip,
          !clipType() || filming.value !== undefined,
        )}
        {choice(text.csv, text.csvHelp, () => download(`${name}.csv`, metricsCsv(player)))}
      </div>
      <OwnPresets session={player.session} />
    </div>
  );
}

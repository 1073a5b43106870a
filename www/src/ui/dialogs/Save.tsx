// Exports of the picture and the metrics, and the user's own presets.

import type { VNode } from "preact";
import { downloadCsv } from "../../core/csv";
import { download } from "../../core/files";
import type { Player } from "../../core/player";
import { fill, metricWords } from "../../core/strings";
import { Filling } from "../Measures";
import { filming, type Stage, showDialog } from "../state";
import { clipType, film, LONGEST_CLIP } from "./film";
import { OwnPresets } from "./OwnPresets";
import { text } from "./words";

/** The metrics that were sampled all along. It holds only numbers and their names, so nothing needs quoting. */
function metricsCsv({ session, readings }: Player): string {
  readings.sample();
  const { metrics } = session.description.peek();
  const samples = readings.history.peek();
  const names = metrics
    .map(({ name }) => name)
    .filter(
      (name) => readings.followed.peek().includes(name) || samples.every(({ values }) => name in values),
    );
  const rows = samples.map(({ step, time, values }) => [
    step,
    Number(time.toFixed(6)),
    ...names.map((name) => (Number.isFinite(values[name]) ? values[name] : "")),
  ]);
  return [["step", "time", ...names], ...rows].map((row) => `${row.join()}\r\n`).join("");
}

/** A metric that is ticked is followed, and so measured from the start. */
function Columns({ player: { session, readings } }: { player: Player }): VNode {
  const followed = readings.followed.value;
  return (
    <details>
      <summary>{text.csvColumns}</summary>
      <div class="ticks">
        {readings.offered.value.map(({ name, live }) => (
          <label class="option" key={name}>
            <input
              type="checkbox"
              checked={live || followed.includes(name)}
              disabled={live || `${followed}` === name || readings.asked.value?.includes(name)}
              onChange={(event) =>
                event.currentTarget.checked ? readings.follow(name) : readings.drop(name)
              }
            />
            {metricWords(session.description.value.scene, name).label}
          </label>
        ))}
      </div>
    </details>
  );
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
        {choice(
          text.csv,
          text.csvHelp,
          () => downloadCsv(`${name}.csv`, metricsCsv(player)),
          player.readings.filled.value !== undefined,
        )}
      </div>
      <Columns player={player} />
      <Filling readings={player.readings} />
      <OwnPresets session={player.session} />
    </div>
  );
}

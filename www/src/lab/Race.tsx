// Two or three runs side by side, from one seed.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Form } from "../../pkg/flurry";
import { word } from "../core/messages";
import type { Session } from "../core/session";
import { fill, formatNumber, page } from "../core/strings";
import { Curves } from "./charts/Curves";
import { Tick } from "./inputs";
import { MetricChoice } from "./SweepResults";
import { Track } from "./track";
import { metricName, metricWords, text } from "./words";

const HURRY = 5;
/** So many metrics fit under a picture. */
const READOUTS = 3;

interface Props {
  session: Session;
  form: Form;
  links: string[];
  names: string[];
  /** Also plots a metric over time. */
  plots?: boolean;
}

function History({ track, form, names }: { track: Track; form: Form; names: string[] }): VNode {
  const [picked, choose] = useState(0);
  const [metric, readings] = [Math.min(picked, form.measured.length - 1), track.readings.value];
  const curves = names.map((name, lane) => ({
    name,
    points: readings.map(({ time, values }) => ({ at: time, mean: values[lane][metric] })),
  }));
  const x = { name: page("time"), low: 0, high: Math.max(readings[readings.length - 1].time, 5) };
  return (
    <>
      <MetricChoice form={form} chosen={metric} choose={choose} />
      <Curves
        title={text.overTime}
        x={x}
        yName={metricName(form, form.measured[metric])}
        curves={curves}
        shape={0.2}
      />
    </>
  );
}

function Readouts({ track, lane, form }: { track: Track; lane: number; form: Form }): VNode {
  const { values } = track.readings.value[track.readings.value.length - 1];
  return (
    <dl>
      {form.measured.slice(0, READOUTS).map((name, metric) => (
        <div class="reading" key={name} title={metricWords(form, name).help}>
          <dt>{metricName(form, name)}</dt>
          <dd>{formatNumber(values[lane][metric])}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Race({ session, form, links, names, plots }: Props): VNode {
  // Each press of Restart or Next seed makes the track afresh.
  const [heat, setHeat] = useState({ onward: 0n, plays: false });
  const [hurries, hurry] = useState(false);
  const [isClose, closeUp] = useState(true);
  const seeded = links.map((link) =>
    link.replace(
      /&seed=(\d+)/,
      (_, seed: string) => `&seed=${BigInt.asUintN(64, BigInt(seed) + heat.onward)}`,
    ),
  );
  const track = useMemo(
    () => new Track(session, seeded, form.measured),
    [heat, `${links}`, `${form.measured}`, session.core],
  );
  const isTroop = track.lanes.every((lane) => lane.session.get("model") === "troop");
  useLayoutEffect(() => {
    if (isTroop) for (const lane of track.lanes) lane.session.set("camera", isClose ? "ride" : "fixed");
  }, [track, isClose]);
  track.hurry = hurries ? HURRY : 1;
  useLayoutEffect(() => () => track.release(), [track]);
  useLayoutEffect(() => {
    if (heat.plays) track.play();
  }, [heat]);

  const restart = (step: bigint): void => setHeat({ onward: heat.onward + step, plays: true });
  const toggle = (): void => {
    if (track.finished.value) restart(0n);
    else if (track.playing.value) track.pause();
    else track.play();
  };
  const { seed } = track.lanes[0].session.description.peek();
  const shape = links.length > 2 ? "square" : "";
  return (
    <section class="race" aria-label={text.race}>
      <div class="bar">
        <button type="button" class="button primary" onClick={toggle}>
          {track.playing.value ? text.pause : text.startRace}
        </button>
        <p class="progress">{fill(text.sameSeed, { seed })}</p>
        {isTroop && <Tick label={text.closeUp} isOn={isClose} change={closeUp} />}
        <Tick label={fill(text.hurry, { factor: HURRY })} isOn={hurries} change={hurry} />
        <button type="button" class="button" onClick={() => restart(0n)}>
          {text.restart}
        </button>
        <button type="button" class="button" onClick={() => restart(1n)}>
          {text.nextSeed}
        </button>
      </div>
      <div class="lanes">
        {track.lanes.map(({ picture, session: own }, lane) => (
          <figure key={lane}>
            <figcaption>{names[lane]}</figcaption>
            <div
              class={`lane ${shape}`}
              role="img"
              aria-label={names[lane]}
              ref={(holder) => {
                if (holder && holder.firstChild !== picture.element) holder.replaceChildren(picture.element);
              }}
            />
            {own.baker.share.value !== undefined && (
              <progress value={own.baker.share.value} aria-label={text.progress} />
            )}
            {own.notices.value.map((notice) => (
              <p class="trouble" key={word(notice)}>
                {word(notice)}
              </p>
            ))}
            <Readouts track={track} lane={lane} form={form} />
          </figure>
        ))}
      </div>
      {plots && <History track={track} form={form} names={names} />}
    </section>
  );
}

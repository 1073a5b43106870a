// The metrics that are followed, and the plot of one of them, or else the scene's own chart.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Metric } from "../../pkg/flurry";
import { formOf } from "../core/form";
import type { Player } from "../core/player";
import { MOST_SAMPLES, type Readings, type Sample } from "../core/readings";
import { formatNumber, metricWords, page, paramWords, unitName } from "../core/strings";
import { sceneModules } from "../scenes";
import { Plot, type Series } from "./chart/Plot";
import { ICONS, Icon, IconButton } from "./Icon";

function withUnit(value: number | undefined, { unit }: Metric): string {
  const number = formatNumber(value ?? Number.NaN);
  return unit && Number.isFinite(value) ? `${number} ${unitName(unit)}` : number;
}

/** The progress of a metric that is being measured for the run so far. */
export function Filling({ readings }: { readings: Readings }): VNode | null {
  const share = readings.filled.value;
  if (share === undefined) return null;
  return (
    <p class="help filling">
      <progress value={share} aria-label={page("filling")} />
      {page("filling")}
      <IconButton icon={ICONS.close} label={page("cancel")} onClick={() => readings.stopFilling()} />
    </p>
  );
}

function Curve({ player: { session, readings }, metric }: { player: Player; metric: Metric }): VNode {
  const { name, unit, bounds } = metric;
  const { label, help } = metricWords(session.description.value.scene, name);
  const [history, previous, beside] = [
    readings.history.value,
    readings.previous.value,
    readings.beside.value,
  ];
  const line = (samples: Sample[]): Pick<Series, "x" | "y"> => ({
    x: samples.map(({ time }) => time),
    y: samples.map(({ values }) => values[name]),
  });
  const series: Series[] = [{ name: beside?.ownName, style: "line", ...line(history) }];
  const result = previous?.samples.at(-1)?.values[name];
  if (beside) series.unshift({ name: beside.name, style: "dashed", ...line(beside.samples) });
  else if (previous && Number.isFinite(result)) {
    const time = formatNumber(previous.time);
    const name = page(previous.finished ? "lastRunEnded" : "lastRun", {
      value: withUnit(result, metric),
      time,
    });
    series.unshift({ name, style: "dashed", ...line(previous.samples) });
  }
  // A program measures in its steps, so it has nothing to tell before the first.
  const isToCome = name.startsWith("my_") && history.at(-1)?.step === 0;
  const isBlank = Number.isNaN(history.at(-1)?.values[name]) && !isToCome;
  const heading = (
    <p class="help">
      <span class={isBlank ? "" : "meaning"}>{isBlank ? page("tooCostly") : help}</span>
      {readings.thinned.value && ` ${page("plotThinned", { count: formatNumber(MOST_SAMPLES) })}`}
    </p>
  );
  return (
    <Plot
      xLabel={page("time")}
      yLabel={label + (unit && ` (${unitName(unit)})`)}
      yRange={bounds}
      series={series}
      heading={readings.filled.value === undefined ? heading : <Filling readings={readings} />}
    />
  );
}

/** Adds a metric or a chart, or drops one. */
function Chooser({
  player: { session, readings },
  follow,
}: {
  player: Player;
  follow(name: string): void;
}): VNode {
  const { scene, controls } = session.description.value;
  const followed = readings.followed.value;
  // A scene's charts are the options of this parameter, after the first.
  const chart = controls.find(({ param }) => param.name === "chart");
  const charts = chart?.param.options ?? [];
  const options = (isFollowed: boolean): VNode[] =>
    [
      ...(isFollowed && followed.length < 2 ? [] : readings.offered.value).map(({ name }) => name),
      ...charts.slice(1),
    ]
      .filter((name) => [...followed, chart?.value].includes(name) === isFollowed)
      .map((name) => (
        <option key={name} value={name}>
          {charts.includes(name)
            ? paramWords(scene, "chart").options?.[name]
            : metricWords(scene, name).label}
        </option>
      ));
  const choose = (select: HTMLSelectElement): void => {
    const name = select.value;
    select.value = "";
    if (charts.includes(name)) session.setUnchecked("chart", name === chart?.value ? charts[0] : name);
    else if (followed.includes(name)) readings.drop(name);
    else follow(name);
  };
  return (
    <span class="chooser">
      <Icon path={ICONS.plus} />
      <select
        aria-label={page("moreMetrics")}
        title={page("moreMetrics")}
        value=""
        onChange={(event) => choose(event.currentTarget)}
      >
        <option value="" disabled>
          {page("moreMetrics")}
        </option>
        {options(false)}
        {options(true).length > 0 && <optgroup label={page("dropMetric")}>{options(true)}</optgroup>}
      </select>
    </span>
  );
}

export function Measures({ player }: { player: Player }): VNode | null {
  const { session, readings } = player;
  const { scene, metrics } = session.description.value;
  const [ui, isLinked] = [formOf(session), session.framing("plot") !== undefined];
  const chart = sceneModules[scene].chart?.(session);
  const [leftChart, leaveChart] = useState(isLinked);
  useEffect(() => leaveChart(isLinked), [session.opened.value]);
  const [lastChart, setLastChart] = useState(chart?.name);
  if (chart?.name !== lastChart) {
    setLastChart(chart?.name);
    leaveChart(false);
  }

  const names = ui === "figure" && !isLinked ? [] : readings.followed.value;
  const followed = metrics.filter(({ name }) => names.includes(name));
  const showsChart = chart && (!leftChart || followed.length === 0);
  const plotted = showsChart ? undefined : followed.find(({ name }) => name === readings.plotted.value);
  if (!showsChart && !plotted) return null;
  const follow = (name: string): void => {
    leaveChart(true);
    readings.follow(name);
  };
  const latest = readings.history.value.at(-1)?.values ?? {};
  return (
    <section class={showsChart ? "measures tall" : "measures"} aria-label={page("measure")}>
      <div class="readouts">
        {chart && followed.length > 0 && (
          <button type="button" aria-pressed={!leftChart} onClick={() => leaveChart(false)}>
            <span>{chart.name}</span>
          </button>
        )}
        {followed.map((metric) => (
          <button
            type="button"
            key={metric.name}
            aria-pressed={metric === plotted}
            title={metricWords(scene, metric.name).help}
            onClick={() => follow(metric.name)}
          >
            <span>{metricWords(scene, metric.name).label}</span>
            <strong>{withUnit(latest[metric.name], metric)}</strong>
          </button>
        ))}
      </div>
      {!ui && !readings.asked.value && <Chooser player={player} follow={follow} />}
      {plotted ? <Curve player={player} metric={plotted} /> : chart && <chart.View player={player} />}
    </section>
  );
}

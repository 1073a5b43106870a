// The live metrics, and the plot of the one that is chosen.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Metric } from "../../pkg/flurry";
import { fromCore } from "../core/messages";
import type { Player } from "../core/player";
import { MOST_SAMPLES } from "../core/readings";
import { formatNumber, page, words } from "../core/strings";
import { sceneModules } from "../scenes";
import { Plot } from "./Plot";

/** With `only`, just those metrics show, and all of them are followed. */
export function Measures({
  player: { session, readings },
  only,
}: {
  player: Player;
  only?: string[];
}): VNode {
  const { scene, metrics: all, unusedMetrics } = session.description.value;
  const metrics =
    only?.flatMap((name) =>
      all.filter((metric) => metric.name === name).map((own) => ({ ...own, live: true })),
    ) ?? all.filter(({ name }) => !unusedMetrics.includes(name));
  const [picked, choose] = useState<string>();
  const name = picked ?? only?.[0] ?? sceneModules[scene].plotted?.(session);
  const chosen = metrics.find((metric) => metric.name === name) ?? metrics[0];
  useEffect(() => {
    readings.extra.value = [chosen.name, ...(only ?? [])];
  }, [readings, chosen.name]);

  const history = readings.history.value;
  const latest = (metric: Metric): number => history.at(-1)?.values[metric.name] ?? Number.NaN;
  const text = words[scene].metrics;
  const others = metrics.filter((metric) => !metric.live);
  const values = history.map(({ values }) =>
    Number.isFinite(values[chosen.name]) ? values[chosen.name] : null,
  );
  return (
    <section class="measures" aria-label={page("measure")}>
      <div class="readouts">
        {metrics
          .filter((metric) => metric.live || metric === chosen)
          .map((metric) => (
            <button
              type="button"
              key={metric.name}
              aria-pressed={metric === chosen}
              title={text[metric.name].help}
              onClick={() => choose(metric.name)}
            >
              <span>{text[metric.name].label}</span>
              <strong>{formatNumber(latest(metric))}</strong>
            </button>
          ))}
        {others.length > 0 && (
          <select
            aria-label={page("moreMetrics")}
            value=""
            onChange={(event) => choose(event.currentTarget.value)}
          >
            <option value="" disabled>
              {page("more")}
            </option>
            {others.map(({ name }) => (
              <option key={name} value={name}>
                {text[name].label}
              </option>
            ))}
          </select>
        )}
      </div>
      <Plot
        reach={only && !chosen.unit ? 1 : 0}
        xLabel={page("time")}
        yLabel={text[chosen.name].label + (chosen.unit && ` (${fromCore(chosen.unit)})`)}
        data={[history.map(({ time }) => time), values]}
      />
      <p class="help">
        {text[chosen.name].help} {Number.isNaN(history.at(-1)?.values[chosen.name]) && page("tooCostly")}
        {readings.thinned.value && ` ${page("plotThinned", { count: formatNumber(MOST_SAMPLES) })}`}
      </p>
    </section>
  );
}

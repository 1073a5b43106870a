// The results of a sweep or a ramp. A point of the chart opens the run behind it.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { AxisForm, Form, SweepReport } from "../../pkg/flurry";
import type { Player } from "../core/player";
import { fill, formatNumber, words } from "../core/strings";
import type { Area } from "../ui/chart/Axes";
import type { Axis } from "../ui/chart/scale";
import type { Picker } from "./charts/Chart";
import { Curves } from "./charts/Curves";
import { HeatMap } from "./charts/HeatMap";
import { leaveFor, setting } from "./draft";
import type { Job } from "./job";
import { estimateText, metricName, metricWords, paramName, text, valueName } from "./words";

export function paramAxis(form: Form, { param, from, to, logarithmic }: AxisForm): Axis {
  const name = paramName(form, param);
  if (param.kind !== "choice")
    return { name, low: Math.min(+from, +to), high: Math.max(+from, +to), logarithmic };
  const ticks = param.options.map((option, index): [number, string] => [
    index,
    valueName(form, param, option),
  ]);
  return { name, low: -0.5, high: ticks.length - 0.5, ticks };
}

export function MetricChoice({
  form,
  chosen,
  choose,
}: {
  form: Form;
  chosen: number;
  choose(index: number): void;
}): VNode | null {
  if (form.measured.length < 2) return null;
  return (
    <div class="chips">
      {form.measured.map((name, index) => (
        <button type="button" key={name} aria-pressed={index === chosen} onClick={() => choose(index)}>
          {metricWords(form, name).label}
        </button>
      ))}
    </div>
  );
}

function within(value: number, count: number): number {
  return Math.min(Math.max(value, 0), count - 1);
}

export function SweepResults({
  player,
  job,
  report: { levels, points },
}: {
  player: Player;
  job: Job;
  report: SweepReport;
}): VNode {
  const { form } = job;
  const cursor = useSignal({ point: 0, repeat: 0 });
  const [isRamp, isGrid, seeds] = [form.method === "ramp", levels.length === 2, points[0].values.length];
  const rows = isGrid ? levels[1].length : 1;
  // Sizes at one density have a curve each.
  const isMap = isGrid && !form.axes[1].density;

  const place = ({ x, y, bottom }: Area, point: number, repeat: number): number[] => {
    const { at, values } = points[point];
    if (isMap) return [x(Math.floor(point / rows)), y(point % rows)];
    return [x(at[0]), Number.isFinite(values[repeat]) ? y(values[repeat]) : bottom];
  };
  const picker: Picker = {
    point(area, x, y) {
      let best = { point: 0, repeat: 0, distance: Number.POSITIVE_INFINITY };
      for (let point = 0; point < points.length; point++)
        for (let repeat = 0; repeat < (isMap ? 1 : seeds); repeat++) {
          const [across, down] = place(area, point, repeat);
          const distance = Math.hypot(4 * (across - x), down - y);
          if (distance < best.distance) best = { point, repeat, distance };
        }
      if (best.point !== cursor.peek().point || best.repeat !== cursor.peek().repeat) cursor.value = best;
    },
    move(across, up) {
      const { point, repeat } = cursor.peek();
      const column = within(Math.floor(point / rows) + across, points.length / rows);
      cursor.value = {
        point: column * rows + within((point % rows) + up, rows),
        repeat: isGrid ? 0 : within(repeat + up, seeds),
      };
    },
    choose() {
      const { point, repeat } = cursor.peek();
      leaveFor(player.session, job.experiment.linkOf(point, repeat) as string);
      if (!isRamp) return;
      // A ramp's state depends on the way there, so the replay hurries through all that came before.
      const due = (point + 1) * Number(setting(form, "steps"));
      void player.take(due, true).then(() => player.session.core.steps === due && player.play());
    },
  };

  const { point, repeat } = cursor.value;
  const metric = metricName(form, form.measured[job.metric.value]);
  const title = `${words[form.scene].presets[form.preset].label} · ${fill(text.meanOf, { seeds })}`;
  const level = (axis: number, value: number): string => {
    const { param } = form.axes[axis];
    return `${paramName(form, param)} = ${valueName(form, param, value)}`;
  };
  const names = isGrid
    ? levels[1].map((size) => level(1, size))
    : isRamp
      ? [text.out, text.back]
      : [text.band];
  const curveOf = (point: number): number => (isGrid ? point % rows : Math.floor(point / levels[0].length));
  const curves = names.map((name, curve) => ({
    name,
    dotted: true,
    points: points
      .filter((_, point) => curveOf(point) === curve)
      .map(({ at, values, estimate }) => ({ at: at[0], values, ...estimate })),
  }));
  const { at, estimate, values } = points[point];
  const where = form.axes.map((_, axis) => level(axis, at[axis]));
  const leg = isRamp ? [names[curveOf(point)]] : [];
  return (
    <section class="results" aria-label={text.results}>
      <MetricChoice form={form} chosen={job.metric.value} choose={(index) => job.show(index)} />
      {isMap ? (
        <HeatMap
          title={title}
          axes={form.axes.map(({ param }, axis) => ({
            name: paramName(form, param),
            levels: levels[axis].map((level) => valueName(form, param, Number(level.toPrecision(4)))),
          }))}
          valueName={metric}
          means={points.map(({ estimate }) => estimate.mean)}
          cursor={point}
          picker={picker}
        />
      ) : (
        <Curves
          title={title}
          x={paramAxis(form, form.axes[0])}
          yName={metric}
          bounds={
            player.session.description.value.metrics.find(
              ({ name }) => name === form.measured[job.metric.value],
            )?.bounds
          }
          curves={curves}
          shape={0.5}
          picker={picker}
          overlay={(area) => (
            <circle
              class="cursor"
              visibility="hidden"
              transform={`translate(${place(area, point, repeat)})`}
              r={0.55 * area.em}
              fill="none"
              stroke={area.ink}
              stroke-width="2"
            />
          )}
        />
      )}
      <p class="readout" aria-live={job.state.value === "running" ? "off" : "polite"}>
        {fill(text.readout, {
          where: [...where, ...leg].join(" · "),
          metric,
          estimate: estimateText(estimate),
          seed: `${BigInt(form.seed) + BigInt(repeat)}`,
          value: formatNumber(values[repeat]),
        })}
      </p>
      <p class="help">
        {metricWords(form, form.measured[job.metric.value]).help} {text.sweepHelp}
      </p>
    </section>
  );
}

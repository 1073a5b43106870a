// The curve that a class measures together in a step.

import type { VNode } from "preact";
import type { Pool } from "../../../pkg/flurry";
import { text } from "../../class/words";
import { metricLabel, paramLabel } from "../words";
import type { Props } from "./ChecksForm";
import { NumberField, Tick } from "./fields";
import { metricsOf } from "./scene";

export function PoolForm({ step, description, edit }: Props): VNode | null {
  const { pool, plotted } = step.checks;
  const { scene, controls } = description;
  const params = controls
    .map(({ param }) => param)
    .filter(({ name, kind }) => kind !== "choice" && (step.controls.includes(name) || name === pool?.param));
  const varied = params.find(({ name }) => name === pool?.param) ?? params[0];
  if (!varied) return null;
  const set = (values: Partial<Pool>): void =>
    edit((own) => Object.assign(own.checks.pool ?? {}, values), "pool");
  const over = (name: string): Pick<Pool, "param" | "low" | "high"> => {
    const { min, max } = params.find((own) => own.name === name) ?? varied;
    return { param: name, low: min, high: max };
  };
  const usual = {
    metric: plotted[0] ?? metricsOf(description)[0],
    ...over(varied.name),
    settle: 10,
    end: 20,
  };
  const choice = (
    label: string,
    value: string,
    all: string[],
    name: typeof paramLabel,
    onChange: (name: string) => void,
  ): VNode => (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {[...new Set([...all, value])].map((own) => (
        <option key={own} value={own}>
          {name(scene, own)}
        </option>
      ))}
    </select>
  );
  const number = (name: "low" | "high" | "settle" | "end", range: [number, number]): VNode => (
    <NumberField
      label={text.edit[name]}
      range={range}
      value={pool?.[name]}
      onInput={(value) => set({ [name]: value })}
    />
  );
  return (
    <section class="part">
      <Tick
        label={text.edit.pool}
        isOn={pool !== undefined}
        onChange={(isOn) => edit((own) => Object.assign(own.checks, { pool: isOn ? usual : undefined }))}
      />
      {pool && (
        <>
          <div class="row">
            {choice(text.edit.metric, pool.metric, metricsOf(description), metricLabel, (metric) =>
              set({ metric }),
            )}
            {choice(
              text.edit.param,
              pool.param,
              params.map(({ name }) => name),
              paramLabel,
              (name) => set(over(name)),
            )}
          </div>
          <div class="row">
            {number("low", [varied.min, varied.max])}
            {number("high", [varied.min, varied.max])}
          </div>
          <div class="row">
            {number("settle", [0, 3600])}
            {number("end", [0, 3600])}
          </div>
        </>
      )}
    </section>
  );
}

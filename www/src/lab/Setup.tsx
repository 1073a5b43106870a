// What an experiment varies, measures and aims at, and the rest of the lab's table.

import type { VNode } from "preact";
import type { Aim, AxisForm, Form, FormField, Value } from "../../pkg/flurry";
import type { Session } from "../core/session";
import { fill, words } from "../core/strings";
import { ICONS, IconButton } from "../ui/Icon";
import { edit } from "./draft";
import { Adder, Input, Tick } from "./inputs";
import { CORES, workers } from "./job";
import { LearnChoices } from "./LearnChoices";
import { fields, methods, metricWords, paramName, text, valueName } from "./words";

interface Props {
  session: Session;
  form: Form;
}

/** Writes a list of the link with one item replaced, added at the end, or taken out. */
function listEditor(session: Session, name: string, items: string[], separator = ";") {
  return (index: number, item?: string): void =>
    edit(session, { [name]: items.toSpliced(index, 1, ...(item ? [item] : [])).join(separator) });
}

function Remove({
  name,
  disabled,
  remove,
}: {
  name: string;
  disabled: boolean;
  remove(): void;
}): VNode | null {
  return disabled ? null : (
    <IconButton icon={ICONS.close} label={fill(text.remove, { name })} onClick={remove} />
  );
}

function axisText({
  param,
  from,
  to,
  count,
  logarithmic,
  density,
}: Omit<AxisForm, "count"> & { count: Value }): string {
  return `${[param.name, from, to, count].join(":")}${logarithmic ? ":log" : ""}${density ? ":density" : ""}`;
}

function Axes({ session, form }: Props): VNode {
  const { axes, method } = form;
  const put = listEditor(session, "lab_vary", axes.map(axisText));
  const others = (kept?: string): [string, string][] =>
    form.variable
      .filter(
        ({ name }) =>
          name === kept || !(session.access.isLocked(name) || axes.some(({ param }) => param.name === name)),
      )
      .map((param) => [param.name, paramName(form, param)]);
  const row = (axis: AxisForm, index: number): VNode => {
    const { param } = axis;
    const options = param.options.map((option): [string, string] => [option, valueName(form, param, option)]);
    const input = (key: "from" | "to" | "count", label: string): VNode => (
      <Input
        label={label}
        value={axis[key]}
        options={param.kind === "choice" ? options : undefined}
        change={(value) => put(index, axisText({ ...axis, [key]: value }))}
      />
    );
    const isSpaced = (method === "sweep" || method === "ramp") && param.kind !== "choice";
    return (
      <div class="row" key={index}>
        <Input
          label={text.parameter}
          value={param.name}
          options={others(param.name)}
          change={(name) => put(index, name)}
        />
        {input("from", method === "compare" ? text.first : text.from)}
        {input("to", method === "compare" ? text.second : text.to)}
        {isSpaced && input("count", text.levels)}
        {isSpaced && param.logarithmic && (
          <Tick
            label={text.ratios}
            isOn={axis.logarithmic}
            change={(logarithmic) => put(index, axisText({ ...axis, logarithmic }))}
          />
        )}
        {axis.density !== undefined && (
          <Tick
            label={text.density}
            help={text.densityHelp}
            isOn={axis.density}
            change={(density) => put(index, axisText({ ...axis, density }))}
          />
        )}
        <Remove name={paramName(form, param)} disabled={axes.length === 1} remove={() => put(index)} />
      </div>
    );
  };
  return (
    <fieldset>
      <legend>{text.vary}</legend>
      {axes.map(row)}
      {axes.length < form.mostAxes && (
        <Adder label={text.addParameter} options={others()} add={(name) => put(axes.length, name)} />
      )}
    </fieldset>
  );
}

function unmeasured(form: Form, taken: string[]): [string, string][] {
  return form.metrics
    .filter(({ name }) => !taken.includes(name))
    .map(({ name }) => [name, metricWords(form, name).label]);
}

function Aims({ session, form }: Props): VNode {
  const { aims } = form;
  const aimText = ({ metric, goal, weight }: Omit<Aim, "weight"> & { weight: Value }): string =>
    `${metric}:${goal}:${weight}`;
  const put = listEditor(session, "lab_aim", aims.map(aimText));
  const row = (aim: Aim, index: number): VNode => {
    const { label, help } = metricWords(form, aim.metric);
    const change = (key: "goal" | "weight") => (value: string) =>
      put(index, aimText({ ...aim, [key]: value }));
    const near = typeof aim.goal === "number" ? aim.goal : 0;
    const goals: [Value, string][] = [
      ["low", text.low],
      ["high", text.high],
      [near, text.near],
    ];
    return (
      <div class="row" key={aim.metric}>
        <Input label={label} help={help} value={aim.goal} options={goals} change={change("goal")} />
        {aim.goal === near && <Input label={text.value} value={near} change={change("goal")} />}
        <Input label={text.weight} value={aim.weight} change={change("weight")} />
        <Remove name={label} disabled={aims.length === 1} remove={() => put(index)} />
      </div>
    );
  };
  const taken = aims.map(({ metric }) => metric);
  return (
    <fieldset class="aims">
      <legend>{text.aims}</legend>
      {aims.map(row)}
      <Adder
        label={text.addMetric}
        options={unmeasured(form, taken)}
        add={(name) => put(aims.length, name)}
      />
      <p class="help">{text.aimsHelp}</p>
    </fieldset>
  );
}

function Measured({ session, form }: Props): VNode {
  const { measured } = form;
  const put = listEditor(session, "lab_measure", measured, ",");
  return (
    <fieldset>
      <legend>{text.measure}</legend>
      <div class="row">
        {measured.map((name, index) => (
          <span class="tag" key={name} title={metricWords(form, name).help}>
            {metricWords(form, name).label}
            <Remove
              name={metricWords(form, name).label}
              disabled={measured.length === 1}
              remove={() => put(index)}
            />
          </span>
        ))}
      </div>
      <Adder
        label={text.addMetric}
        options={unmeasured(form, measured)}
        add={(name) => put(measured.length, name)}
      />
    </fieldset>
  );
}

function Runs({ session, form }: Props): VNode {
  const input = ({ param, value }: FormField): VNode => {
    const { label, help, options } = fields[param.name];
    const change = (value: string): void => edit(session, { [`lab_${param.name}`]: value });
    if (param.kind === "choice" && !options)
      return (
        <Tick
          key={param.name}
          label={label}
          help={help}
          isOn={value === "on"}
          change={(isOn) => change(`${isOn}`)}
        />
      );
    const shown = options && Object.entries(options);
    return <Input key={param.name} label={label} help={help} value={value} options={shown} change={change} />;
  };
  const counts = Array.from({ length: CORES }, (_, index): [number, string] => [index + 1, `${index + 1}`]);
  return (
    <fieldset class="runs">
      <legend>{text.runs}</legend>
      <div class="row">{form.fields.filter(({ param }) => param.main).map(input)}</div>
      <details>
        <summary>{text.more}</summary>
        <div class="row">
          {form.fields.filter(({ param }) => !param.main).map(input)}
          <Input
            label={text.workers}
            value={workers.value}
            options={counts}
            change={(count) => {
              workers.value = Number(count);
            }}
          />
        </div>
        {form.fields.map(({ param: { name } }) => (
          <p class="help" key={name}>
            <b>{fields[name].label}.</b> {fields[name].help}
          </p>
        ))}
      </details>
    </fieldset>
  );
}

export function Setup(props: Props): VNode {
  const { method, scene, preset, seed, mostAxes } = props.form;
  return (
    <>
      <p>
        {methods[method].help} {fill(text.origin, { preset: words[scene].presets[preset].label, seed })}
      </p>
      <div class="setup">
        {method === "learn" && <LearnChoices {...props} />}
        {mostAxes > 0 && <Axes {...props} />}
        {method === "tune" ? <Aims {...props} /> : <Measured {...props} />}
        {method !== "compare" && <Runs {...props} />}
      </div>
    </>
  );
}

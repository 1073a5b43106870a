// One row of a scene's parameter table, as a control.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Param, Control as Row } from "../../pkg/flurry";
import type { Session } from "../core/session";
import { decimal, type Entry, page, paramWords, unitName } from "../core/strings";
import { DRAG_INTERVAL, throttle } from "../core/throttle";
import { sceneModules } from "../scenes";
import { ICONS, IconButton } from "./Icon";

interface Props {
  row: Row;
  words: Entry;
  session: Session;
}

/** How a slider's position stands for a value. */
interface Scale {
  min: number;
  max: number;
  step: number;
  position(value: number): number;
  value(position: number): number;
}

function scaleOf({ min, max, kind, logarithmic }: Param): Scale {
  if (!logarithmic) {
    const step = kind === "integer" ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100));
    return { min, max, step, position: Number, value: Number };
  }
  return {
    min: 0,
    max: 200,
    step: 1,
    position: (value) => (200 * Math.log(value / min)) / Math.log(max / min),
    value(position) {
      const value = Math.min(
        max,
        Math.max(min, Number((min * (max / min) ** (position / 200)).toPrecision(2))),
      );
      return kind === "integer" ? Math.round(value) : value;
    },
  };
}

function Slider({ row: { param, value }, words, session, children }: Props & { children: VNode }): VNode {
  const scale = scaleOf(param);
  const later = useMemo(() => throttle(DRAG_INTERVAL), []);
  // What the user is in the middle of, which the core has not yet seen.
  const [held, hold] = useState<number>();
  const [typed, type] = useState<string>();
  const shown = held === undefined ? Number(value) : scale.value(held);
  const position = held ?? scale.position(shown);

  const drag = (to: number): void => {
    hold(to);
    if (param.applies !== "restart") later(() => session.set(param.name, scale.value(to)));
  };
  const commit = (to: number | string): void => {
    later.cancel();
    hold(undefined);
    type(undefined);
    session.set(param.name, to);
  };
  // An arrow key on a logarithmic slider may land on the same rounded value, and must still get on.
  const release = (to: number): void => {
    const onward = Math.sign(to - scale.position(Number(value)));
    const stuck =
      param.logarithmic && param.applies === "restart" && scale.value(to) === value && onward !== 0;
    if (stuck && to > scale.min && to < scale.max) release(to + onward);
    else commit(scale.value(to));
  };
  return (
    <>
      <div class="name">
        <label for={`control-${param.name}`}>{words.label}</label>
        {param.unit && <span class="unit">({unitName(param.unit)})</span>}
      </div>
      <div class="slide">
        <input
          type="range"
          id={`control-${param.name}`}
          min={scale.min}
          max={scale.max}
          step={scale.step}
          value={position}
          aria-valuetext={`${decimal(shown)} ${unitName(param.unit)}`}
          aria-describedby={`help-${param.name}`}
          style={{ "--filled": `${(100 * (position - scale.min)) / (scale.max - scale.min)}%` }}
          onInput={(event) => drag(event.currentTarget.valueAsNumber)}
          onChange={(event) => release(event.currentTarget.valueAsNumber)}
        />
        {children}
        <input
          type="text"
          inputMode={param.min < 0 ? "text" : "decimal"}
          name={param.name}
          autocomplete="off"
          aria-label={page("valueOf", { label: words.label })}
          value={typed ?? decimal(shown)}
          onInput={(event) => type(event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget.value)}
          onBlur={() => type(undefined)}
        />
      </div>
    </>
  );
}

function Choice({ row: { param, value }, words, session, children }: Props & { children: VNode }): VNode {
  const shared = { id: `control-${param.name}`, name: param.name, "aria-describedby": `help-${param.name}` };
  return (
    <div class="line">
      <label for={shared.id}>{words.label}</label>
      {children}
      {words.options ? (
        <select
          {...shared}
          value={value}
          onChange={(event) => session.set(param.name, event.currentTarget.value)}
        >
          {param.options.map((option) => (
            <option key={option} value={option}>
              {words.options?.[option]}
            </option>
          ))}
        </select>
      ) : (
        <input
          type="checkbox"
          class="switch"
          {...shared}
          checked={value === "on"}
          onChange={(event) => session.set(param.name, event.currentTarget.checked ? "on" : "off")}
        />
      )}
    </div>
  );
}

export function Control(props: Props): VNode {
  const {
    row: { param, value },
    words,
    session,
  } = props;
  const isLocked = session.access.isLocked(param.name);
  const Input = param.kind === "choice" ? Choice : Slider;
  const base = session.access.home(props.row);
  const reset = page("reset", { label: words.label, value: words.options?.[base] ?? decimal(base) });
  return (
    <fieldset class="control" disabled={isLocked}>
      <Input {...props}>
        <IconButton
          class="reset"
          icon={ICONS.restart}
          label={reset}
          disabled={value === base}
          onClick={() => session.set(param.name, base)}
        />
      </Input>
      <p class="help" id={`help-${param.name}`}>
        {words.help} {isLocked ? page("locked") : param.applies === "restart" && page("restarts")}
      </p>
    </fieldset>
  );
}

/** The control of one of the scene's parameters, after any editor that the scene has for it. */
export function SceneControl({ row, session }: Omit<Props, "words">): VNode {
  const { scene } = session.description.value;
  const Editor = sceneModules[scene].editors?.[row.param.name];
  return (
    <>
      {Editor && <Editor session={session} />}
      <Control row={row} words={paramWords(scene, row.param.name)} session={session} />
    </>
  );
}

// A step's scene, and which of its controls, tools and measures pupils get.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Description, Step } from "../../../pkg/flurry";
import { runPairs } from "../../core/runPairs";
import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import { programOf } from "../../scenes/flock/program/read";
import { lazy } from "../../ui/Lazy";
import { openRun } from "../navigation";
import { asWritten, type Written } from "../stepRun";
import { metricLabel, paramLabel } from "../words";
import { Action, type Edit, Tick } from "./fields";
import { metricsOf, sceneOnShow } from "./scene";
import { text } from "./words";

interface TicksProps {
  title: string;
  /** Each name, with its label. */
  offered: [string, string][];
  ticked: string[];
  onChange(ticked: string[]): void;
}

function Ticks({ title, offered, ticked, onChange }: TicksProps): VNode {
  const labels = new Map([...ticked.map((name): [string, string] => [name, name]), ...offered]);
  const names = [...new Set([...offered.map(([name]) => name), ...ticked])];
  return (
    <details>
      <summary>
        {title} <span class="help">{ticked.map((name) => labels.get(name)).join(", ") || text.none}</span>
      </summary>
      <fieldset class="ticks" aria-label={title}>
        {names.map((name) => (
          <Tick
            key={name}
            label={labels.get(name) ?? name}
            isOn={ticked.includes(name)}
            onChange={(isOn) => onChange(isOn ? [...ticked, name] : ticked.filter((other) => other !== name))}
          />
        ))}
      </fieldset>
    </details>
  );
}

const CodeEditor = lazy(() => import("../../editor/CodeEditor"));

/** The program on show, in which the teacher writes both the starting code and the solution. */
function Program({ session, running }: { session: Session; running: string }): VNode {
  const [typed, setTyped] = useState(running);
  return (
    <>
      <p class="help">{text.programHelp}</p>
      <CodeEditor
        text={typed}
        label={text.program}
        onChange={setTyped}
        onApply={(source) => session.set("program", source)}
      />
    </>
  );
}

function controlsOf({ scene, controls }: Description): [string, string][] {
  const params = controls.filter(
    ({ relevant, param }) => (relevant || param.name === "formula_weight") && param.group !== "playback",
  );
  const label = (name: string): string =>
    name === "formula_weight" ? text.formula : paramLabel(scene, name);
  return [
    ...params.map(({ param: { name } }): [string, string] => [name, label(name)]),
    ...Object.entries(words[scene].tools).map(([name, { label }]): [string, string] => [
      `tool:${name}`,
      `${text.tool} ${label}`,
    ]),
  ];
}

interface Props {
  session: Session;
  step: Step;
  written: Written;
  edit: Edit<Step>;
}

export function SceneForm({ session, step, written, edit }: Props): VNode {
  const { description } = written;
  const isMap = session.description.value.controls.some(
    ({ param, value }) => param.name === "plan" && value === "map",
  );
  const running = programOf(session);
  const differs = runPairs(session.core, false) !== written.pairs;
  const adopt = (own: Step): void => {
    Object.assign(own, sceneOnShow(session));
    // What the new scene lacks would only be a fault.
    const now = asWritten(own.link).description;
    if (now.scene === description.scene) return;
    own.controls = own.controls.filter((name) => controlsOf(now).some(([known]) => known === name));
    own.checks.plotted = own.checks.plotted.filter((name) => metricsOf(now).includes(name));
  };
  return (
    <section class="part">
      <h4>{text.scene}</h4>
      <p class="help" role="status">
        {isMap ? text.noMaps : differs ? text.sceneDiffers : text.sceneSame}
      </p>
      {running !== undefined && <Program key={running} session={session} running={running} />}
      <div class="buttons">
        <Action label={text.useScene} disabled={!differs || isMap} onClick={() => edit(adopt)} />
        <Action label={text.showScene} disabled={!differs} onClick={() => openRun(session, step.start)} />
      </div>
      <Ticks
        title={text.controls}
        offered={controlsOf(description)}
        ticked={step.controls}
        onChange={(controls) => edit((own) => Object.assign(own, { controls }))}
      />
      <Ticks
        title={text.measures}
        offered={metricsOf(description).map((name) => [name, metricLabel(description.scene, name)])}
        ticked={step.checks.plotted}
        onChange={(plotted) => edit((own) => Object.assign(own.checks, { plotted }))}
      />
    </section>
  );
}

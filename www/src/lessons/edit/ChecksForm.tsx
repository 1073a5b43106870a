// A challenge's goal and solution, and the claims that a step makes.

import type { VNode } from "preact";
import type { Claim, Comparison, Condition, Description, Goal, Step } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { fill } from "../../core/strings";
import { changesInWords, metricLabel } from "../words";
import { Action, type Edit, NumberField, Remove, TextField, Tick, within } from "./fields";
import { LayoutsForm } from "./LayoutsForm";
import { metricsOf, takeChanges } from "./scene";
import { text } from "./words";

const SECONDS: [number, number] = [0, 3600];
const SIGNS: [Comparison, keyof typeof text.signs][] = [
  [">", "over"],
  ["<", "under"],
  ["=", "equal"],
];

export interface Props {
  session: Session;
  step: Step;
  /** Of the step's own scene. */
  description: Description;
  edit: Edit<Step>;
}

function newCondition(step: Step, description: Description): Condition {
  return { metric: step.checks.plotted[0] ?? metricsOf(description)[0], sign: ">", value: 0.9, margin: 0 };
}

export function newGoal(step: Step, description: Description): Goal {
  return { conditions: [newCondition(step, description)], hold: 2, trials: undefined };
}

/** A little longer than the teacher has just played, since other seeds take other times. */
function timeAllowed({ core, description }: Session): number {
  return Math.min(Math.max(40, Math.ceil(1.5 * core.steps * description.peek().timeStep)), SECONDS[1]);
}

function Conditions({
  all,
  step,
  description,
  edit,
}: Omit<Props, "edit"> & { all: Condition[]; edit: Edit<Condition[]> }): VNode {
  const row = ({ metric, sign, value, margin }: Condition, index: number): VNode => {
    const set = (values: Partial<Condition>): void =>
      edit((own) => Object.assign(own[index], values), `${index}`);
    return (
      <div class="row" key={index}>
        <select
          aria-label={text.measure}
          value={metric}
          onChange={(event) => set({ metric: event.currentTarget.value })}
        >
          {[...new Set([...metricsOf(description), "time", metric])].map((name) => (
            <option key={name} value={name}>
              {metricLabel(description.scene, name)}
            </option>
          ))}
        </select>
        <select
          aria-label={text.comparison}
          value={sign}
          onChange={(event) => set({ sign: event.currentTarget.value as Comparison })}
        >
          {SIGNS.map(([own, name]) => (
            <option key={own} value={own}>
              {text.signs[name]}
            </option>
          ))}
        </select>
        <NumberField label={text.value} hidesLabel value={value} onInput={(value) => set({ value })} />
        {sign === "=" && "±"}
        {sign === "=" && (
          <NumberField label={text.margin} hidesLabel value={margin} onInput={(margin) => set({ margin })} />
        )}
        {all.length > 1 && (
          <Remove
            name={metricLabel(description.scene, metric)}
            onClick={() => edit((own) => own.splice(index, 1))}
          />
        )}
      </div>
    );
  };
  return (
    <>
      {all.map(row)}
      <Action
        label={text.addCondition}
        onClick={() => edit((own) => own.push(newCondition(step, description)))}
      />
    </>
  );
}

function GoalForm({ goal, ...props }: Props & { goal: Goal }): VNode {
  const edit = within(props.edit, "goal", (own) => own.checks.goal as Goal);
  const set = (values: Partial<Goal>): void => edit((own) => Object.assign(own, values), "times");
  const { trials } = goal;
  return (
    <>
      <Conditions
        {...props}
        all={goal.conditions}
        edit={within(edit, "conditions", (own) => own.conditions)}
      />
      <NumberField label={text.hold} range={SECONDS} value={goal.hold} onInput={(hold) => set({ hold })} />
      <Tick
        label={text.onSeeds}
        isOn={trials !== undefined}
        onChange={(isOn) => set({ trials: isOn ? { seeds: 3, within: 40 } : undefined })}
      />
      {trials && (
        <div class="row">
          <NumberField
            label={text.seeds}
            whole
            range={[1, 10]}
            value={trials.seeds}
            onInput={(seeds) => set({ trials: { ...trials, seeds } })}
          />
          <NumberField
            label={text.within}
            range={SECONDS}
            value={trials.within}
            onInput={(within) => set({ trials: { ...trials, within } })}
          />
        </div>
      )}
    </>
  );
}

function Forbidden({ step, edit }: Props): VNode {
  return (
    <TextField
      label={text.forbidden}
      isCode
      value={step.checks.forbidden.join(",")}
      onInput={(list) =>
        edit((own) => Object.assign(own.checks, { forbidden: list ? list.split(",") : [] }), "forbidden")
      }
    />
  );
}

/** A name for a program that the step does not yet use. */
function freeName({ programs }: Step, stem: string): string {
  const names = [stem, ...programs.map((_, index) => `${stem}${index + 2}`)];
  return names.find((name) => programs.every((own) => own.name !== name)) ?? stem;
}

/** Drops the programs that no check names. */
export function tidyPrograms(step: Step): void {
  const { solutions, wrong, claims } = step.checks;
  const changes = [...solutions, ...wrong, ...claims].flatMap(({ changes }) => changes);
  step.programs = step.programs.filter(({ name }) => changes.includes(`program=${name}`));
}

function Attempts({
  session,
  step,
  description,
  edit,
  kind,
}: Props & { kind: "solutions" | "wrong" }): VNode {
  const add = (own: Step): void => {
    const changes = takeChanges(
      session,
      description,
      own,
      freeName(own, kind === "wrong" ? kind : "solution"),
    );
    own.checks[kind].push({ changes, seconds: timeAllowed(session) });
  };
  const remove = (own: Step, index: number): void => {
    own.checks[kind].splice(index, 1);
    tidyPrograms(own);
  };
  return (
    <>
      {step.checks[kind].map(({ changes, seconds }, index) => (
        <div class="row" key={index}>
          <p>
            <b>{text.attempts[kind]}</b> {changesInWords(description.scene, changes)}
          </p>
          <NumberField
            label={text.within}
            range={SECONDS}
            value={seconds}
            onInput={(seconds) =>
              edit((own) => Object.assign(own.checks[kind][index], { seconds }), `${kind} ${index}`)
            }
          />
          <Remove name={text.attempts[kind]} onClick={() => edit((own) => remove(own, index))} />
        </div>
      ))}
      <Action label={text.addAttempt[kind]} onClick={() => edit(add)} />
    </>
  );
}

export function ChallengeForm(props: Props): VNode {
  const { step, description, edit } = props;
  const { goal, forbidden, layouts } = step.checks;
  const hasCode =
    step.program !== undefined || step.controls.includes("formula_weight") || forbidden.length > 0;
  return (
    <>
      <h5>{text.goal}</h5>
      {(layouts.length > 0 || !goal) && (
        <Tick
          label={text.hasGoal}
          isOn={goal !== undefined}
          onChange={(isOn) =>
            edit((own) => Object.assign(own.checks, { goal: isOn ? newGoal(step, description) : undefined }))
          }
        />
      )}
      {goal && <GoalForm {...props} goal={goal} />}
      {hasCode && <Forbidden {...props} />}
      {(step.program !== undefined || layouts.length > 0) && (
        <LayoutsForm layouts={layouts} edit={within(edit, "layouts", (own) => own.checks.layouts)} />
      )}
      <h5>{text.solutions}</h5>
      <p class="help">{text.solutionsHelp}</p>
      <Attempts {...props} kind="solutions" />
      <Attempts {...props} kind="wrong" />
    </>
  );
}

export function Claims(props: Props): VNode {
  const { session, step, description, edit } = props;
  const add = (own: Step): void => {
    const changes = takeChanges(session, description, own, freeName(own, "claim"));
    own.checks.claims.push({ changes, from: 10, to: 20, conditions: [newCondition(step, description)] });
  };
  const claim = ({ changes, from, to, conditions }: Claim, index: number): VNode => {
    const editClaim = within(edit, `claim ${index}`, (own) => own.checks.claims[index]);
    const set = (values: Partial<Claim>): void => editClaim((own) => Object.assign(own, values), "times");
    const remove = (own: Step): void => {
      own.checks.claims.splice(index, 1);
      tidyPrograms(own);
    };
    return (
      <div class="claim" key={index}>
        <div class="row">
          <p>{changesInWords(description.scene, changes)}</p>
          <NumberField
            label={text.from}
            range={SECONDS}
            value={from}
            onInput={(from) => set({ from, to: Math.max(from, to) })}
          />
          <NumberField label={text.to} range={[from, SECONDS[1]]} value={to} onInput={(to) => set({ to })} />
          <Remove name={fill(text.claim, { number: index + 1 })} onClick={() => edit(remove)} />
        </div>
        <Conditions
          {...props}
          all={conditions}
          edit={within(editClaim, "conditions", (own) => own.conditions)}
        />
      </div>
    );
  };
  return (
    <details class="part">
      <summary>{fill(text.claims, { count: step.checks.claims.length })}</summary>
      <p class="help">{text.claimsHelp}</p>
      {step.checks.claims.map(claim)}
      <Action label={text.addClaim} onClick={() => edit(add)} />
    </details>
  );
}

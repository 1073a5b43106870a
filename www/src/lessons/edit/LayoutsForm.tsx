// An assignment's fixed layouts: a few animals, and how the first should steer.

import type { VNode } from "preact";
import type { SteeringCheck } from "../../../pkg/flurry";
import { fill } from "../../core/strings";
import { LayoutSketch } from "../LayoutSketch";
import { text as lessonText } from "../words";
import { Action, type Edit, NumberField, Remove, Tick, within } from "./fields";
import { text } from "./words";

function LayoutForm({
  layout: { animals, expected, margin },
  edit,
}: {
  layout: SteeringCheck;
  edit: Edit<SteeringCheck>;
}): VNode {
  const fields = (values: number[], labels: string[], editValues: Edit<number[]>): VNode[] =>
    values.map((value, index) => (
      <NumberField
        key={index}
        label={labels[index]}
        value={value}
        onInput={(typed) => editValues((own) => own.splice(index, 1, typed), `${index}`)}
      />
    ));
  const setMargin = (margin?: number): void => edit((own) => Object.assign(own, { margin }), "margin");
  return (
    <>
      {animals.map((animal, index) => {
        const name = index === 0 ? text.tested : fill(text.neighbour, { number: index });
        return (
          <fieldset class="row vectors" key={index}>
            <legend>{name}</legend>
            {fields(
              animal,
              ["x", "y", text.speedX, text.speedY],
              within(edit, `animal ${index}`, (own) => own.animals[index]),
            )}
            {index > 0 && <Remove name={name} onClick={() => edit((own) => own.animals.splice(index, 1))} />}
          </fieldset>
        );
      })}
      <Action
        label={text.addNeighbour}
        onClick={() => edit((own) => own.animals.push([1, own.animals.length - 1, 1, 0]))}
      />
      <fieldset class="row vectors">
        <legend>{text.expected}</legend>
        {fields(
          expected,
          ["x", "y"],
          within(edit, "expected", (own) => own.expected),
        )}
        {margin !== undefined && <NumberField label={text.margin} value={margin} onInput={setMargin} />}
      </fieldset>
      <Tick
        label={text.directionOnly}
        isOn={margin === undefined}
        onChange={(isOn) => setMargin(isOn ? undefined : 0.05)}
      />
    </>
  );
}

export function LayoutsForm({
  layouts,
  edit,
}: {
  layouts: SteeringCheck[];
  edit: Edit<SteeringCheck[]>;
}): VNode {
  const add = (own: SteeringCheck[]): number =>
    own.push({
      animals: [
        [0, 0, 1, 0],
        [2, 0, 0, 1],
      ],
      expected: [0, 1],
      margin: undefined,
    });
  return (
    <>
      <h5>{text.layouts}</h5>
      <p class="help">{text.layoutsHelp}</p>
      {layouts.map((layout, index) => (
        <div class="claim" key={index}>
          <div class="row">
            <LayoutSketch layout={layout} number={index + 1} />
            <Remove
              name={fill(lessonText.layout, { number: index + 1 })}
              onClick={() => edit((own) => own.splice(index, 1))}
            />
          </div>
          <LayoutForm layout={layout} edit={within(edit, `layout ${index}`, (own) => own[index])} />
        </div>
      ))}
      <Action label={text.addLayout} onClick={() => edit(add)} />
    </>
  );
}

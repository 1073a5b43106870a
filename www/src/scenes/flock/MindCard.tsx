// The numbers behind the selected bird's arrows.

import type { VNode } from "preact";
import type { Vector3 } from "three";
import type { Session } from "../../core/session";
import { decimal, fill, page, words } from "../../core/strings";
import { ICONS, IconButton } from "../../ui/Icon";
import { INK, PULLS, ROLES } from "./colours";
import { readMind } from "./mind";

const { text } = words.flock;

export function MindCard({ session }: { session: Session }): VNode | null {
  const mind = readMind(session);
  const selected = Number(session.get("selected"));
  if (selected === 0) return null;
  const heading = (
    <header>
      <h2>{fill(text.bird, { number: selected })}</h2>
      {mind && mind.role > 0 && <span>{text[ROLES[mind.role]]}</span>}
      <IconButton icon={ICONS.close} label={page("close")} onClick={() => session.set("selected", 0)} />
    </header>
  );
  if (!mind)
    return (
      <section class="card mind">
        {heading}
        <p class="help">{text.noBird}</p>
      </section>
    );

  const { controls, stage } = session.description.value;
  const axes = stage.size[2] > 0 ? (["x", "y", "z"] as const) : (["x", "y"] as const);
  const numbers = (pull: Vector3): VNode[] =>
    [...axes.map((axis) => pull[axis]), pull.length()].map((number, index) => (
      <td key={index}>{decimal(number.toFixed(3)).replace("-", "−")}</td>
    ));
  const label = (name: string, colour: string): VNode => (
    <>
      <b style={{ background: colour }}>{text[`${name}Letter`]}</b>
      {name === "cohesion" && session.get("model") === "distances" ? text.distances : text[name]}
    </>
  );
  const rows = PULLS.map(({ name, colour }, index) => {
    const toggle = controls.find(({ param, relevant }) => relevant && param.name === `${name}_on`);
    const counted = mind.neighbours.filter(({ rules }) => rules[index]).length;
    if (!toggle && counted === 0 && mind.pulls[index].lengthSq() === 0) return null;
    return (
      <tr key={name}>
        <th scope="row">
          <label>
            {label(name, colour)}
            <input
              type="checkbox"
              hidden={!toggle}
              checked={toggle?.value === "on"}
              onChange={(event) => session.set(`${name}_on`, event.currentTarget.checked ? "on" : "off")}
            />
          </label>
        </th>
        <td>{index < 3 && counted}</td>
        {numbers(mind.pulls[index])}
      </tr>
    );
  });
  const turn = (mind.velocity.angleTo(mind.nextVelocity) * 180) / Math.PI;
  return (
    <section class="card mind">
      {heading}
      <table>
        <thead>
          <tr>
            {[text.pull, text.counted, ...axes, text.size].map((title) => (
              <th scope="col" key={title}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows}</tbody>
        <tfoot>
          <tr>
            <th scope="row">{label("sum", INK)}</th>
            <td />
            {numbers(mind.steering)}
          </tr>
        </tfoot>
      </table>
      <p class="help">
        {fill(text.outcome, {
          step: session.core.steps + 1,
          turn: decimal(turn.toFixed(1)),
          speed: decimal(mind.nextVelocity.length().toFixed(2)),
        })}
      </p>
    </section>
  );
}

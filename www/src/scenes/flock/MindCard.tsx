// The numbers behind the selected bird's arrows.

import type { VNode } from "preact";
import type { Session } from "../../core/session";
import { decimal, fill, page, words } from "../../core/strings";
import { ICONS, IconButton } from "../../ui/Icon";
import { forceColour, ROLES } from "./colours";
import { readMind } from "./mind";
import { vector } from "./space";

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
  const numbers = (force: number[]): VNode[] =>
    [...force.slice(0, axes.length), Math.hypot(...force)].map((number, index) => (
      <td key={index}>{decimal(number.toFixed(3)).replace("-", "−")}</td>
    ));
  const label = (name: string): VNode => (
    <>
      <b style={{ background: forceColour(name) }}>{text[`${name}Letter`]}</b>
      {name === "cohesion" && session.get("model") === "distances" ? text.distances : text[name]}
    </>
  );
  const rows = mind.forces.map(({ name, vector: force }, index) => {
    const toggle = controls.find(({ param, relevant }) => relevant && param.name === `${name}_on`);
    const counted = mind.counted.at(index);
    if (!toggle && !counted && Math.hypot(...force) === 0) return null;
    return (
      <tr key={name}>
        <th scope="row">
          <label>
            {label(name)}
            <input
              type="checkbox"
              hidden={!toggle}
              disabled={session.access.isLocked(`${name}_on`)}
              checked={toggle?.value === "on"}
              onChange={(event) =>
                toggle && session.set(toggle.param.name, event.currentTarget.checked ? "on" : "off")
              }
            />
          </label>
        </th>
        <td>{counted}</td>
        {numbers(force)}
      </tr>
    );
  });
  const turn = (vector(mind.velocity).angleTo(vector(mind.nextVelocity)) * 180) / Math.PI;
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
            <th scope="row">{label("sum")}</th>
            <td />
            {numbers(mind.steering)}
          </tr>
        </tfoot>
      </table>
      <p class="help">
        {fill(text.outcome, {
          step: session.core.steps + 1,
          turn: decimal(turn.toFixed(1)),
          speed: decimal(Math.hypot(...mind.nextVelocity).toFixed(2)),
        })}
      </p>
    </section>
  );
}

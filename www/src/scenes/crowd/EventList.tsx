// The figures of each stop and fire, to be changed in the panel.

import type { VNode } from "preact";
import type { PlacedMark } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { fill, words } from "../../core/strings";
import { ICONS, IconButton } from "../../ui/Icon";
import { marksOf, remove } from "./drawing";
import { leftOut, STOP } from "./eventTools";

const { text, tools } = words.crowd;

/** A number of a mark: its heading, its place, the range that is offered, and how many of it make 1. */
interface Figure {
  label: string;
  at: number;
  min: number;
  max: number;
  per: number;
}

const OF_STOPS: Figure[] = [
  { label: text.errand, at: STOP.errand, min: 1, max: 99, per: 1 },
  { label: text.errandSeconds, at: STOP.seconds, min: 0, max: 3600, per: 1 },
  { label: text.errandShare, at: STOP.share, min: 0, max: 100, per: 100 },
];
const OF_FIRES: Figure[] = [{ label: text.breaksOut, at: 3, min: 0, max: 3600, per: 1 }];

/** One step for Undo. An errand has one share, whichever of its stops it is done at. */
function change(session: Session, marks: PlacedMark[], mark: PlacedMark, at: number, value: number): void {
  const isAlike = ({ numbers }: PlacedMark): boolean => numbers[STOP.errand] === mark.numbers[STOP.errand];
  const changed = at === STOP.share ? marks.filter(isAlike) : [mark];
  session.remember(...changed.map(({ id }) => id));
  session.act(
    ...changed.map(({ id, kind, numbers }) => `place ${id} ${kind} ${numbers.with(at, value).join(" ")}`),
  );
}

function table(session: Session, marks: PlacedMark[], figures: Figure[]): VNode | null {
  if (marks.length === 0) return null;
  const unused = leftOut(session);
  const row = (mark: PlacedMark): VNode => {
    const name = `${tools[mark.kind].label} ${marks.filter(({ kind }) => kind === mark.kind).indexOf(mark) + 1}`;
    const cell = ({ label, at, min, max, per }: Figure): VNode => {
      const shown = String(Number((mark.numbers[at] * per).toFixed(2)));
      const take = (input: HTMLInputElement): void => {
        const typed = input.valueAsNumber;
        input.value = shown;
        if (Number.isFinite(typed))
          change(session, marks, mark, at, Math.min(Math.max(typed, min), max) / per);
      };
      return (
        <td key={at}>
          <input
            type="number"
            step="any"
            min={min}
            max={max}
            value={shown}
            aria-label={`${name}: ${label}`}
            onChange={(event) => take(event.currentTarget)}
          />
        </td>
      );
    };
    return (
      <tr key={mark.id}>
        <th scope="row">{unused.includes(mark.id) ? fill(text.eventUnused, { name }) : name}</th>
        {figures.map(cell)}
        <td>
          <IconButton
            icon={ICONS.close}
            label={fill(text.removeEvent, { name })}
            onClick={() => remove(session, [mark])}
          />
        </td>
      </tr>
    );
  };
  return (
    <table class="events">
      <tr>
        <td />
        {figures.map(({ label }) => (
          <th scope="col" key={label}>
            {label}
          </th>
        ))}
      </tr>
      {marks.map(row)}
    </table>
  );
}

export default function EventList({ session }: { session: Session }): VNode {
  // Reading this makes the list follow the marks.
  session.description.value;
  return (
    <>
      {table(session, marksOf(session, "counter", "wait"), OF_STOPS)}
      {table(session, marksOf(session, "fire"), OF_FIRES)}
    </>
  );
}

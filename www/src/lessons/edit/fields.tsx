// The editor's labelled fields and small buttons.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { decimal, fill } from "../../core/strings";
import { ICONS, IconButton } from "../../ui/Icon";
import { text } from "./words";

/** Changes a part of the lesson in place. Changes in a row with the same `run` are one step for Undo. */
export type Edit<Part> = (change: (part: Part) => unknown, run?: string) => void;

/** The same for something inside that part. */
export function within<Part, Inner>(
  edit: Edit<Part>,
  name: string,
  pick: (part: Part) => Inner,
): Edit<Inner> {
  return (change, run) => edit((part) => change(pick(part)), run && `${name} ${run}`);
}

interface TextProps {
  label: string;
  value: string;
  /** With these it takes several lines. */
  rows?: number;
  isCode?: boolean;
  /** Its place on the page says what it is. */
  hidesLabel?: boolean;
  onInput(value: string): void;
}

export function TextField({ label, value, rows, isCode, hidesLabel, onInput }: TextProps): VNode {
  const id = useId();
  const shared = {
    id,
    value,
    class: isCode ? "code" : undefined,
    spellcheck: !isCode,
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  };
  return (
    <div class="entry">
      <label for={id} class={hidesLabel ? "unseen" : undefined}>
        {label}
      </label>
      {rows ? <textarea {...shared} rows={rows} /> : <input {...shared} type="text" maxLength={200} />}
    </div>
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  /** Of whole numbers, if `whole`. */
  range?: [least: number, most: number];
  whole?: boolean;
  hidesLabel?: boolean;
  /** Called for each allowed number that is typed. */
  onInput(value: number): void;
  /** Without this, it cannot be left empty. */
  onEmptied?(): void;
}

export function NumberField(props: NumberProps): VNode {
  const { label, value, range: [least, most] = [-1e15, 1e15], whole, hidesLabel, onInput, onEmptied } = props;
  const [typed, setTyped] = useState<{ text: string; isAllowed: boolean }>();
  const take = (text: string): void => {
    const number = text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : Number.NaN;
    const isNumber = number >= least && number <= most && (!whole || Number.isInteger(number));
    const isEmptied = !text.trim() && onEmptied !== undefined;
    setTyped({ text, isAllowed: isNumber || isEmptied });
    if (isNumber) onInput(number);
    if (isEmptied) onEmptied();
  };
  const isWrong = typed?.isAllowed === false && !/^[-−]?$/.test(typed.text);
  const wanted = props.range
    ? fill(whole ? text.wholeFromTo : text.numberFromTo, { least, most })
    : text.aNumber;
  return (
    <label class="entry number">
      <span class={hidesLabel ? "unseen" : undefined}>{label}</span>
      <input
        type="text"
        inputMode={least < 0 ? "text" : "decimal"}
        aria-invalid={isWrong}
        value={typed?.text ?? (value === undefined ? "" : decimal(value))}
        onInput={(event) => take(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
      {isWrong && <small role="alert">{wanted}</small>}
    </label>
  );
}

export function Tick({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}): VNode {
  return (
    <label class="option">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Action({
  label,
  onClick,
  disabled,
}: {
  label: string;
  onClick(): void;
  disabled?: boolean;
}): VNode {
  return (
    <button type="button" class="button" disabled={disabled} onClick={onClick}>
      {label}
    </button>
  );
}

export function Remove({ name, onClick }: { name: string; onClick(): void }): VNode {
  return <IconButton icon={ICONS.close} label={fill(text.remove, { name })} onClick={onClick} />;
}

const [UP, DOWN] = ["M12 19V5M6 11l6-6 6 6", "M12 5v14M6 13l6 6 6-6"];

interface ArrangeProps {
  name: string;
  index: number;
  count: number;
  onMove(to: number): void;
  onRemove?(): void;
}

/** Moves an item of a list, or removes it. */
export function Arrange({ name, index, count, onMove, onRemove }: ArrangeProps): VNode {
  return (
    <span class="arrange">
      <IconButton
        icon={UP}
        label={fill(text.earlier, { name })}
        disabled={index === 0}
        onClick={() => onMove(index - 1)}
      />
      <IconButton
        icon={DOWN}
        label={fill(text.later, { name })}
        disabled={index === count - 1}
        onClick={() => onMove(index + 1)}
      />
      {onRemove && <Remove name={name} onClick={onRemove} />}
    </span>
  );
}

export function move(list: unknown[], from: number, to: number): void {
  list.splice(to, 0, ...list.splice(from, 1));
}

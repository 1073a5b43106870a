// The labelled inputs that the set-up is made of. The core checks what is typed, and says what it used.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Value } from "../../pkg/flurry";
import { decimal } from "../core/strings";

interface Props {
  label: string;
  help?: string;
  value: Value;
  /** Each value with its words. Without these it is a number field. */
  options?: [Value, string][];
  change(value: string): void;
}

export function Input({ label, help, value, options, change }: Props): VNode {
  const id = useId();
  const [typed, type] = useState<string>();
  return (
    <div class="input" title={help}>
      <label for={id}>{label}</label>
      {options ? (
        <select id={id} value={value} onChange={(event) => change(event.currentTarget.value)}>
          {options.map(([own, words]) => (
            <option key={own} value={own}>
              {words}
            </option>
          ))}
        </select>
      ) : (
        <input
          type="text"
          id={id}
          autocomplete="off"
          value={typed ?? decimal(value)}
          onInput={(event) => type(event.currentTarget.value)}
          onChange={(event) => {
            change(event.currentTarget.value);
            type(undefined);
          }}
        />
      )}
    </div>
  );
}

export function Tick({
  label,
  help,
  isOn,
  change,
}: {
  label: string;
  help?: string;
  isOn: boolean;
  change(isOn: boolean): void;
}): VNode {
  return (
    <label class="tick" title={help}>
      <input type="checkbox" checked={isOn} onChange={(event) => change(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** A list that adds one of its options to something. */
export function Adder({
  label,
  options,
  add,
}: {
  label: string;
  options: [string, string][];
  add(name: string): void;
}): VNode | null {
  if (options.length === 0) return null;
  return (
    <select class="adder" aria-label={label} value="" onChange={(event) => add(event.currentTarget.value)}>
      <option value="" disabled>
        {label}
      </option>
      {options.map(([name, words]) => (
        <option key={name} value={name}>
          {words}
        </option>
      ))}
    </select>
  );
}

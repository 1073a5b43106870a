// Where the user writes a rule. The core reads it, and says what is wrong and where.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Playground } from "../../../pkg/flurry";
import english from "../../../strings/en/formula.json";
import { localised } from "../../core/language";
import { word } from "../../core/messages";
import type { Session } from "../../core/session";
import "./formula.css";

const { text, senses, functions, examples } = localised("formula", english);

export default function FormulaEditor({ session }: { session: Session }): VNode {
  const attached = (): string => String(session.get("formula") ?? "");
  const formula = attached();
  const field = useRef<HTMLInputElement>(null);
  const [typed, type] = useState(formula);
  // Half a formula is not yet a mistake, so faults show only once the user has tried to apply it.
  const [checks, check] = useState(false);
  useEffect(() => {
    type(formula);
    check(false);
  }, [formula, session.opened.value]);

  const apply = (written: string): void => {
    const isBad = Playground.checkFormula(written) !== undefined;
    if (!isBad) session.set("formula", written);
    type(isBad ? written : attached());
    check(isBad);
  };
  const insert = (word: string): void => {
    const input = field.current as HTMLInputElement;
    const [from, to] = [input.selectionStart ?? typed.length, input.selectionEnd ?? typed.length];
    const call = word.indexOf("(") + 1;
    input.setRangeText(call ? `${word.slice(0, call)}${typed.slice(from, to)})` : word, from, to, "end");
    if (call && from === to) input.setSelectionRange(from + call, from + call);
    type(input.value);
    input.focus();
  };
  const list = (entries: Record<string, string>, use: (word: string) => void): VNode[] =>
    Object.entries(entries).map(([word, meaning]) => (
      <li key={word}>
        <button type="button" onClick={() => use(word)}>
          {word}
        </button>{" "}
        {meaning}
      </li>
    ));

  const fault = checks ? Playground.checkFormula(typed) : undefined;
  const letters = [...typed];
  const state = typed !== formula ? text.pending : formula ? text.inForce : text.help;
  return (
    <form
      class="control formula"
      inert={session.access.isLocked("formula_weight")}
      onSubmit={(event) => {
        event.preventDefault();
        apply(typed);
      }}
    >
      <label for="control-formula">{text.label}</label>
      <div class="entry">
        <input
          type="text"
          id="control-formula"
          name="formula"
          ref={field}
          value={typed}
          placeholder={text.placeholder}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-invalid={fault !== undefined}
          aria-describedby="help-formula"
          onInput={(event) => type(event.currentTarget.value)}
        />
        <button type="submit" class="button primary">
          {text.apply}
        </button>
      </div>
      <p id="help-formula" class={fault ? "fault" : "help"} role="status">
        {fault && (
          <code aria-hidden="true">
            {letters.slice(0, fault.from).join("")}
            <mark>{letters.slice(fault.from, fault.to).join("") || "\u00a0"}</mark>
            {letters.slice(fault.to).join("")}
          </code>
        )}
        {fault ? word(fault.message) : state}
      </p>
      <details>
        <summary>{text.words}</summary>
        <ul>{list({ ...senses, ...functions }, insert)}</ul>
        <p class="help">{text.signs}</p>
      </details>
      <details>
        <summary>{text.examples}</summary>
        <ul>{list(examples, apply)}</ul>
      </details>
    </form>
  );
}

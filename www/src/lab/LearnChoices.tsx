// What prey sense and what they are rewarded for. These are parameters of the run, and not of the lab.

import type { VNode } from "preact";
import type { Control, Form } from "../../pkg/flurry";
import type { Session } from "../core/session";
import { paramWords } from "../core/strings";
import { rowsNamed } from "../ui/featured";
import { Input } from "./inputs";
import { text } from "./words";

export function LearnChoices({ session, form }: { session: Session; form: Form }): VNode | null {
  const { access } = session;
  const rows = rowsNamed(session, form.choices).filter(
    ({ param: { name } }) => access.isShown(name) && !access.isLocked(name),
  );
  const input = ({ param: { name }, value }: Control): VNode => {
    const { label, help, options } = paramWords(form.scene, name);
    const change = (to: string): void => void session.set(name, to);
    const shown = options && Object.entries(options);
    return <Input key={name} label={label} help={help} value={value} options={shown} change={change} />;
  };
  if (rows.length === 0) return null;
  return (
    <fieldset>
      <legend>{text.prey}</legend>
      <div class="row">{rows.map(input)}</div>
      {session.get("reward") === "survival" && session.get("predators") === 0 && (
        <p class="trouble">{text.nothingToFear}</p>
      )}
    </fieldset>
  );
}

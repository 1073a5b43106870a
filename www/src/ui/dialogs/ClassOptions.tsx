// The form for what a teacher adds to a link.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { PRESETS, TOOLS } from "../../core/access";
import { type ClassDraft, isForClass, NO_DRAFT } from "../../core/classLink";
import { linkWords } from "../../core/linkWords";
import type { Session } from "../../core/session";
import { fill, page, paramWords, words } from "../../core/strings";
import { text } from "./words";

interface Props {
  session: Session;
  draft: ClassDraft;
  edit(draft: ClassDraft): void;
}

export function ClassOptions({ session, draft, edit }: Props): VNode {
  const { scene, controls, attachments } = session.description.value;
  const [first] = useState(draft);
  const change = (changes: Partial<ClassDraft>): void => edit({ ...draft, ...changes });
  // What an earlier link had keeps its box, even where it has no effect now.
  const isListed = (name: string): boolean => [...first.locked, ...(first.shown ?? [])].includes(name);
  const params = controls
    .filter(({ relevant, param }) => (relevant && param.group !== "playback") || isListed(param.name))
    .map(({ param }) => param)
    .sort((a, b) => Number(b.main) - Number(a.main));
  const main = params.filter(({ main }) => main).map(({ name }) => name);
  const toggled = (list: string[], name: string): string[] =>
    list.includes(name) ? list.filter((other) => other !== name) : [...list, name];

  const box = (list: "shown" | "locked", name: string, label: string): VNode => (
    <input
      type="checkbox"
      aria-label={fill(list === "shown" ? text.showNamed : text.lockNamed, { name: label })}
      checked={draft[list]?.includes(name) ?? true}
      disabled={!draft[list] || (name === PRESETS && draft.locked.length > 0)}
      onChange={() => change({ [list]: toggled(draft[list] ?? [], name) })}
    />
  );
  const row = (name: string, label: string, group = ""): VNode => (
    <tr key={name}>
      <th scope="row">
        {label} <span class="unit">{group}</span>
      </th>
      <td>{name !== TOOLS && !attachments.some(([own]) => own === name) && box("shown", name, label)}</td>
      <td>{name !== PRESETS && box("locked", name, label)}</td>
    </tr>
  );
  return (
    <details open={isForClass(first)}>
      <summary>{text.forClass}</summary>
      <div class="sheet">
        <label class="field">
          {text.title}
          <input
            type="text"
            maxLength={200}
            value={draft.title}
            onInput={(event) => change({ title: event.currentTarget.value })}
          />
        </label>
        <label class="field">
          {text.task}
          <textarea
            rows={3}
            maxLength={4000}
            value={draft.task}
            onInput={(event) => change({ task: event.currentTarget.value })}
          />
        </label>
        <label class="option">
          <input type="checkbox" checked={draft.paused} onChange={() => change({ paused: !draft.paused })} />
          {text.startPaused}
        </label>
        <label class="option">
          <input
            type="checkbox"
            checked={draft.shown !== undefined}
            onChange={() => change({ shown: draft.shown ? undefined : main })}
          />
          {text.onlyChosen}
        </label>
        <div class="choices">
          <table>
            <thead>
              <tr>
                <th scope="col">{text.control}</th>
                <th scope="col">{text.shown}</th>
                <th scope="col">{text.locked}</th>
              </tr>
            </thead>
            <tbody>
              {params.map(({ name, main, group }) =>
                row(name, paramWords(scene, name).label, main ? "" : words[scene].groups[group]),
              )}
              {attachments.map(([name]) =>
                row(name, (linkWords.attached as Record<string, string>)[name] ?? name),
              )}
              {row(TOOLS, page("tools"))}
              {row(PRESETS, text.otherPresets)}
            </tbody>
          </table>
        </div>
        <div class="buttons">
          {isForClass(draft) && (
            <button type="button" class="button" onClick={() => edit(NO_DRAFT)}>
              {text.clearClass}
            </button>
          )}
        </div>
      </div>
    </details>
  );
}

// What a teacher adds to a link. It is a draft: their own page stays as it is.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { PRESETS, TOOLS } from "../../core/access";
import type { Session } from "../../core/session";
import { fill, page, words } from "../../core/strings";
import { text } from "./words";

export interface Draft {
  title: string;
  task: string;
  paused: boolean;
  /** Nothing stands for all controls. */
  shown?: string[];
  locked: string[];
}

/** A teacher who closes the dialog to try something finds their words again. */
let kept: { opened: number; scene: string; draft: Draft } | undefined;

export function draftOf(session: Session): Draft {
  const { opensPaused, scene } = session.description.peek();
  const [title, task] = ["title", "task"].map((name) => session.framing(name) ?? "");
  const isSameRun = kept?.opened === session.opened.peek();
  if (kept && (isSameRun || (kept.scene === scene && !title && !task))) return kept.draft;
  const { access } = session;
  return { title, task, paused: opensPaused, shown: access.listed("controls"), locked: access.locked.peek() };
}

/** The draft as a link's names. */
export function namesOf({ title, task, shown, locked }: Draft): Record<string, string> {
  const controls = shown ? shown.join() || "none" : "";
  return { title: title.trim(), task: task.trim(), controls, locked: locked.join(), gallery: "" };
}

interface Props {
  session: Session;
  draft: Draft;
  edit(draft: Draft): void;
}

export function ClassOptions({ session, draft, edit }: Props): VNode {
  const { scene, controls } = session.description.value;
  const [startsOpen] = useState(() => Object.values(namesOf(draft)).some(Boolean));
  const change = (changes: Partial<Draft>): void => {
    kept = { opened: session.opened.peek(), scene, draft: { ...draft, ...changes } };
    edit(kept.draft);
  };
  const params = controls
    .filter(({ relevant, param }) => relevant && param.group !== "playback")
    .map(({ param }) => param)
    .sort((a, b) => Number(b.main) - Number(a.main));
  const main = params.filter(({ main }) => main).map(({ name }) => name);
  const toggled = (list: string[], name: string): string[] =>
    list.includes(name) ? list.filter((other) => other !== name && other !== "none") : [...list, name];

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
      <td>{name !== TOOLS && box("shown", name, label)}</td>
      <td>{name !== PRESETS && box("locked", name, label)}</td>
    </tr>
  );
  return (
    <details open={startsOpen}>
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
                row(name, words[scene].params[name].label, main ? "" : words[scene].groups[group]),
              )}
              {row(TOOLS, page("tools"))}
              {row(PRESETS, text.otherPresets)}
            </tbody>
          </table>
        </div>
      </div>
    </details>
  );
}

// The controls: the preset's own few, and then all the rest in folded groups.

import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Control as Row } from "../../pkg/flurry";
import { formOf } from "../core/form";
import type { Player } from "../core/player";
import type { Session } from "../core/session";
import { page, words } from "../core/strings";
import { sceneModules } from "../scenes";
import { SceneControl } from "./Control";
import { changesOf, featuredRows, rowsNamed, rowsOf } from "./featured";
import { Presets } from "./Presets";
import { showDialog } from "./state";

/** A figure shows no control that its link does not name. */
function listedRows(session: Session): Row[] | undefined {
  const names = session.access.shown.value ?? (formOf(session) === "figure" ? [] : undefined);
  return names && rowsNamed(session, names);
}

export function hasPanel(session: Session): boolean {
  if (session.access.narrowed.value) return false;
  if (listedRows(session)?.length !== 0) return true;
  const hasHead = session.access.offersPresets || !!(session.framing("title") ?? session.framing("task"));
  return hasHead && formOf(session) !== "figure";
}

/** The title and the task of a teacher's link. Both are only ever text. */
function Task({ session }: { session: Session }): VNode | null {
  const [title, task] = [session.framing("title"), session.framing("task")];
  if (!title && !task) return null;
  return (
    <section class="task" aria-label={page("task")}>
      {title && <h2 dir="auto">{title}</h2>}
      {task && <p dir="auto">{task}</p>}
    </section>
  );
}

function Controls({ session, rows }: { session: Session; rows: Row[] }): VNode {
  return (
    <>
      {rows.map((row) => (
        <SceneControl key={row.param.name} row={row} session={session} />
      ))}
    </>
  );
}

/** Folded, it still shows what differs from the preset. */
function Group({ session, name, rows }: { session: Session; name: string; rows: Row[] }): VNode {
  const [isOpen, setOpen] = useState(false);
  // A slider that is dragged across the preset's value must not vanish from under the finger.
  const kept = useMemo(() => new Set<string>(), [isOpen, session.opened.value]);
  for (const { row } of changesOf(session)) kept.add(row.param.name);
  return (
    <div class="group">
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{words[session.description.value.scene].groups[name] ?? name}</summary>
        {isOpen && <Controls session={session} rows={rows} />}
      </details>
      {!isOpen && <Controls session={session} rows={rows.filter(({ param }) => kept.has(param.name))} />}
    </div>
  );
}

function Groups({ session, rows }: { session: Session; rows: Row[] }): VNode {
  // What a link has changed comes first. The order then holds, so that nothing moves while it is in use.
  const first = useMemo(() => changesOf(session).map(({ row }) => row.param.group), [session.opened.value]);
  const names = new Set([...first, ...rows.map(({ param }) => param.group)]);
  return (
    <>
      {[...names].map((name) => {
        const own = rows.filter(({ param }) => param.group === name);
        return own.length > 0 && <Group key={name} session={session} name={name} rows={own} />;
      })}
    </>
  );
}

/** `children` come before all else. */
export function Panel({ player, children }: { player: Player; children: ComponentChildren }): VNode {
  const { session } = player;
  const { scene } = session.description.value;
  const ui = formOf(session);
  const Extras = sceneModules[scene].Panel;
  const listed = listedRows(session);
  const rows = listed ?? featuredRows(session);
  return (
    <aside class="panel" aria-label={page("settings")} key={scene} tabIndex={rows.length > 0 ? undefined : 0}>
      {ui !== "figure" && <Task session={session} />}
      {children}
      {ui !== "figure" && session.access.offersPresets && <Presets session={session} />}
      <section class="featured">
        <Controls session={session} rows={rows} />
      </section>
      {!listed && !ui && (
        <>
          {Extras && <Extras player={player} />}
          <button type="button" class="button" onClick={() => showDialog("about")}>
            {page("aboutModel")}
          </button>
          <Groups session={session} rows={rowsOf(session).filter((row) => !rows.includes(row))} />
        </>
      )}
    </aside>
  );
}

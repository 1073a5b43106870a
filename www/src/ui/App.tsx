import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { dragging, reading } from "../core/files";
import { page, words } from "../core/strings";
import { sceneModules } from "../scenes";
import { Dialogs } from "./Dialogs";
import { Narration } from "./Narration";
import { Notices } from "./Notices";
import { Panel } from "./Panel";
import { openSections, Slot } from "./Slots";
import { filming, isPanelHidden, type Stage } from "./state";
import { Toolbar } from "./Toolbar";
import { Transport } from "./Transport";

function Waiting({ label, cancel }: { label: string; cancel: () => void }): VNode {
  return (
    <p class="card ending slow" role="status">
      <span>{label}</span>
      <progress aria-label={label} />
      <button type="button" class="button" onClick={cancel}>
        {page("cancel")}
      </button>
    </p>
  );
}

function Filming(): VNode | null {
  if (!filming.value) return null;
  return (
    <button type="button" class="card button filming" onClick={filming.value.stop}>
      {page("stopFilming", { seconds: filming.value.seconds })}
    </button>
  );
}

export function App({ player, picture }: Stage): VNode {
  const { session } = player;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(picture.element), [picture]);
  const scene = useComputed(() => session.description.value.scene).value;
  const isCovered = useComputed(() => openSections(session, "over").length > 0).value;
  useLayoutEffect(() => {
    const follow = (): void => {
      player.covered.value = isCovered || document.hidden;
    };
    follow();
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, [player, isCovered]);
  const label = page("picture", { scene: words[scene].label });
  useEffect(() => {
    // This role has a screen reader pass the arrow keys on.
    const attributes = {
      role: "application",
      tabindex: "0",
      "aria-label": label,
      "aria-describedby": "narration",
    };
    for (const [name, value] of Object.entries(attributes)) picture.element.setAttribute(name, value);
  }, [picture, label]);
  const { Overlay } = sceneModules[scene];
  return (
    <>
      <main class="stage" inert={isCovered}>
        <div ref={holder} />
        <Narration player={player} />
        <Toolbar player={player} picture={picture} />
        {Overlay && <Overlay player={player} />}
        <Transport player={player} picture={picture} />
        <Filming />
        {reading.value && (
          <Waiting label={page("reading", { name: reading.value.name })} cancel={reading.value.cancel} />
        )}
      </main>
      <Slot player={player} place="over" />
      <Notices session={session} />
      <div class="columns" hidden={isPanelHidden.value && !isCovered}>
        <Slot player={player} place="beside" />
        {!player.session.access.narrowed.value && <Panel player={player} />}
      </div>
      <Dialogs player={player} picture={picture} />
      {dragging.value && <div class="drop">{page("dropHere")}</div>}
    </>
  );
}

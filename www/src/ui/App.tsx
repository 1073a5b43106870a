import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { dragging, reading } from "../core/files";
import type { Player } from "../core/player";
import { page, words } from "../core/strings";
import { Picture } from "../render/picture";
import { sceneModules } from "../scenes";
import { Notices } from "./Notices";
import { Panel } from "./Panel";
import { openSections, Slot } from "./Slots";
import { Toolbar } from "./Toolbar";
import { Transport } from "./Transport";

export function App({ player }: { player: Player }): VNode {
  const picture = useMemo(() => new Picture(player, sceneModules), [player]);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(picture.element), [picture]);
  const scene = useComputed(() => player.session.description.value.scene).value;
  const isCovered = useComputed(() => openSections(player.session, "over").length > 0).value;
  const { Overlay } = sceneModules[scene];
  return (
    <>
      <main class="stage" inert={isCovered}>
        <div ref={holder} role="img" aria-label={page("picture", { scene: words[scene].label })} />
        <Toolbar key={scene} session={player.session} picture={picture} />
        {Overlay && <Overlay player={player} />}
        <Transport player={player} picture={picture} />
        {reading.value && (
          <p class="card ending slow" role="status">
            <span>{page("reading", { name: reading.value.name })}</span>
            <progress aria-label={page("reading", { name: reading.value.name })} />
            <button type="button" class="button" onClick={reading.value.cancel}>
              {page("cancel")}
            </button>
          </p>
        )}
      </main>
      <Slot player={player} place="over" />
      <Notices session={player.session} />
      <div class="columns">
        <Slot player={player} place="beside" />
        {!player.session.access.narrowed.value && <Panel player={player} />}
      </div>
      {dragging.value && <div class="drop">{page("dropHere")}</div>}
    </>
  );
}

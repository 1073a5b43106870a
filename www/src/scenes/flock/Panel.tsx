// The flock's own part of the panel.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Player } from "../../core/player";
import { words } from "../../core/strings";
import { lazy } from "../../ui/Lazy";
import { OpenAsProgram } from "./program/OpenAsProgram";
import { playsTracks } from "./tracks/held";

const TracksFiles = lazy(() => import("./tracks/TracksFiles"));

export function Panel({ player }: { player: Player }): VNode {
  const { session } = player;
  const [isOpen, setOpen] = useState(false);
  if (playsTracks(session)) return <TracksFiles session={session} />;
  return (
    <>
      <OpenAsProgram player={player} />
      <div class="group">
        <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{words.flock.groups.tracks}</summary>
          {isOpen && <TracksFiles session={session} />}
        </details>
      </div>
    </>
  );
}

// Below the picture: play, step, rewind, and the buttons for the view.

import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formOf } from "../core/form";
import { linkWords } from "../core/linkWords";
import type { Player } from "../core/player";
import { decimal, fill, formatNumber, page } from "../core/strings";
import { transportOf } from "../core/transport";
import { ICONS, IconButton } from "./Icon";
import { isPanelHidden, type Stage, toggleFullScreen, togglePanel } from "./state";
import { Timeline } from "./Timeline";

const TEMPOS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
/** Below this share of the set speed, the page says that it runs in slow motion. */
const SLOW = 0.85;

function replayRemark({ session }: Player): string | undefined {
  const { replay, timeStep } = session.description.value;
  if (!replay) return undefined;
  const { replayEnds, replayLastChange, replayAgrees, replayDiffers } = linkWords;
  const coming = replay.checked ? replayEnds : replayLastChange;
  const text = replay.agrees === undefined ? coming : replay.agrees ? replayAgrees : replayDiffers;
  return fill(text, { time: decimal((replay.end * timeStep).toFixed(1)), step: formatNumber(replay.end) });
}

export function Remarks({ player, picture }: Stage): VNode | null {
  const running = transportOf(player).isRunning();
  const isRewound = useComputed(() => player.steps.value < player.farthest.value).value;
  const remarks = [
    replayRemark(player),
    player.session.gpu.run.value && page("alike"),
    running &&
      player.pace.value < SLOW &&
      page("slow", { percent: Math.round(player.pace.value * 100) || "<1" }),
    picture.stride.value > 1 && page("thinned", { stride: picture.stride.value }),
    isRewound && !running && page("rewound"),
    picture.cursor.isShown.value && page("cursorKeys"),
  ].filter(Boolean);
  return remarks.length > 0 ? <p class="caption remarks">{remarks.join(" ")}</p> : null;
}

export function PlayButton({ player }: { player: Player }): VNode {
  const running = transportOf(player).isRunning();
  return (
    <IconButton
      class="primary play"
      icon={running ? ICONS.pause : ICONS.play}
      label={page(running ? "pause" : "play")}
      onClick={() => transportOf(player).toggle()}
    />
  );
}

/** Where the picture is narrow, these wait behind a button. */
function Extras({ player: { session }, picture }: Stage): VNode {
  const tempo = Number(session.get("tempo"));
  return (
    <div class="extras">
      <IconButton
        icon={ICONS.dice}
        label={page("reseed")}
        title={page("seedIs", { seed: session.description.value.seed })}
        onClick={() => session.reseed()}
      />
      <select
        aria-label={page("tempo")}
        title={page("tempo")}
        value={tempo}
        disabled={session.access.isLocked("tempo")}
        onChange={(event) => session.set("tempo", Number(event.currentTarget.value))}
      >
        {[...new Set([...TEMPOS, tempo])]
          .sort((a, b) => a - b)
          .map((value) => (
            <option key={value} value={value}>
              {decimal(value)}×
            </option>
          ))}
      </select>
      <IconButton icon={ICONS.home} label={page("resetView")} onClick={() => picture.resetView()} />
      <IconButton
        icon={ICONS.panel}
        label={page(isPanelHidden.value ? "showPanel" : "hidePanel")}
        onClick={togglePanel}
      />
      {document.fullscreenEnabled && (
        <IconButton icon={ICONS.frame} label={page("fullScreen")} onClick={toggleFullScreen} />
      )}
    </div>
  );
}

export function Transport(stage: Stage): VNode {
  const { player } = stage;
  const { session } = player;
  const [isUnfolded, unfold] = useState(false);
  const isKiosk = useComputed(() => formOf(session) === "kiosk").value;
  return (
    <div class={isUnfolded ? "transport" : "transport folded"}>
      <PlayButton player={player} />
      <IconButton icon={ICONS.step} label={page("step")} onClick={() => transportOf(player).step()} />
      <IconButton icon={ICONS.restart} label={page("restart")} onClick={() => session.restart()} />
      <Timeline player={player} />
      {session.undoable.value.length > 0 && (
        <IconButton icon={ICONS.undo} label={page("undo")} onClick={() => session.undo()} />
      )}
      {!isKiosk && (
        <>
          <IconButton
            class="unfold"
            icon={ICONS.dots}
            label={page("moreButtons")}
            pressed={isUnfolded}
            onClick={() => unfold(!isUnfolded)}
          />
          <Extras {...stage} />
        </>
      )}
    </div>
  );
}

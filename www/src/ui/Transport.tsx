import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { decimal, page } from "../core/strings";
import { ICONS, IconButton } from "./Icon";
import type { Stage } from "./state";
import { Timeline } from "./Timeline";

const TEMPOS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
/** Below this share of the set speed, the page says that it runs in slow motion. */
const SLOW = 0.85;

export function Transport({ player, picture }: Stage): VNode {
  const { session } = player;
  const running = player.playing.value && !player.finished.value;
  const tempo = Number(session.get("tempo"));
  const isRewound = useComputed(() => player.steps.value < player.farthest.value).value;
  const remarks = [
    running &&
      player.pace.value < SLOW &&
      page("slow", { percent: Math.round(player.pace.value * 100) || "<1" }),
    picture.stride.value > 1 && page("thinned", { stride: picture.stride.value }),
    isRewound && !running && page("rewound"),
    picture.cursor.isShown.value && page("cursorKeys"),
  ].filter(Boolean);
  return (
    <div class="transport">
      {remarks.length > 0 && <p class="caption">{remarks.join(" ")}</p>}
      <div class="card">
        <IconButton
          class="primary"
          icon={running ? ICONS.pause : ICONS.play}
          label={page(running ? "pause" : "play")}
          onClick={() => player.toggle()}
        />
        <IconButton icon={ICONS.step} label={page("step")} onClick={() => void player.take(1, true)} />
        <IconButton icon={ICONS.restart} label={page("restart")} onClick={() => session.restart()} />
        <IconButton icon={ICONS.dice} label={page("reseed")} onClick={() => session.reseed()} />
        <select
          aria-label={page("tempo")}
          title={page("tempo")}
          value={tempo}
          disabled={session.access.isLocked("tempo")}
          onChange={(event) => session.set("tempo", event.currentTarget.value)}
        >
          {[...new Set([...TEMPOS, tempo])]
            .sort((a, b) => a - b)
            .map((value) => (
              <option key={value} value={value}>
                {decimal(value)}×
              </option>
            ))}
        </select>
        <Timeline player={player} />
      </div>
    </div>
  );
}

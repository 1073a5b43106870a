// The slider that rewinds the run, with the clock beneath it.

import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Player } from "../core/player";
import { decimal, page } from "../core/strings";
import { DRAG_INTERVAL, throttle } from "../core/throttle";

/** Milliseconds between changes of the clock during play. Each costs a layout, and none could be read sooner. */
const TICK = 125;

export function Timeline({ player }: { player: Player }): VNode {
  const { session } = player;
  const shown = useSignal({ steps: 0, farthest: 0 });
  const tick = useMemo(() => throttle(TICK), []);
  useSignalEffect(() => {
    const now = { steps: player.steps.value, farthest: player.farthest.value };
    tick(() => {
      shown.value = now;
    });
    if (!player.playing.value || player.finished.value) tick.flush();
  });
  const slider = useRef<HTMLInputElement>(null);
  const later = useMemo(() => throttle(DRAG_INTERVAL), []);
  /** The step that was asked for, until the run is there. */
  const goal = useSignal<number | undefined>(undefined);
  const seconds = (step: number, digits = 1): string =>
    decimal((step * session.description.value.timeStep).toFixed(digits));

  // This changes often, so it does without rendering.
  useSignalEffect(() => {
    const element = slider.current as HTMLInputElement;
    const [step, end] = [goal.value ?? shown.value.steps, shown.value.farthest];
    element.max = String(end);
    element.value = String(step);
    element.disabled = end === 0;
    element.style.visibility = session.description.value.repeatable ? "" : "hidden";
    element.style.setProperty("--filled", `${end > 0 ? (100 * step) / end : 0}%`);
    element.setAttribute("aria-valuetext", page("timeOf", { time: seconds(step), end: seconds(end) }));
  });
  const status = useComputed(() => {
    const { steps } = shown.value;
    if (player.playing.value && !player.finished.value) return page("clock", { time: seconds(steps) });
    return page("status", { step: steps, time: seconds(steps, 2) });
  });
  const scrub = (step: number): void => {
    goal.value = step;
    later(async () => {
      await player.seek(step);
      if (goal.peek() === step) goal.value = undefined;
    });
  };
  return (
    <div class="timeline">
      <input
        type="range"
        ref={slider}
        aria-label={page("rewind")}
        title={page("rewind")}
        onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
      />
      <span class="status">{status}</span>
    </div>
  );
}

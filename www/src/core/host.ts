// Answers the <flurry-scene> element that frames this page. public/flurry-scene.js is the other end.

import { effect, signal } from "@preact/signals";
import type { Player } from "./player";

export function answerHost(player: Player): void {
  if (parent === window) return;
  const { session, readings } = player;
  const isAsked = signal(false);
  effect(() => {
    const sample = isAsked.value && readings.history.value.at(-1);
    if (!sample) return;
    const { step, time, values } = sample;
    const numbers = Object.entries(values).map(([name, value]) => [name, Number.isNaN(value) ? null : value]);
    // A host that is a file has no origin to name.
    parent.postMessage({ flurry: "metrics", step, time, metrics: Object.fromEntries(numbers) }, "*");
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data?.flurry === "set") session.setUnchecked(String(data.name), String(data.value));
    else if (data?.flurry === "pause") player.pause();
    else if (data?.flurry === "play" && (!player.playing.peek() || player.finished.peek())) player.toggle();
    else if (data?.flurry === "report") isAsked.value = true;
  });
  parent.postMessage({ flurry: "ready" }, "*");
}

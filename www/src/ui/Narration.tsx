// The scene's state in words, for a screen reader.

import { signal, untracked, useComputed, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import type { Player } from "../core/player";
import { formatNumber, metricWords, page, unitName, words } from "../core/strings";
import { sceneModules } from "../scenes";

const spoken = signal("");

function describe({ session, readings, playing, finished }: Player): string {
  const { scene, preset, metrics, fileName } = session.description.value;
  const text = words[scene];
  const sample = readings.history.value.at(-1);
  const state = finished.value ? "hasEnded" : playing.value ? "isPlaying" : "isPaused";
  const followed = metrics.filter(({ name }) => readings.followed.value.includes(name));
  const measured = followed.flatMap(({ name, unit }) => {
    const value = sample?.values[name] ?? Number.NaN;
    return Number.isNaN(value)
      ? []
      : `${metricWords(scene, name).label} ${formatNumber(value)} ${unitName(unit)}`.trim();
  });
  return [
    `${text.label}, ${fileName ?? text.presets[preset].label}.`,
    `${text.params.count.label} ${formatNumber(sceneModules[scene].population?.(session) ?? Number(session.get("count")))}.`,
    page(state, { time: formatNumber(sample?.time ?? 0) }),
    measured.length > 0 ? `${measured.join(", ")}.` : "",
    sceneModules[scene].summary?.(session) ?? "",
  ].join(" ");
}

/** Has a screen reader say the description now. */
export function narrate(player: Player): void {
  const text = untracked(() => describe(player));
  // The same words again would not be read out.
  spoken.value = text === spoken.peek() ? `${text}\u00a0` : text;
}

export function Narration({ player }: { player: Player }): VNode {
  const description = useComputed(() => `${describe(player)} ${page("cursorKeys")}`);
  // Only these are worth an interruption.
  useSignalEffect(() => {
    player.session.opened.value;
    if (player.playing.value && !player.finished.value) return undefined;
    const timer = setTimeout(() => narrate(player), 100);
    return () => clearTimeout(timer);
  });
  return (
    <div class="unseen">
      <p id="narration">{description}</p>
      <p aria-live="polite">{spoken}</p>
    </div>
  );
}

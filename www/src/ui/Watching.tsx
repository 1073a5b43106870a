// While one only watches a spectacle, the picture fills the window and the controls fade. They keep their
// places, also for a screen reader, and any sign of life brings them back.

import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { sceneModules } from "../scenes";
import { SIGNS_OF_LIFE } from "./IdleReturn";
import { dialog, filming, type Stage } from "./state";

/** Milliseconds without a sign of life. */
const PATIENCE = 7000;
/** What a link may name and still be only for watching. */
const NEUTRAL = ["lang", "theme", "background"];
/** Controls are in use while the mouse rests on them or they have the focus. */
const IN_USE = ":is(.topbar, .columns, .readings, .tools, .transport):is(:hover, :focus-within)";

export function Watching({ player }: Stage): null {
  const { session } = player;
  const mayFade = useComputed(() => {
    const { scene, framing } = session.description.value;
    const isBusy = dialog.value || filming.value || session.notices.value.length > 0;
    const isPlain = framing.every(([name]) => NEUTRAL.includes(name));
    return player.playing.value && isPlain && !isBusy && sceneModules[scene].isSpectacle?.(session);
  }).value;

  useEffect(() => {
    if (!mayFade || matchMedia("(prefers-reduced-motion), (forced-colors)").matches) return undefined;
    const { dataset, style } = document.documentElement;
    let timer: number | undefined;
    let swallowUntil = 0;
    const fade = (): void => {
      const view = document.querySelector(".view")?.getBoundingClientRect();
      if (!view || document.querySelector(IN_USE)) return;
      const gaps = [view.top, innerWidth - view.right, innerHeight - view.bottom, view.left];
      style.setProperty("--to-window", gaps.map((gap) => `${-gap}px`).join(" "));
      dataset.watching = "";
    };
    const wake = (event?: Event): void => {
      // The tap that brings a button back must not also press it.
      if (event?.type === "click" && event.timeStamp < swallowUntil) event.stopPropagation();
      if (event?.type === "pointerdown") swallowUntil = "watching" in dataset ? event.timeStamp + 600 : 0;
      delete dataset.watching;
      clearTimeout(timer);
      timer = window.setTimeout(fade, PATIENCE);
    };
    const signs = [...SIGNS_OF_LIFE, "focusin", "click", "resize"];
    for (const sign of signs) addEventListener(sign, wake, { capture: true, passive: true });
    wake();
    return () => {
      delete dataset.watching;
      clearTimeout(timer);
      for (const sign of signs) removeEventListener(sign, wake, { capture: true });
    };
  }, [mayFade]);
  return null;
}

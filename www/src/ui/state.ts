// What is open or under way in the page. None of it goes in a link.

import { signal } from "@preact/signals";
import type { Player } from "../core/player";
import type { Picture } from "../render/picture";

export interface Stage {
  player: Player;
  picture: Picture;
}

export const dialog = signal<
  "share" | "save" | "options" | "help" | "device" | "about" | "columns" | undefined
>(undefined);

export function showDialog(name?: typeof dialog.value): void {
  dialog.value = name;
}

export const isPanelHidden = signal(false);

export function togglePanel(): void {
  isPanelHidden.value = !isPanelHidden.value;
}

/** The video clip that is being recorded. */
export const filming = signal<{ seconds: number; stop(): void } | undefined>(undefined);

/** Whether the browser would not let the last link be copied. */
export const copyRefused = signal(false);

export function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  // A frame may forbid it, and then its button is not shown.
  change?.catch(() => {});
}

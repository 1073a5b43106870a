// What Play and Step act on: the run, unless a view shows something else that unfolds, such as a search.

import { signal } from "@preact/signals";
import type { Player } from "./player";

export interface Transport {
  isRunning(): boolean;
  toggle(): void;
  step(): void;
}

export const borrowedTransport = signal<Transport | undefined>(undefined);

export function transportOf(player: Player): Transport {
  return (
    borrowedTransport.value ?? {
      isRunning: () => player.playing.value && !player.finished.value,
      toggle: () => player.toggle(),
      step: () => void player.take(1, true),
    }
  );
}

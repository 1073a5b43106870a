// Goes through some of the flakes, always the same ones.

import type { Column } from "../../core/engine";

/**
 * Visits one flake in `stride`, leaving out those that a loop hides. A loop hands its flakes from the
 * first half of the slots to the second, so there the same ones are taken from each half.
 */
export function eachShown(
  { x, shown }: Record<"x" | "shown", Column>,
  stride: number,
  visit: (slot: number) => void,
): void {
  const looping = shown.length > 0;
  const part = looping ? x.length / 2 : x.length;
  for (let first = 0; first < x.length; first += part) {
    for (let slot = first; slot < first + part; slot += stride) if (!looping || shown[slot] > 0) visit(slot);
  }
}

import { signal } from "@preact/signals";

const SMALL = matchMedia("(max-width: 56rem), (max-height: 30rem)");

/** Whether a card would hide most of the picture, and so belongs in the panel. */
export const isSmall = signal(SMALL.matches);
SMALL.addEventListener("change", () => {
  isSmall.value = SMALL.matches;
});

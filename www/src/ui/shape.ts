// How much room the page has. It is measured in the theme's own type, which a media query cannot do.

import { computed, signal } from "@preact/signals";

/** It is 1 rem across, and so tells of every change in the size of the type. */
const gauge = Object.assign(document.createElement("div"), { className: "gauge" });
document.body.append(gauge);

function measure(): [width: number, height: number] {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return [innerWidth / rem, innerHeight / rem];
}

/** In rem. */
export const room = signal(measure());
const follow = (): void => {
  room.value = measure();
};
new ResizeObserver(follow).observe(gauge);
addEventListener("resize", follow);

/** The controls go below the picture, and not beside it. */
export const isUpright = computed(() => {
  const [width, height] = room.value;
  return width < height ? width < 56 : width < 30;
});

/** The tools go above the picture, and not beside it. */
export const isNarrow = computed(() => room.value[0] < 56);

/** There is no room for a scene's cards beside the plot, so they go with the controls. */
export const isSmall = computed(() => isNarrow.value || room.value[1] < 34);

/** A section and the panel each get a column. */
export const isBroad = computed(() => room.value[0] >= 76);

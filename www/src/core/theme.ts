// The colour theme, which is remembered on the device.

import { computed, effect, signal } from "@preact/signals";

export const THEMES = ["auto", "light", "dark", "projector"] as const;
export type Theme = (typeof THEMES)[number];

const KEY = "flurry.v1.theme";

function stored(): Theme {
  try {
    return THEMES.find((theme) => theme === localStorage.getItem(KEY)) ?? "auto";
  } catch {
    return "auto";
  }
}

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

export const chosenTheme = signal(stored());

export const theme = computed(() => {
  if (chosenTheme.value !== "auto") return chosenTheme.value;
  return systemIsDark.value ? "dark" : "light";
});

export function chooseTheme(choice: Theme): void {
  chosenTheme.value = choice;
  try {
    localStorage.setItem(KEY, choice);
  } catch {
    // With storage blocked, the choice lasts until the page closes.
  }
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

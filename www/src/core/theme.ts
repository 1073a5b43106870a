// The colour theme, which is remembered on the device.

import { computed, effect, signal } from "@preact/signals";
import { stored } from "./storage";

export const THEMES = ["auto", "light", "dark", "projector"] as const;
export type Theme = (typeof THEMES)[number];

export const chosenTheme = stored<Theme>({
  name: "theme",
  version: 1,
  fallback: "auto",
  read: (parsed) => THEMES.find((theme) => theme === parsed),
  quiet: true,
});

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

export const theme = computed(() => {
  if (chosenTheme.current.value !== "auto") return chosenTheme.current.value;
  return systemIsDark.value ? "dark" : "light";
});

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

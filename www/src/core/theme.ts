// The colour theme. It is remembered on the device, and a link may ask for another.

import { computed, effect, signal } from "@preact/signals";
import type { Session } from "./session";
import { stored } from "./storage";

export const THEMES = ["auto", "light", "dark", "projector"] as const;
export type Theme = (typeof THEMES)[number];

const known = (name: unknown): Theme | undefined => THEMES.find((theme) => theme === name);
const remembered = stored<Theme>({ name: "theme", version: 1, fallback: "auto", read: known, quiet: true });
const linked = signal<Theme | undefined>(undefined);

export const chosenTheme = computed(() => linked.value ?? remembered.current.value);

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

export const theme = computed(() => {
  if (chosenTheme.value !== "auto") return chosenTheme.value;
  return systemIsDark.value ? "dark" : "light";
});

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function followLinkedTheme(session: Session): void {
  effect(() => {
    linked.value = known(session.framing("theme"));
  });
}

export function chooseTheme(session: Session, name: Theme): void {
  remembered.save(name);
  if (linked.peek()) session.frame({ theme: undefined });
}

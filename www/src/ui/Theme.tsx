import type { VNode } from "preact";
import type { Session } from "../core/session";
import { page } from "../core/strings";
import { chooseTheme, chosenTheme, THEMES, type Theme } from "../core/theme";

const LABELS = {
  auto: "themeAuto",
  light: "themeLight",
  dark: "themeDark",
  projector: "themeProjector",
} as const;

export function ThemeChoice({ session }: { session: Session }): VNode {
  return (
    <label class="theme">
      {page("theme")}
      <select
        value={chosenTheme.value}
        onChange={(event) => chooseTheme(session, event.currentTarget.value as Theme)}
      >
        {THEMES.map((name) => (
          <option key={name} value={name}>
            {page(LABELS[name])}
          </option>
        ))}
      </select>
    </label>
  );
}

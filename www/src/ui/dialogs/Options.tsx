// How the page looks and speaks, and what the device can do.

import type { VNode } from "preact";
import { formatNumber, page } from "../../core/strings";
import { chooseTheme, chosenTheme, THEMES, type Theme } from "../../core/theme";
import { LanguageChoice } from "../Language";
import { type Stage, showDialog } from "../state";
import "./dialogs.css";

const LABELS = {
  auto: "themeAuto",
  light: "themeLight",
  dark: "themeDark",
  projector: "themeProjector",
} as const;

export default function Options({ player: { session, stepTime } }: Stage): VNode {
  return (
    <div class="sheet">
      <LanguageChoice session={session} />
      <label class="line">
        <span>{page("theme")}</span>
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
      <label class="line">
        <span>{page("plainBackground")}</span>
        <input
          type="checkbox"
          class="switch"
          checked={session.framing("background") === "plain"}
          onChange={(event) =>
            session.frame({ background: event.currentTarget.checked ? "plain" : undefined })
          }
        />
      </label>
      <button type="button" class="button" onClick={() => showDialog("device")}>
        {page("deviceTitle")}
      </button>
      {stepTime.value !== undefined && (
        <p class="help">{page("stepTime", { time: formatNumber(stepTime.value) })}</p>
      )}
    </div>
  );
}

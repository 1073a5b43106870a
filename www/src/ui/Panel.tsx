import type { VNode } from "preact";
import iconUrl from "../../icon.svg";
import type { Control as Row } from "../../pkg/flurry";
import type { Player } from "../core/player";
import { page, words } from "../core/strings";
import { chooseTheme, chosenTheme, THEMES, type Theme } from "../core/theme";
import { sceneModules } from "../scenes";
import { Control } from "./Control";
import { Measures } from "./Measures";
import { Presets } from "./Presets";
import { Share } from "./Share";

const THEME_LABELS = {
  auto: "themeAuto",
  light: "themeLight",
  dark: "themeDark",
  projector: "themeProjector",
} as const;

export function Panel({ player }: { player: Player }): VNode {
  const { session } = player;
  const { scene, scenes, preset, controls } = session.description.value;
  const text = words[scene];
  const Extras = sceneModules[scene].Panel;
  // The transport has the playback group.
  const shown = controls.filter(({ relevant, param }) => relevant && param.group !== "playback");
  const folded = shown.filter(({ param }) => !param.main);
  const control = (row: Row): VNode => (
    <Control key={row.param.name} row={row} words={text.params[row.param.name]} session={session} />
  );
  return (
    <aside class="panel" aria-label={page("settings")}>
      <header>
        <h1>
          <img src={iconUrl} alt="" />
          Flurry
        </h1>
        <nav class="segments" aria-label={page("scenes")}>
          {scenes.map(({ name, presets }) => (
            <button
              type="button"
              key={name}
              aria-pressed={name === scene}
              onClick={() => name !== scene && session.open(`scene=${name}&preset=${presets[0]}`)}
            >
              {words[name].label}
            </button>
          ))}
        </nav>
      </header>
      <div class="scroll" key={scene}>
        <Presets session={session} />
        <section>
          {shown.filter(({ param }) => param.main).map(control)}
          {Extras && <Extras player={player} />}
        </section>
        {[...new Set(folded.map(({ param }) => param.group))].map((group) => (
          <details key={group}>
            <summary>{text.groups[group]}</summary>
            {folded.filter(({ param }) => param.group === group).map(control)}
          </details>
        ))}
        <label class="theme">
          {page("theme")}
          <select
            value={chosenTheme.value}
            onChange={(event) => chooseTheme(event.currentTarget.value as Theme)}
          >
            {THEMES.map((name) => (
              <option key={name} value={name}>
                {page(THEME_LABELS[name])}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Measures key={`${scene} ${preset}`} player={player} />
      <Share session={session} />
    </aside>
  );
}

import type { VNode } from "preact";
import iconUrl from "../../icon.svg";
import type { Control as Row } from "../../pkg/flurry";
import type { Player } from "../core/player";
import { page, tabLabel, words } from "../core/strings";
import { sceneModules } from "../scenes";
import { SceneControl } from "./Control";
import { Footer } from "./Footer";
import { ICONS, IconButton } from "./Icon";
import { LanguageChoice } from "./Language";
import { Measures } from "./Measures";
import { Presets } from "./Presets";
import { SectionButtons } from "./Slots";
import { showDialog } from "./state";
import { Task } from "./Task";
import { ThemeChoice } from "./Theme";

export function Panel({ player }: { player: Player }): VNode {
  const { session } = player;
  const { scene, scenes, preset, controls } = session.description.value;
  const text = words[scene];
  const Extras = sceneModules[scene].Panel;
  // The transport has the playback group.
  const shown = controls.filter(({ relevant, param }) => relevant && param.group !== "playback");
  const listed = session.access.shown.value?.flatMap((name) =>
    shown.filter(({ param }) => param.name === name),
  );
  const folded = listed ? [] : shown.filter(({ param }) => !param.main);
  const { offersPresets } = session.access;
  const control = (row: Row): VNode => <SceneControl key={row.param.name} row={row} session={session} />;
  return (
    <aside class="panel" aria-label={page("settings")}>
      <header>
        <h1>
          <img src={iconUrl} alt="" />
          Flurry
        </h1>
        <nav class="segments" aria-label={page("scenes")} hidden={!offersPresets}>
          {scenes.map(({ name, presets }) => (
            <button
              type="button"
              key={name}
              aria-pressed={name === scene}
              onClick={() => name !== scene && session.openScene(`scene=${name}&preset=${presets[0]}`)}
            >
              {tabLabel(name)}
            </button>
          ))}
        </nav>
        <IconButton icon={ICONS.help} label={page("help")} onClick={() => showDialog("help")} />
      </header>
      <nav class="menu" aria-label={page("menu")}>
        <SectionButtons session={session} />
      </nav>
      <div class="scroll" key={scene}>
        <Task session={session} />
        {offersPresets && <Presets session={session} />}
        <section>
          {(listed ?? shown.filter(({ param }) => param.main)).map(control)}
          {Extras && <Extras player={player} />}
        </section>
        {[...new Set(folded.map(({ param }) => param.group))].map((group) => (
          <details key={group}>
            <summary>{text.groups[group]}</summary>
            {folded.filter(({ param }) => param.group === group).map(control)}
          </details>
        ))}
        <LanguageChoice session={session} />
        <ThemeChoice session={session} />
        <button type="button" class="aside" onClick={() => showDialog("device")}>
          {page("deviceTitle")}
        </button>
      </div>
      <Measures key={`${scene} ${preset}`} player={player} />
      <Footer session={session} />
    </aside>
  );
}

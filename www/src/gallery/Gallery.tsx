// Every preset of every scene.

import type { VNode } from "preact";
import type { Player } from "../core/player";
import { words } from "../core/strings";
import { openPreset } from "../ui/featured";
import { closeSection } from "../ui/sections";
import { Thumbnail } from "./Thumbnail";
import "./gallery.css";

export default function Gallery({ player: { session } }: { player: Player }): VNode {
  const open = (scene: string, preset: string): void => {
    openPreset(session, scene, preset);
    closeSection(session, "gallery");
  };
  return (
    <>
      {session.description.value.scenes.map(({ name: scene, presets }) => (
        <div key={scene}>
          <h3>{words[scene].label}</h3>
          <ul>
            {presets.map((preset) => {
              const { label, help } = words[scene].presets[preset];
              return (
                <li key={preset}>
                  <button type="button" onClick={() => open(scene, preset)}>
                    <Thumbnail scene={scene} preset={preset} />
                    <strong>{label}</strong>
                    <span class="help">{help}</span>
                  </button>
                </li>
              );
            })}
          </ul>
        </div>
      ))}
    </>
  );
}

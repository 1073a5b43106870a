// Every preset of every scene. scripts/gallery.js makes the pictures.

import type { VNode } from "preact";
import type { Player } from "../core/player";
import { words } from "../core/strings";
import "./gallery.css";

const PICTURES = import.meta.glob<string>("../../gallery/*.webp", { eager: true, import: "default" });

export default function Gallery({ player: { session } }: { player: Player }): VNode {
  const open = (scene: string, preset: string): void => {
    session.openScene(`scene=${scene}&preset=${preset}`);
    session.frame({ gallery: undefined });
    document.getElementById("open-gallery")?.focus();
  };
  return (
    <>
      {session.description.value.scenes.map(({ name: scene, presets }) => (
        <div key={scene}>
          <h3>{words[scene].label}</h3>
          <ul>
            {presets.map((preset) => {
              const picture = PICTURES[`../../gallery/${scene}-${preset}.webp`];
              const { label, help } = words[scene].presets[preset];
              return (
                <li key={preset}>
                  <button type="button" onClick={() => open(scene, preset)}>
                    {picture ? <img src={picture} alt="" loading="lazy" /> : <span class="blank" />}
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

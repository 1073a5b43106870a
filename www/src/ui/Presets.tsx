import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { saved } from "../core/saved";
import type { Session } from "../core/session";
import { page, words } from "../core/strings";

/** A longer list is folded to this many, so that the main controls stay in sight. */
const FOLDED = 7;

export function Presets({ session }: { session: Session }): VNode {
  const { scene, scenes, preset, terrain } = session.description.value;
  const [unfolded, unfold] = useState(false);
  const all = scenes.find(({ name }) => name === scene)?.presets ?? [];
  const folds = all.length > FOLDED + 2;
  const text = words[scene].presets;
  return (
    <section aria-label={page("presets")}>
      <div class="chips">
        {all.map((name, index) => (
          <button
            type="button"
            key={name}
            data-preset={name}
            aria-pressed={name === preset && !terrain?.file}
            title={text[name].help}
            hidden={folds && !unfolded && index >= FOLDED && name !== preset}
            onClick={() => session.openScene(`scene=${scene}&preset=${name}`)}
          >
            {text[name].label}
          </button>
        ))}
        {saved.current.value
          .filter(({ link }) => link.startsWith(`scene=${scene}&`))
          .slice(unfolded ? 0 : -FOLDED)
          .map(({ name, link }) => (
            <button type="button" key={name} class="saved" dir="auto" onClick={() => session.open(link)}>
              {name}
            </button>
          ))}
        {folds && (
          <button type="button" class="fold" aria-expanded={unfolded} onClick={() => unfold(!unfolded)}>
            {unfolded ? page("fewerPresets") : page("allPresets", { count: all.length })}
          </button>
        )}
      </div>
      <p class="about">{terrain?.file ? page("walkingOn", { name: terrain.file }) : text[preset].help}</p>
    </section>
  );
}

// The preset in use, what it shows or how it was changed, and the choice of another.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { formOf } from "../core/form";
import { isSuited } from "../core/opening";
import { saved } from "../core/saved";
import type { Session } from "../core/session";
import { page, words } from "../core/strings";
import { Thumbnail } from "../gallery/Thumbnail";
import { changesOf, openPreset } from "./featured";
import { ICONS, Icon } from "./Icon";

/** More changes than this are only counted. */
const MOST_NAMED = 3;

function About({ session }: { session: Session }): VNode {
  const { scene, preset, terrain } = session.description.value;
  if (terrain?.file) return <p class="about">{page("walkingOn", { name: terrain.file })}</p>;
  const changes = changesOf(session).filter(
    ({ row: { param, value } }) =>
      param.applies !== "display" && !(param.name === "count" && isSuited(preset, value)),
  );
  const names = changes.slice(0, MOST_NAMED).map(({ label }) => label);
  const more = changes.length - names.length;
  // The description keeps its room, so that the slider in hand does not move when it goes.
  return (
    <div class="about stacked">
      <p class={changes.length > 0 ? "outdated" : ""}>{words[scene].presets[preset].help}</p>
      {changes.length > 0 && (
        <p>{page(more > 0 ? "changedMore" : "changed", { names: names.join(", "), more })}</p>
      )}
    </div>
  );
}

export function Presets({ session }: { session: Session }): VNode {
  const { scene, scenes, preset, terrain } = session.description.value;
  const [isOpen, setOpen] = useState(false);
  const picker = useRef<HTMLButtonElement>(null);
  const all = scenes.find(({ name }) => name === scene)?.presets ?? [];
  const own = saved.current.value.filter(({ link }) => link.startsWith(`scene=${scene}&`));
  const text = words[scene].presets;
  const close = (): void => {
    setOpen(false);
    picker.current?.focus();
  };
  const choose = (open: () => void): void => {
    close();
    open();
  };
  return (
    <section
      class="presets"
      aria-label={page("presets")}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <button
        type="button"
        class="picker"
        ref={picker}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Thumbnail scene={scene} preset={preset} />
        <span>
          <strong>{terrain?.file ?? text[preset].label}</strong>
          <span class="help">{page("choosePreset", { count: all.length })}</span>
        </span>
        <Icon path={ICONS.more} />
      </button>
      {isOpen && (
        <div class="tiles">
          {!formOf(session) &&
            own.map(({ name, link }) => (
              <button
                type="button"
                key={name}
                class="saved"
                dir="auto"
                onClick={() => choose(() => session.open(link))}
              >
                {name}
              </button>
            ))}
          {all.map((name) => (
            <button
              type="button"
              key={name}
              data-preset={name}
              aria-pressed={name === preset && !terrain?.file}
              title={text[name].help}
              onClick={() => choose(() => openPreset(session, scene, name))}
            >
              <Thumbnail scene={scene} preset={name} />
              {text[name].label}
            </button>
          ))}
        </div>
      )}
      <About session={session} />
    </section>
  );
}

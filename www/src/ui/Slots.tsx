// The buttons that open the sections, and the places where they show.

import { useComputed } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Player } from "../core/player";
import type { Session } from "../core/session";
import { page } from "../core/strings";
import { ICONS, IconButton } from "./Icon";
import { lazy } from "./Lazy";
import { closeSection, closing, openSections, SECTIONS, type Section } from "./sections";

const contents = new Map<Section, ComponentType<{ player: Player }>>(
  SECTIONS.map((section) => [section, lazy(section.load, () => <progress aria-label={page("loading")} />)]),
);

export function SectionButtons({ session }: { session: Session }): VNode {
  const toggle = (section: Section): void => {
    const rivals = SECTIONS.filter(({ place }) => ["over", section.place].includes(place)).map(closing);
    const opened = Object.assign({}, ...rivals, { [section.name]: section.opensOn });
    session.frame(session.framing(section.name) ? closing(section) : opened);
  };
  return (
    <>
      {SECTIONS.filter(({ name }) => session.access.offersSections || session.framing(name)).map(
        (section) => (
          <button
            type="button"
            key={section.name}
            class="button"
            id={`open-${section.name}`}
            aria-expanded={session.framing(section.name) !== undefined}
            onClick={() => toggle(section)}
          >
            {page(section.label)}
          </button>
        ),
      )}
    </>
  );
}

function Frame({ player, section }: { player: Player; section: Section }): VNode {
  const Content = contents.get(section) as ComponentType<{ player: Player }>;
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (document.activeElement?.closest(".topbar")) element.current?.focus();
  }, []);
  return (
    <section class={`section ${section.name}`} aria-label={page(section.label)} tabIndex={-1} ref={element}>
      {/* A lesson's step has a head of its own. */}
      <header hidden={section.place === "beside" && player.session.access.narrowed.value !== undefined}>
        <h2>{page(section.label)}</h2>
        <IconButton
          icon={ICONS.close}
          label={page("closePart", { name: page(section.label) })}
          onClick={() => closeSection(player.session, section.name)}
        />
      </header>
      <div class="content">
        <Content player={player} />
      </div>
    </section>
  );
}

export function Slot({ player, place }: { player: Player; place: Section["place"] }): VNode | null {
  // Text compares by value, so a change of a slider does not draw the sections again.
  const names = useComputed(() => `${openSections(player.session, place).map(({ name }) => name)}`).value;
  if (!names) return null;
  return (
    <div class={place}>
      {SECTIONS.filter(({ name }) => names.split(",").includes(name)).map((section) => (
        <Frame key={section.name} player={player} section={section} />
      ))}
    </div>
  );
}

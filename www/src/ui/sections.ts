// The parts of the page that are fetched only when asked for. A new one is a row here, its label under
// the same name in strings/*/page.json, and a name in src/run/page_options.rs.

import type { ComponentType } from "preact";
import type { Player } from "../core/player";
import type { Session } from "../core/session";
import type { page } from "../core/strings";

export interface Section {
  /** It is open while the link has this name, as in `lesson=three-rules`. */
  name: string;
  label: Parameters<typeof page>[0];
  /** The value that its button gives the name. */
  opensOn: string;
  /** Other names of the link that go when it closes. */
  owns?: string[];
  /** In a column beside the picture (above the controls on a phone), or in place of the picture. */
  place: "beside" | "over";
  load(): Promise<{ default: ComponentType<{ player: Player }> }>;
}

export const SECTIONS: Section[] = [
  {
    name: "lesson",
    label: "lessons",
    opensOn: "all",
    owns: ["step", "lesson_text", "lesson_view", "handin"],
    place: "beside",
    load: () => import("../lessons/Lessons"),
  },
  {
    name: "editor",
    label: "editor",
    opensOn: "open",
    place: "beside",
    load: () => import("../editor/Editor"),
  },
  // Lab
  {
    name: "lab",
    label: "lab",
    opensOn: "open",
    owns: ["experiment"],
    place: "over",
    load: () => import("../lab/Lab"),
  },
  // Gallery
  {
    name: "gallery",
    label: "gallery",
    opensOn: "all",
    place: "over",
    load: () => import("../gallery/Gallery"),
  },
];

/** The change to a link's names that closes a section. */
export function closing({ name, owns = [] }: Section): Record<string, undefined> {
  return Object.fromEntries([name, ...owns].map((name) => [name, undefined]));
}

export function closeSection(session: Session, name: string): void {
  for (const section of SECTIONS) if (section.name === name) session.frame(closing(section));
  // Of these two, only one is on show and can take the focus.
  setTimeout(() => {
    for (const id of [`open-${name}`, "menu"]) document.getElementById(id)?.focus();
  });
}

/** The sections that are open in one place. */
export function openSections(session: Session, place: Section["place"]): Section[] {
  return SECTIONS.filter((section) => section.place === place && session.framing(section.name));
}

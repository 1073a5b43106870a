// Which controls are on show, and which are locked. A teacher's link says so, and a lesson may too.

import { computed, signal } from "@preact/signals";
import type { Control, Value } from "../../pkg/flurry";
import type { Session } from "./session";

/** In a list of controls, this stands for the scene tabs and the presets. */
export const PRESETS = "presets";

/** Among the locked controls, this stands for the tools that work on the picture. */
export const TOOLS = "tools";

/** A link with any of these names was set up by someone for others. */
const OF_A_TEACHER = ["title", "task", "controls", "locked", "ui"];

export type Homes = Record<string, Value>;

export class Access {
  /** While this is set, a lesson's step takes the panel's place, and shows only these parameters. */
  readonly narrowed = signal<string[] | undefined>(undefined);
  /** The names on show, or nothing for all of them. */
  readonly shown = computed(() => this.narrowed.value ?? this.listed("controls"));
  /** All that the link's locks cover. The core decides that, and what would break one. */
  readonly locked = computed(() => this.session.description.value.locked);
  /** The values that a teacher's link opened with. */
  readonly homes = signal<Homes | undefined>(undefined);

  constructor(private readonly session: Session) {}

  /** One of the link's lists. */
  listed(name: string): string[] | undefined {
    return this.session.framing(name)?.replaceAll("-", "_").split(",");
  }

  /** Call when a link has been opened, with the values that it first had if it has been changed since. */
  takeHomes(known?: Homes): void {
    const { controls, framing } = this.session.description.peek();
    const values = controls.map(({ param, value }) => [param.name, value]);
    const isTeachers = framing.some(([name]) => OF_A_TEACHER.includes(name));
    this.homes.value = known ?? (isTeachers ? Object.fromEntries(values) : undefined);
  }

  /** Where Reset goes: to the teacher's value, or else the preset's. */
  home({ param, base }: Control): Value {
    return this.homes.value?.[param.name] ?? base;
  }

  isShown(name: string): boolean {
    return this.shown.value?.includes(name) ?? true;
  }

  isLocked(name: string): boolean {
    return this.locked.value.includes(name);
  }

  /** A lesson's step offers only the tools that it names, as in `tool:select`. */
  offersTool(name: string): boolean {
    return this.narrowed.value?.includes(`tool:${name}`) ?? !this.isLocked(TOOLS);
  }

  /** Another preset would change the locked values, so any lock takes the presets away. */
  get offersPresets(): boolean {
    return this.isShown(PRESETS) && this.locked.value.length === 0;
  }

  /** A teacher's link that hides the presets also hides the other ways out of its task. */
  get offersSections(): boolean {
    return (this.listed("controls")?.includes(PRESETS) ?? true) && this.locked.value.length === 0;
  }
}

// Which controls are on show, and which are locked. A teacher's link says so, and a lesson may too.

import { computed, signal } from "@preact/signals";
import type { Session } from "./session";

/** In a list of controls, this stands for the scene tabs and the presets. */
export const PRESETS = "presets";

/** Among the locked controls, this stands for the tools that work on the picture. */
export const TOOLS = "tools";

export class Access {
  /** While this is set, a lesson's step takes the panel's place, and shows only these parameters. */
  readonly narrowed = signal<string[] | undefined>(undefined);
  /** The names on show, or nothing for all of them. */
  readonly shown = computed(() => this.narrowed.value ?? this.listed("controls"));
  readonly locked = computed(() => this.listed("locked") ?? []);

  constructor(private readonly session: Session) {}

  /** One of the link's lists. */
  listed(name: string): string[] | undefined {
    return this.session.framing(name)?.replaceAll("-", "_").split(",");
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

// The page's one handle on the core. Every change goes through here, and comes out as signals.

import { batch, computed, type Signal, signal } from "@preact/signals";
import { type Description, type Message, Playground, type Value } from "../../pkg/flurry";
import { Access } from "./access";
import { Baker } from "./baker";
import "./linkWords";
import { page } from "./strings";

const MOST_NOTICES = 8;

/** A message of the core, or the page's own words. */
export type Notice = Message | string;

/** As the scripting interface gives it. */
export function inEnglish(notice: Notice): string {
  return typeof notice === "string" ? notice : Playground.english(notice);
}

/** What the browser's history needs to know about a change. */
export interface AddressListener {
  /** The present run is about to be replaced; `link` would bring it back. */
  leaving(link: string): void;
  changed(link: string): void;
}

export class Session {
  core: Playground;
  readonly description: Signal<Description>;
  private readonly values = computed(() => {
    const { controls, attachments } = this.description.value;
    return new Map([...controls.map(({ param, value }) => [param.name, value] as const), ...attachments]);
  });
  readonly notices = signal<Notice[]>([]);
  /** Goes up each time that a run starts from step 0. */
  readonly runs = signal(0);
  /** Goes up each time that a link or a file is opened. */
  readonly opened = signal(0);
  /** The actions that take back each edit of the marks, newest last. */
  readonly undoable = signal<string[][]>([]);
  /** The link of the run, as of the last change that succeeded. */
  address: string;
  listener?: AddressListener;
  /** The scene that was last opened from a file, as the core read it. */
  asset?: Uint8Array;
  readonly baker: Baker;
  readonly access = new Access(this);

  constructor(link: string) {
    this.core = new Playground(link, true);
    this.description = signal(this.core.describe());
    this.address = this.core.address();
    this.core.takeEffects();
    this.notify(...this.core.takeNotices());
    this.baker = new Baker(this);
  }

  notify(...notices: Notice[]): void {
    if (notices.length === 0) return;
    const all = [...this.notices.peek(), ...notices];
    const distinct = new Map(all.map((notice) => [JSON.stringify(notice), notice]));
    this.notices.value = [...distinct.values()].slice(-MOST_NOTICES);
  }

  dismiss(notice: Notice): void {
    this.notices.value = this.notices.peek().filter((other) => other !== notice);
  }

  /** Reads the core again, as after a recorded change has played. */
  refresh(): void {
    this.description.value = this.core.describe();
  }

  /** Makes a change, and gives the notices that it caused. */
  private change(job: () => void, opens = false): Notice[] {
    return batch(() => {
      job();
      const { restarted, lost, marksCleared } = this.core.takeEffects();
      if (opens) {
        this.notices.value = [];
        this.opened.value++;
      } else if (lost) this.listener?.leaving(lost);
      if (opens || marksCleared) this.undoable.value = [];
      if (restarted) this.runs.value++;
      const notices = this.core.takeNotices();
      this.notify(...notices);
      this.refresh();
      this.address = this.core.address();
      // A link that could not be read in full stays in the address bar, so that nothing of it is lost.
      if (!opens || notices.length === 0) this.listener?.changed(this.address);
      return notices;
    });
  }

  /** Has `job` open a link. */
  private enter(leaves: boolean, job: () => void): Notice[] {
    if (leaves) this.listener?.leaving(this.core.link(true));
    return this.change(job, true);
  }

  /** Opens a link in a way that the Back button undoes. Only the language and the theme carry over. */
  open(link: string, leaves = true): Notice[] {
    return this.enter(leaves, () => {
      const kept = this.description
        .peek()
        .framing.filter(([name]) => ["lang", "theme", "background"].includes(name));
      this.core.open(link);
      const own = new Map(this.core.describe().framing);
      for (const [name, text] of kept) this.core.frame(name, own.get(name) ?? text);
    });
  }

  /** Follows an address that the browser has already moved to. */
  load(link: string): Notice[] {
    return this.open(link, false);
  }

  /** As `open`, but the page stays as it is (task, lesson, lab), except where the link says otherwise. */
  openScene(link: string): Notice[] {
    return this.enter(true, () => this.core.openScene(link));
  }

  /** What `read` gives of the core, as if the link had these names and this pause. Nothing is changed. */
  asIf<T>(names: Record<string, string>, paused: boolean, read: (core: Playground) => T): T {
    const { core } = this;
    const { framing, opensPaused } = this.description.peek();
    const own = new Map(framing);
    for (const [name, text] of Object.entries(names)) core.frame(name, text);
    core.setOpensPaused(paused);
    const result = read(core);
    for (const name of Object.keys(names)) core.frame(name, own.get(name) ?? "");
    core.setOpensPaused(opensPaused);
    return result;
  }

  /** One of the link's names for the page, such as `title`. Reading it in a component follows its changes. */
  framing(name: string): string | undefined {
    return this.description.value.framing.find(([own]) => own === name)?.[1];
  }

  /** Sets or takes out such names. The run goes on untouched. */
  frame(values: Record<string, string | undefined>): void {
    batch(() => {
      for (const [name, text] of Object.entries(values)) this.core.frame(name, text ?? "");
      this.notify(...this.core.takeNotices());
      this.publish();
    });
  }

  /** Brings the controls and the address up to date with the core, as after a rewind. */
  publish(): void {
    this.refresh();
    this.address = this.core.address();
    this.listener?.changed(this.address);
  }

  openAsset(asset: Uint8Array): void {
    const before = this.core.link(true);
    this.change(() => {
      if (this.core.openAsset(asset)) this.asset = asset;
      this.listener?.leaving(before);
    }, true);
  }

  /** Starts the run that was waiting for this bake. Text says why it failed. */
  deliver(key: string, outcome: Uint32Array | string): void {
    const isBaked = typeof outcome !== "string";
    batch(() => {
      this.core.deliver(key, isBaked ? outcome : undefined, isBaked ? "" : outcome);
      this.core.takeEffects();
      this.runs.value++;
      this.refresh();
    });
  }

  set(name: string, value: Value): Notice[] {
    if (!this.access.isLocked(name)) return this.change(() => this.core.set(name, String(value)));
    this.notify(page("locked"));
    return [page("locked")];
  }

  /** A parameter's present value, or an attachment's text. Reading it in a component follows its changes. */
  get(name: string): Value | undefined {
    return this.values.value.get(name);
  }

  restart(): void {
    this.change(() => this.core.restart());
  }

  reseed(): void {
    this.change(() => this.core.reseed());
  }

  /** Once the user has pressed play, their link should no longer open paused. */
  forgetPause(): void {
    if (this.description.peek().opensPaused) this.change(() => this.core.setOpensPaused(false));
  }

  /** Places or removes marks: `place 0 target 4 9.5 0`, `remove 0`. */
  act(...actions: string[]): Notice[] {
    return this.change(() => {
      for (const action of actions) this.core.act(action);
    });
  }

  /** Call before changing these marks, to make that one step for Undo. */
  remember(...ids: number[]): void {
    const { marks } = this.description.peek();
    const restore = (id: number): string => {
      const mark = marks.find((mark) => mark.id === id);
      return mark ? `place ${id} ${mark.kind} ${mark.numbers.join(" ")}` : `remove ${id}`;
    };
    this.undoable.value = [...this.undoable.peek(), ids.map(restore)];
  }

  undo(): void {
    const actions = this.undoable.peek().at(-1);
    this.undoable.value = this.undoable.peek().slice(0, -1);
    if (actions) this.act(...actions);
  }
}

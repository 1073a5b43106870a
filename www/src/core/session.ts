// The page's one handle on the core. Every change goes through here, and comes out as signals.

import { batch, computed, type Signal, signal } from "@preact/signals";
import {
  type Description,
  type KeptRun,
  type Message,
  type ParamName,
  type Params,
  Playground,
  type Value,
} from "../../pkg/flurry";
import { Access, type Homes, TOOLS } from "./access";
import { Baker } from "./baker";
import { GpuEngine } from "./gpu/engine";
import "./linkWords";
import { Maker } from "./maker";
import { page } from "./strings";
import { type Checkpoint, type Edit, isEdit, UndoStack } from "./undo";

const MOST_NOTICES = 8;
/** These of a link's names outlast it. */
const CARRIED_OVER = ["lang", "theme", "background"];

/** A message of the core, or the page's own words. */
export type Notice = Message | string;

/** As the scripting interface gives it. */
export function inEnglish(notice: Notice): string {
  return typeof notice === "string" ? notice : Playground.english(notice);
}

/** What the browser's history needs to know about a change. */
export interface AddressListener {
  /** The present run is about to be replaced; `link` would bring it back, and the checkpoint exactly so. */
  leaving(link: string, checkpoint?: number): void;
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
  readonly playing = signal(false);
  /** Whether the run that has just come back was playing. Nothing for one that was opened afresh. */
  resumes?: boolean;
  readonly undoStack = new UndoStack();
  /** What Undo can take back at this step, the newest last. */
  readonly undoable = computed(() => this.description.value && this.undoStack.madeBy(this.core.steps));
  /** The edit that `remember` has announced, until it begins. */
  private announced?: Edit;
  /** The link of the run, as of the last change that succeeded. */
  address: string;
  listener?: AddressListener;
  /** The scene that was last opened from a file, as the core read it. */
  asset?: Uint8Array;
  readonly baker: Baker;
  readonly maker = new Maker(this);
  readonly gpu: GpuEngine;
  readonly access = new Access(this);

  constructor(link: string) {
    this.core = new Playground(link, true);
    this.description = signal(this.core.describe());
    this.address = this.core.address();
    this.core.takeRestarted();
    this.access.takeHomes();
    this.notify(...this.core.takeNotices());
    this.baker = new Baker(this);
    this.gpu = new GpuEngine(this);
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
    this.description.value = this.maker.describe(this.description.peek());
  }

  /** Makes a change, and gives the notices that it caused. */
  private change(job: () => void, opens = false): Notice[] {
    return batch(() => {
      job();
      const lost = this.core.takeLost();
      // The checkpoint takes back the edit that caused it.
      if (lost && this.announced) this.undoStack.take(this.announced);
      this.announced = undefined;
      if (lost && !opens) this.leave(lost);
      else lost?.free();
      const hasRestarted = this.core.takeRestarted();
      if (hasRestarted) this.undoStack.backdateEdits();
      if (hasRestarted || opens) this.runs.value++;
      if (opens) {
        this.notices.value = [];
        this.opened.value++;
      }
      const notices = this.core.takeNotices();
      this.notify(...notices);
      this.refresh();
      this.maker.whenMade(() => {
        this.address = this.core.address();
        // A link that could not be read in full stays in the address bar, so that nothing of it is lost.
        if (!opens || notices.length === 0) this.listener?.changed(this.address);
      });
      return notices;
    });
  }

  private checkpoint(kept: KeptRun): Checkpoint {
    const { asset, access, playing } = this;
    const homes = access.homes.peek();
    const checkpoint = {
      id: Math.random(),
      address: kept.address,
      kept,
      asset,
      wasPlaying: playing.peek(),
      homes,
    };
    this.undoStack.push(checkpoint);
    return checkpoint;
  }

  /** Keeps a run for Undo and for the Back button. */
  private leave(kept: KeptRun): void {
    const { address, id } = this.checkpoint(kept);
    this.listener?.leaving(address, id);
  }

  /** Has `job` put another run in this one's place. */
  private enter(leaves: boolean, job: () => void, homes?: Homes): Notice[] {
    return batch(() => {
      if (leaves) this.leave(this.core.keep());
      this.undoStack.dropEdits();
      this.resumes = undefined;
      return this.change(() => {
        this.carryingOver(job);
        this.refresh();
        this.access.takeHomes(homes);
      }, true);
    });
  }

  private carryingOver(job: () => void): void {
    const carried = this.description.peek().framing.filter(([name]) => CARRIED_OVER.includes(name));
    job();
    const own = new Map(this.core.describe().framing);
    for (const [name, text] of carried) this.core.frame(name, own.get(name) ?? text);
  }

  private refuse(): Notice[] {
    this.notify(page("locked"));
    return [page("locked")];
  }

  /** Opens a link in a way that Undo and the Back button take back. */
  open(link: string, leaves = true): Notice[] {
    return this.enter(leaves, () => this.core.open(link));
  }

  /** Opens a link in place of a run that is not worth keeping. */
  load(link: string): Notice[] {
    return this.open(link, false);
  }

  /** Follows the browser to another entry of its history, which may know the checkpoint that it was left at. */
  follow(link: string, id?: number, homes?: Homes): void {
    batch(() => {
      const known = this.undoStack.entries.peek().find((entry) => !isEdit(entry) && entry.id === id);
      if (known) return this.restore(known as Checkpoint);
      this.checkpoint(this.core.keep());
      this.enter(false, () => this.core.open(link), homes);
    });
  }

  private restore(checkpoint: Checkpoint): void {
    const { kept, address, asset, wasPlaying, homes } = checkpoint;
    this.undoStack.take(checkpoint);
    if (asset && asset !== this.asset) this.holdAsset(asset);
    this.resumes = wasPlaying;
    this.access.homes.value = homes;
    this.change(
      () => this.carryingOver(() => (kept ? this.core.restore(kept) : this.core.open(address))),
      true,
    );
  }

  /** As `open`, but the page stays as it is (task, locks, lesson, lab), except where the link says otherwise. */
  openScene(link: string): Notice[] {
    if (this.core.lockStopsScene(link)) return this.refuse();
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

  /** Opens what `readFiles` gave, with any settings for it, and says whether the run now walks on a file from it. */
  openAsset(asset: Uint8Array, settings: Record<string, Value> = {}): boolean {
    const pairs = Object.entries(settings).map(([name, value]) => [name, String(value)] as const);
    if (this.core.lockStopsAsset(asset) || pairs.some((pair) => this.core.lockStopsSet(...pair)))
      this.refuse();
    else
      this.enter(true, () => {
        if (this.core.openAsset(asset)) this.asset = asset;
        for (const pair of pairs) this.core.set(...pair);
      });
    return this.asset === asset;
  }

  /** Has a file at hand for the links that name it. */
  holdAsset(asset: Uint8Array): void {
    this.core.holdAsset(asset);
    this.asset = asset;
  }

  /** Lets go of the file, and goes on with a link that needs none. */
  dropAsset(link: string): void {
    this.enter(true, () => {
      this.core.dropAsset();
      this.asset = undefined;
      this.core.openScene(link);
    });
  }

  /** Opens the present run again from its start, as when its file has come or its core was replaced. */
  reopen(link = this.address): void {
    const [entries, homes] = [this.undoStack.entries.peek(), this.access.homes.peek()];
    batch(() => {
      this.enter(false, () => this.core.open(link), homes);
      this.undoStack.entries.value = entries;
      this.undoStack.backdateEdits();
    });
  }

  /** Starts the run that was waiting for this bake. Text says why it failed. */
  deliver(key: string, outcome: Uint32Array | Notice): void {
    batch(() => {
      this.core.deliver(key, outcome);
      this.core.takeRestarted();
      this.runs.value++;
      this.refresh();
    });
  }

  set<Name extends ParamName>(name: Name, value: Params[Name]): Notice[] {
    return this.setUnchecked(name, value);
  }

  /** For a name or a value that comes from outside the page. A wrong one gives a notice. */
  setUnchecked(name: string, value: Value): Notice[] {
    if (this.core.lockStopsSet(name, String(value))) return this.refuse();
    return this.change(() => this.core.set(name, String(value)));
  }

  /** A parameter's present value, or an attachment's text. Reading it in a component follows its changes. */
  get<Name extends ParamName>(name: Name): Params[Name] | undefined {
    return this.values.value.get(name) as Params[Name] | undefined;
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
    if (this.access.isLocked(TOOLS)) return this.refuse();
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
    this.announced = { actions: ids.map(restore), step: this.core.steps };
    this.undoStack.push(this.announced);
  }

  /** Takes back the last edit or replacement. What that in turn replaces is a step of the Back button. */
  undo(): void {
    const entry = this.undoable.peek().at(-1);
    if (!entry) return;
    batch(() => {
      if (!isEdit(entry)) {
        this.listener?.leaving(this.address);
        return this.restore(entry);
      }
      this.undoStack.take(entry);
      this.change(() => {
        for (const action of entry.actions) this.core.act(action);
        const lost = this.core.takeLost();
        if (lost) this.listener?.leaving(lost.address);
        lost?.free();
      });
    });
  }
}

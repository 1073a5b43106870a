// The hand-ins for one lesson on the teacher's device: reading them, keeping them, and replaying their challenges.

import { batch, computed, signal } from "@preact/signals";
import {
  type Assessment,
  type ChallengeClaim,
  type ChallengeOutcome,
  ClassRegister,
  type Entry,
  type HandIn,
  type Lesson,
  type StepMarks,
} from "../../pkg/flurry";
import { keep, recall } from "../core/database";
import { compiled } from "../core/engine";
import { startJob } from "../core/jobs";
import { language } from "../core/language";
import { word } from "../core/messages";
import { stored } from "../core/storage";
import { fill } from "../core/strings";
import { throttle } from "../core/throttle";
import { type Part, partOf, unpack } from "./unpack";
import { text } from "./words";

/** Milliseconds of reading between two frames. */
const SLICE = 25;
/** One core is left for the page. */
const WORKERS = Math.min(Math.max((navigator.hardwareConcurrency || 2) - 1, 1), 6);

/** One thing that was dropped or pasted, with the files in it. */
export interface Source {
  id: number;
  name: string;
  parts: Part[];
}

export interface Verdict {
  outcome: ChallengeOutcome;
  checks: Assessment[];
}

export interface Pupil {
  /** The name, or a number while names are hidden. */
  label: string;
  remark?: string;
  handIn: HandIn;
  marks: StepMarks[];
}

export const hidesNames = stored({
  name: "hide-names",
  version: 1,
  fallback: false,
  read: (parsed) => parsed === true,
  quiet: true,
});

/** What was opened elsewhere in the page, for the class view to take. */
export const arriving: File[] = [];

function isSource({ id, name, parts }: Source): boolean {
  const isPart = ({ name, content }: Part): boolean =>
    typeof name === "string" && (typeof content === "string" || content instanceof Uint8Array);
  return typeof id === "number" && typeof name === "string" && Array.isArray(parts) && parts.every(isPart);
}

/** A number that says nothing of the name's place in the alphabet. */
function scrambled({ name, author }: HandIn): number {
  return [...(name + author)].reduce((sum, own) => Math.imul(sum ^ own.charCodeAt(0), 0x9e3779b1), 1);
}

export class Roll {
  readonly sources = signal<Source[]>([]);
  readonly entries = signal<Entry[]>([]);
  /** By claim. Nothing for one that has not been replayed yet. */
  readonly verdicts = signal<(Verdict | undefined)[]>([]);
  /** The files read so far, while that goes on. */
  readonly reading = signal<number | undefined>(undefined);
  readonly isReplaying = signal(false);
  readonly isKept = signal(true);
  readonly pupils = computed((): Pupil[] => {
    const isHidden = hidesNames.current.value;
    const all = this.entries.value.flatMap(({ name, source, standing, remark, handIn, marks }) =>
      standing === "marked" && handIn
        ? [{ label: name || word(source), remark: remark && word(remark), handIn, marks }]
        : [],
    );
    const { compare } = new Intl.Collator(language.value, { numeric: true });
    all.sort((a, b) => (isHidden ? scrambled(a.handIn) - scrambled(b.handIn) : compare(a.label, b.label)));
    return all.map((pupil, at) =>
      isHidden ? { ...pupil, label: fill(text.pupil, { number: at + 1 }) } : pupil,
    );
  });

  private register: ClassRegister;
  private claims: ChallengeClaim[] = [];
  /** By the claim as text, so that taking one file out does not replay all the others. */
  private readonly checked = new Map<string, Assessment[]>();
  private readonly running = new Map<string, () => void>();
  private readonly later = throttle(400);
  private queue = Promise.resolve();
  private restUntil = 0;
  private isClosed = false;

  constructor(private readonly lesson: Lesson) {
    this.register = new ClassRegister(lesson);
  }

  /** Takes up what the device holds, which another tab may have changed. */
  refresh(): void {
    this.inTurn(async () => {
      if (!this.isKept.peek()) return;
      const kept = (await recall(`class.${this.lesson.id}`)) as Source[] | undefined;
      await this.show(Array.isArray(kept) ? kept.filter(isSource) : []);
    });
  }

  add(files: File[]): void {
    this.refresh();
    if (files.length === 0) return;
    this.inTurn(async () => {
      const added: Source[] = [];
      for (const file of files) {
        const parts: Part[] = [];
        for await (const part of unpack(await partOf(file))) {
          // Of a photograph or a PDF, only the name is worth keeping.
          parts.push((await this.enter(part)) ? part : { ...part, content: new Uint8Array() });
        }
        added.push({ id: Math.random(), name: file.name, parts });
      }
      this.sources.value = [...this.sources.peek(), ...added];
      await this.keep();
    });
  }

  /** Leaves only these, or brings them back. */
  replace(sources: Source[]): void {
    this.inTurn(async () => {
      await this.show(sources);
      await this.keep();
    });
  }

  csv(): string {
    return this.register.csv(word);
  }

  /** Starts as many replays as there are workers for, and goes on until all are done. */
  replay(): void {
    for (const claim of this.claims) {
      if (this.running.size >= WORKERS) break;
      const key = JSON.stringify(claim);
      if (this.checked.has(key) || this.running.has(key)) continue;
      const job = { claimed: this.lesson.steps[claim.step], proof: claim.proof };
      const stop = startJob(compiled, job, (report) => {
        this.running.delete(key);
        this.checked.set(key, Array.isArray(report) ? (report as Assessment[]) : []);
        this.replay();
      });
      this.running.set(key, stop);
    }
    this.later(() => this.judge());
    if (this.running.size === 0) this.later.flush();
  }

  stop(): void {
    for (const stop of this.running.values()) stop();
    this.running.clear();
    this.judge();
  }

  close(): void {
    this.isClosed = true;
    this.later.cancel();
    this.stop();
  }

  private inTurn(job: () => Promise<void>): void {
    this.queue = this.queue
      .then(job)
      .catch(reportError)
      .finally(() => this.publish());
  }

  private async keep(): Promise<void> {
    const sources = this.sources.peek();
    this.isKept.value = await keep(`class.${this.lesson.id}`, sources.length > 0 ? sources : undefined);
  }

  private async show(sources: Source[]): Promise<void> {
    let known = this.sources.peek();
    if (!known.every(({ id }, at) => id === sources[at]?.id)) {
      this.register.free();
      [this.register, this.claims, known] = [new ClassRegister(this.lesson), [], []];
      this.reading.value = 0;
    }
    for (const part of sources.slice(known.length).flatMap(({ parts }) => parts)) await this.enter(part);
    if (this.reading.peek() !== undefined) this.sources.value = sources;
  }

  /** Says whether the part is worth keeping whole. */
  private async enter({ name, content }: Part): Promise<boolean> {
    this.reading.value = (this.reading.peek() ?? 0) + 1;
    if (performance.now() > this.restUntil) {
      await new Promise((done) => setTimeout(done));
      this.restUntil = performance.now() + SLICE;
    }
    if (typeof content !== "string") return this.register.add(name, content);
    this.register.addUnreadable(name, content);
    return true;
  }

  private publish(): void {
    if (this.reading.peek() === undefined || this.isClosed) return;
    this.claims = this.register.claims();
    batch(() => {
      this.entries.value = this.register.entries();
      this.verdicts.value = [];
      this.reading.value = undefined;
      this.replay();
      this.judge();
    });
  }

  private judge(): void {
    const verdict = (claim: ChallengeClaim, at: number): Verdict | undefined => {
      const checks = this.checked.get(JSON.stringify(claim));
      return checks && { checks, outcome: this.register.settle(at, checks) };
    };
    const known = this.verdicts.peek();
    batch(() => {
      this.verdicts.value = this.claims.map((claim, at) => known[at] ?? verdict(claim, at));
      this.isReplaying.value = this.running.size > 0;
    });
  }
}

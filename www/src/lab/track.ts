// Runs that share one clock, so that they can be watched side by side.

import { signal } from "@preact/signals";
import { Player } from "../core/player";
import { Session } from "../core/session";
import { Picture } from "../render/picture";
import { sceneModules } from "../scenes";

const EMPTY = "count=1&paused=1";
/** Operations in one call to a core, and milliseconds of a frame that stepping may take. */
const SLICE = 500_000;
const FRAME_WORK = 10;
/** Operations that one reading of a lane's metrics may take. */
const READING = 20_000_000;
/** Milliseconds between readings, and the number at which every other one is dropped. */
const INTERVAL = 200;
const MOST_READINGS = 600;

export interface Reading {
  time: number;
  /** For each lane, each metric. */
  values: number[][];
}

interface Lane {
  session: Session;
  player: Player;
  picture: Picture;
  asset?: Uint8Array;
  /** The track that last took it. */
  holder?: Track;
}

/** A browser allows few WebGL contexts, so lanes are made once for each core and used again. */
const made = new WeakMap<object, Lane[]>();

function lane(main: Session, index: number, link: string): Lane {
  const lanes = made.get(main.core) ?? [];
  made.set(main.core, lanes);
  if (!lanes[index]) {
    const session = new Session(EMPTY);
    const player = new Player(session);
    lanes[index] = { session, player, picture: new Picture(player, sceneModules) };
  }
  const own = lanes[index];
  if (main.asset && main.asset !== own.asset) own.session.holdAsset(main.asset);
  own.asset = main.asset;
  own.session.load(`${link}&paused=1`);
  return own;
}

export class Track {
  readonly lanes: Lane[];
  readonly playing = signal(false);
  readonly finished = signal(false);
  readonly readings = signal<Reading[]>([]);
  /** A multiple of the runs' own speed. */
  hurry = 1;

  private time = 0;
  private frame?: number;
  private lastRead = 0;

  constructor(
    main: Session,
    links: string[],
    private readonly metrics: string[],
  ) {
    this.lanes = links.map((link, index) => lane(main, index, link));
    for (const lane of this.lanes) lane.holder = this;
    this.read();
  }

  /** Stops, and gives back the memory of the lanes that no other track has taken. */
  release(): void {
    this.pause();
    for (const { holder, session } of this.lanes) if (holder === this) session.load(EMPTY);
  }

  play(): void {
    this.pause();
    this.playing.value = true;
    let last: number | undefined;
    const tick = (now: number): void => {
      this.frame = requestAnimationFrame(tick);
      this.advance(Math.min((now - (last ?? now)) / 1000, 0.1));
      last = now;
    };
    this.frame = requestAnimationFrame(tick);
  }

  pause(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.playing.value = false;
  }

  private advance(seconds: number): void {
    const sessions = this.lanes.map(({ session }) => session);
    if (sessions.some(({ baker }) => baker.isWaiting)) return;
    const clock = (session: Session): number => session.core.steps * session.description.peek().timeStep;
    const going = (): Session[] => sessions.filter(({ core }) => !core.finished);
    const [due, deadline] = [
      this.time + seconds * this.hurry * Number(sessions[0].get("tempo")),
      performance.now() + FRAME_WORK,
    ];
    // The one that is furthest behind goes next, so a heavy run slows all alike.
    for (;;) {
      const [last] = going().sort((a, b) => clock(a) - clock(b));
      this.time = last ? Math.min(clock(last), due) : Math.max(...sessions.map(clock));
      if (!last || this.time >= due || performance.now() > deadline) break;
      const { played } = last.core;
      last.core.advance(1, SLICE);
      if (last.core.played !== played) last.refresh();
    }
    for (const { session, player } of this.lanes) player.draw?.(Math.max(clock(session) - this.time, 0));
    this.finished.value = going().length === 0;
    if (this.finished.peek()) this.pause();
    if (this.finished.peek() || performance.now() - this.lastRead > INTERVAL) this.read();
  }

  private read(): void {
    const values = this.lanes.map(({ session: { core, description } }) => {
      const measured = core.measure(this.metrics, READING);
      const duration = core.steps * description.peek().timeStep;
      return this.metrics.map((name, index) => (name === "duration" ? duration : measured[index]));
    });
    const earlier = this.readings.peek();
    const kept = earlier.length < MOST_READINGS ? earlier : earlier.filter((_, index) => index % 2 === 0);
    this.readings.value = [...kept, { time: this.time, values }];
    this.lastRead = performance.now();
  }
}

// Turns the display's frames into fixed steps. The frame rate decides only when a step is taken.

import { effect, type Signal, signal, untracked } from "@preact/signals";
import { ChunkPool } from "./chunkPool";
import { Readings } from "./readings";
import type { Session } from "./session";

/** Operations in one call to the core, about a millisecond's worth. */
const SLICE = 1_000_000;
/** Milliseconds of a frame that stepping may take, so that the controls always answer. */
const FRAME_WORK = 11;
/** A tab that was hidden, or a stall, is caught up by at most this many seconds. */
const LONGEST_GAP = 0.1;
/** The share of real time that stepping may take on a display of 60 Hz. */
export const TIME_SHARE = FRAME_WORK / (1000 / 60);
/** The step time is a mean over this many steps, or else over this many milliseconds of work. */
const TIMED = { steps: 30, milliseconds: 300 };

export class Player {
  readonly playing: Signal<boolean>;
  readonly steps = signal(0);
  /** The last step that was reached. It lies ahead after a rewind. */
  readonly farthest = signal(0);
  readonly finished = signal(false);
  /** Milliseconds of work in a step, once known. */
  readonly stepTime = signal<number | undefined>(undefined);
  /** While the tab is hidden or something covers the picture, the run waits. */
  readonly covered = signal(false);
  /** The share of the set speed that is reached, over the last second. */
  readonly pace = signal(1);
  readonly readings: Readings;
  /** Draws a frame. `lag` is how many simulated seconds before the last step it should show. */
  draw?: (lag: number) => void;

  private readonly pool: ChunkPool;
  /** A step that workers share goes on between frames, a slice at a time, so that their replies are heard. */
  private readonly betweenFrames = new MessageChannel();
  private sliceRequested = false;
  /** Steps that the clock has run ahead of the scene. */
  private owed = 0;
  private lastTime?: number;
  private frameRequested = false;
  private played = 0;
  private work = { steps: 0, milliseconds: 0 };
  private lap = { seconds: 0, steps: 0 };
  /** A fixed number of steps that is being taken, at the set speed or as fast as can be. */
  private errand?: { until: number; hurry: boolean; done: () => void };

  constructor(readonly session: Session) {
    this.playing = session.playing;
    this.readings = new Readings(session);
    this.pool = new ChunkPool(session);
    this.betweenFrames.port1.onmessage = () => {
      this.sliceRequested = false;
      if (this.isRunning) this.catchUp();
    };
    effect(() => {
      session.opened.value;
      const waits = session.description.peek().opensPaused || matchMedia("(prefers-reduced-motion)").matches;
      untracked(() => ((session.resumes ?? !waits) ? this.play() : this.pause()));
    });
    effect(() => {
      session.runs.value;
      untracked(() => {
        // The next frame shows the new start, and spends no time on a step.
        [this.owed, this.lastTime] = [0, undefined];
        this.work = { steps: 0, milliseconds: 0 };
        this.publish();
      });
    });
    effect(() => {
      session.description.value;
      this.covered.value;
      this.farthest.value = session.core.farthest;
      this.wake();
      // With no step to bring a new reading, a change must. The frame that shows it comes first.
      const timer = setTimeout(
        () => (this.playing.peek() && !this.finished.peek()) || this.readings.sample(),
      );
      return () => clearTimeout(timer);
    });
    effect(() => {
      if (session.gpu.news.value === 0) return;
      untracked(() => {
        this.publish();
        if (!this.playing.value && !this.errand) this.readings.sample();
      });
    });
  }

  play(): void {
    this.endErrand();
    this.playing.value = true;
    this.wake();
  }

  pause(): void {
    this.endErrand();
    this.playing.value = false;
    this.pace.value = 1;
    this.readings.sample();
    this.wake();
  }

  /** The play button. A run that has ended starts again. */
  toggle(): void {
    if (this.playing.peek() && !this.finished.peek()) {
      this.pause();
      return;
    }
    if (this.finished.peek()) this.session.restart();
    this.session.forgetPause();
    this.play();
  }

  /** Takes exactly `count` steps and pauses. It ends early if something else plays or pauses. */
  take(count: number, hurry: boolean): Promise<void> {
    this.endErrand();
    this.playing.value = !hurry;
    const { gpu } = this.session;
    return new Promise((done) => {
      const errand = { until: this.session.core.steps + count, hurry, done: () => done(gpu.settled()) };
      this.errand = errand;
      // Messages are not slowed down in a hidden tab, as timers and frames are.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        if (this.errand === errand && this.session.baker.isWaiting) {
          void this.session.baker.settled().then(() => {
            // A bake that was cancelled leaves nothing to step.
            if (this.errand === errand && this.session.baker.isWaiting) this.pause();
            port2.postMessage(null);
          });
          return;
        }
        if (this.errand === errand && !gpu.isWaiting) this.advance(Number.POSITIVE_INFINITY);
        if (this.errand !== errand) port1.close();
        else if (gpu.delay) void gpu.delay.finally(() => port2.postMessage(null));
        else port2.postMessage(null);
      };
      if (hurry) port2.postMessage(null);
      else this.wake();
    });
  }

  /** Goes back, or forward again, to a step that has been reached, and pauses there. */
  async seek(step: number): Promise<void> {
    const { session } = this;
    const goal = Math.min(Math.max(Math.round(step), 0), session.core.farthest);
    session.core.seek(goal);
    if (session.core.isMaking) session.refresh();
    const arrival = this.take(goal - session.core.steps, true);
    this.publish();
    await arrival;
    session.publish();
  }

  private endErrand(): void {
    this.errand?.done();
    this.errand = undefined;
  }

  /** Asks for a frame. While paused there are none unless something changes. */
  wake(): void {
    if (this.frameRequested) return;
    this.frameRequested = true;
    requestAnimationFrame((time) => {
      this.frameRequested = false;
      this.frame(time / 1000);
    });
  }

  private requestSlice(): void {
    if (!this.sliceRequested) this.betweenFrames.port2.postMessage(null);
    this.sliceRequested = true;
  }

  private get isRunning(): boolean {
    return (
      this.playing.peek() &&
      !this.session.baker.isWaiting &&
      !this.session.core.isMaking &&
      !this.session.gpu.isWaiting &&
      (this.errand !== undefined || !((this.finished.peek() && !this.replayEnd()) || this.covered.peek()))
    );
  }

  private frame(time: number): void {
    const { timeStep } = this.session.description.peek();
    const running = this.isRunning;
    const gap = time - (this.lastTime ?? time);
    this.lastTime = running ? time : undefined;
    if (running) {
      const rate = Number(this.session.get("tempo")) / timeStep;
      // What could not be done since the last frame is dropped, which makes slow motion and not a backlog.
      this.owed = Math.min(this.owed, 1) + Math.min(gap, LONGEST_GAP) * rate;
      this.catchUp();
      this.trackPace(gap, rate);
      this.wake();
    }
    this.draw?.(running ? Math.max(1 - this.owed, 0) * timeStep : 0);
  }

  /** Works on the steps that are due. Workers also begin the next, which then waits for its time to be committed. */
  private catchUp(): void {
    const taken = this.advance(Math.floor(this.owed));
    this.owed -= taken;
    this.lap.steps += taken;
    if (this.session.gpu.run.peek()) return;
    if (this.pool.isUnderWay && (this.pool.hasWork || this.owed >= 1)) this.requestSlice();
  }

  private trackPace(seconds: number, rate: number): void {
    // So long a gap is a hidden tab, and says nothing of the machine.
    if (seconds > 5) return;
    this.lap.seconds += seconds;
    if (this.lap.seconds < 1) return;
    const due = this.lap.seconds * rate;
    this.pace.value = due - this.lap.steps <= 1.5 ? 1 : this.lap.steps / due;
    this.lap = { seconds: 0, steps: 0 };
  }

  private trackWork(steps: number, milliseconds: number): void {
    const { work } = this;
    work.steps += steps;
    work.milliseconds += milliseconds;
    if (steps === 0 || (work.steps < TIMED.steps && work.milliseconds < TIMED.milliseconds)) return;
    this.stepTime.value = work.milliseconds / work.steps;
    this.work = { steps: 0, milliseconds: 0 };
  }

  /** The step at which a replay pauses, while that lies ahead. */
  private replayEnd(): number | undefined {
    const { replay } = this.session.description.peek();
    return replay?.checked && this.session.core.steps < replay.end ? replay.end : undefined;
  }

  private advance(most: number): number {
    const { core } = this.session;
    const first = core.steps;
    const until = this.errand?.until ?? this.replayEnd() ?? Number.POSITIVE_INFINITY;
    const last = Math.min(first + most, until);
    const gpuRun = this.session.gpu.run.peek();
    if (gpuRun) {
      gpuRun.advance(last - first);
      this.stepTime.value = gpuRun.stepTime;
    } else this.stepInCore(last, until);
    if (core.steps > first) this.publish();
    if (core.steps >= until) this.pause();
    return core.steps - first;
  }

  /** Works for a frame at most, toward step `last`. Workers may begin any step before `until`. */
  private stepInCore(last: number, until: number): void {
    const { core } = this.session;
    const first = core.steps;
    if (first < last) core.keepSnapshot();
    const began = performance.now();
    // A change drops the step. Where changes come with every frame, it must be able to end within one.
    const deadline = began + (this.pool.isUnderWay ? 0 : FRAME_WORK);
    // It stops at the very step that ends the run, so that the clock and the last reading are exact.
    const hadFinished = core.finished;
    const goesOn = (): boolean => core.steps < until && core.finished === hadFinished;
    while (goesOn()) {
      if (!this.pool.work()) {
        if (core.steps >= last) break;
        core.advance(1, SLICE);
      }
      if (core.steps >= last || performance.now() >= deadline) break;
    }
    if (goesOn()) this.pool.deal();
    this.trackWork(core.steps - first, performance.now() - began);
  }

  private publish(): void {
    const { core } = this.session;
    this.steps.value = core.steps;
    this.farthest.value = core.farthest;
    this.finished.value = core.finished;
    const { replay } = this.session.description.peek();
    const endsReplay = replay?.checked && replay.agrees === undefined && core.steps >= replay.end;
    if (endsReplay) this.session.notify(...core.takeNotices());
    if (endsReplay || core.played !== this.played) this.session.refresh();
    this.played = core.played;
    if (core.finished) this.readings.sample();
    else this.readings.sampleIfDue();
    // Drawing each slice of a hurried errand would only slow it down.
    if (!this.errand?.hurry) this.wake();
  }
}

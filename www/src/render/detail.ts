// How many agents to draw. A slow display is given fewer, so that it never holds the controls up.

/** Frames longer than this, in milliseconds, make the controls feel stuck. */
const TOO_SLOW = 90;
const QUICK = 30;
const FRAMES_TO_GROW = 8;

export class Detail {
  private most: number;
  private lastFrame = 0;
  /** Quick frames in a row, or slow ones if negative. */
  private streak = 0;

  /** `least` agents are always drawn. */
  constructor(private readonly least: number) {
    this.most = least;
  }

  /** For a frame that follows other long work. */
  startLow(): void {
    [this.most, this.streak] = [this.least, 0];
  }

  /** Call once a frame. Gives the stride: one agent in this many is to be drawn. */
  stride(count: number, animating: boolean): number {
    const now = performance.now();
    const length = now - this.lastFrame;
    this.lastFrame = now;
    if (length < QUICK) this.streak = Math.max(this.streak, 0) + 1;
    else this.streak = animating && length > TOO_SLOW ? Math.min(this.streak, 0) - 1 : 0;

    if (this.streak >= FRAMES_TO_GROW || this.streak <= -3) {
      this.most = Math.max(
        this.least,
        this.streak > 0 ? Math.min(this.most * 2, Math.max(count, this.most)) : this.most / 2,
      );
      this.streak = 0;
    }
    return Math.ceil(count / this.most);
  }
}

export interface Throttle {
  /** Runs the job now if enough time has passed, and otherwise later, in place of any that waits. */
  (job: () => void): void;
  /** Runs a waiting job at once. */
  flush(): void;
  cancel(): void;
}

/** How often a drag is sampled. Each sample is a line in the recording, and so in a replay link. */
export const DRAG_INTERVAL = 100;

export function throttle(interval: number): Throttle {
  let waiting: (() => void) | undefined;
  let timer: number | undefined;
  const flush = (): void => {
    const job = waiting;
    waiting = undefined;
    job?.();
  };
  const release = (): void => {
    timer = waiting && window.setTimeout(release, interval);
    flush();
  };
  const offer = (job: () => void): void => {
    waiting = job;
    if (timer === undefined) release();
  };
  const cancel = (): void => {
    waiting = undefined;
  };
  return Object.assign(offer, { flush, cancel });
}

// `window.flurry`, for people who script a demonstration. docs/scripting.md describes it.

import type { Replay, Value, ViewName } from "../../pkg/flurry";
import { fullLink } from "./address";
import type { Player } from "./player";
import { inEnglish, type Notice } from "./session";

/** A few seconds' work: enough for any scene that can run, and no hang for one that cannot. */
const METRICS_OPERATIONS = 3e9;

export interface Flurry {
  ready: Promise<void>;
  step(count?: number): Promise<void>;
  play(count?: number): Promise<void>;
  pause(): void;
  steps(): number;
  seek(step: number): Promise<void>;
  open(link: string): string[];
  set(name: string, value: Value): string[];
  get(name: string): Value | undefined;
  act(action: string): string[];
  metrics(names?: string[]): Record<string, number | null>;
  hash(): string;
  link(share?: "settings" | "replay"): string;
  replay(): Replay | undefined;
  view(name: string): Float32Array | Uint32Array | Uint8Array | undefined;
}

function checkCount(count: number): number {
  if (Number.isSafeInteger(count) && count >= 0) return count;
  throw new RangeError(`The number of steps must be a whole number from 0 up, not ${String(count)}.`);
}

/** An error in a script's call goes to the script. The page must hear of a crash too, to recover from it. */
function guard<Given extends unknown[], Result>(
  call: (...given: Given) => Result,
): (...given: Given) => Result {
  return (...given) => {
    try {
      return call(...given);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) reportError(error);
      throw error;
    }
  };
}

export function createApi(started: Promise<Player>): Flurry {
  let loaded: Player | undefined;
  const ready = started.then(async (player) => {
    loaded = player;
    await player.session.gpu.delay;
    return player.session.baker.settled();
  });
  const player = (): Player => {
    if (loaded) return loaded;
    throw new Error("Flurry is still loading. Await flurry.ready first.");
  };
  const core = (): Player["session"]["core"] => player().session.core;
  // A script never meets a scene that is half made.
  const made = (): ReturnType<typeof core> => {
    player().session.maker.finish();
    return core();
  };
  const settled = (notices: Notice[]): string[] => {
    made();
    return notices.map(inEnglish);
  };
  // Calls that are not awaited run one after another.
  let queue = ready;
  const inTurn = async (count: number, errand: () => Promise<void>): Promise<void> => {
    checkCount(count);
    queue = queue.then(errand);
    return queue;
  };
  const take = (count: number, hurry: boolean): Promise<void> =>
    inTurn(count, () => player().take(count, hurry));
  return {
    ready,
    step: (count = 1) => take(count, true),
    play: (count) => (count === undefined ? ready.then(() => player().play()) : take(count, false)),
    pause: () => player().pause(),
    steps: () => core().steps,
    seek: (step) => inTurn(step, () => player().seek(step)),
    open: guard((link) => settled(player().session.open(String(link)))),
    set: guard((name, value) => settled(player().session.setUnchecked(String(name), value))),
    get: (name) => core().get(String(name)),
    act: guard((action) => settled(player().session.act(String(action)))),
    metrics: guard((asked) => {
      const { metrics } = player().session.description.peek();
      const names = asked?.map(String) ?? metrics.filter(({ live }) => live).map(({ name }) => name);
      const values = made().measure(names, METRICS_OPERATIONS);
      return Object.fromEntries(names.map((name, i) => [name, Number.isNaN(values[i]) ? null : values[i]]));
    }),
    hash: () => made().hash(),
    link: (share = "settings") => fullLink(core().link(share === "replay")),
    replay: () => core().describe().replay,
    view: (name) =>
      made()
        .view(String(name) as ViewName)
        ?.slice(),
  };
}

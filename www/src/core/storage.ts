// What the page keeps on the device. Storage may be blocked, full or damaged, and the page goes on.

import { computed, type ReadonlySignal, signal } from "@preact/signals";

export type Trouble = "blocked" | "full" | "damaged";

/** The last thing that went wrong, for the page to tell the user of. */
export const storageTrouble = signal<{ kind: Trouble } | undefined>(undefined);

/** The keys whose present value has not reached the device. */
const unsaved = signal<ReadonlySet<string>>(new Set());

function isBlocked(): boolean {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

/** Why what is kept may not last: it is only in memory, or in another site's frame, or WebKit drops it after a week. */
export const storageCaveat = computed((): "unsaved" | "frame" | "week" | undefined => {
  if (unsaved.value.size > 0 || isBlocked()) return "unsaved";
  if (window.top !== window) return "frame";
  return navigator.vendor.startsWith("Apple") ? "week" : undefined;
});

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A three-way merge: `theirs`, with what `mine` has changed since `base`. */
function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isSame(base, mine)) return theirs;
  if (isSame(base, theirs)) return mine;
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    const [was, own, other] = [Array.isArray(base) ? base : [], mine, theirs].map(
      (list) => new Set(list.map((item) => JSON.stringify(item))),
    );
    const left = [...new Set([...other, ...own])].filter(
      (item) => !was.has(item) || (own.has(item) && other.has(item)),
    );
    return left.map((item) => JSON.parse(item));
  }
  if (!isRecord(mine) || !isRecord(theirs)) return mine;
  const was = isRecord(base) ? base : {};
  const merged = Object.keys({ ...theirs, ...mine }).map((key) => [
    key,
    merge(was[key], mine[key], theirs[key]),
  ]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

export interface Stored<T> {
  readonly current: ReadonlySignal<T>;
  /** The value always holds until the page closes. Says whether it also reached the device. */
  save(value: T): boolean;
}

interface Options<T> {
  name: string;
  /** Raise it when the format changes. Each version has a key of its own, so none overwrites another. */
  version: number;
  fallback: T;
  /** Checks what was parsed from JSON. Gives nothing, or throws, if that is not a `T`. */
  read(parsed: unknown): T | undefined;
  /** A mere preference, whose loss is not worth a notice. */
  quiet?: boolean;
}

/** Call once for each name, at the top of a module. Other tabs' changes are followed, and merged with unsaved ones. */
export function stored<T>({ name, version, fallback, read, quiet }: Options<T>): Stored<T> {
  const key = `flurry.v${version}.${name}`;
  const complain = (kind: Trouble): void => {
    if (!quiet) storageTrouble.value = { kind };
  };
  const write = (key: string, text: string): Trouble | undefined => {
    try {
      localStorage.setItem(key, text);
      return undefined;
    } catch (error) {
      return (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
    }
  };
  const load = (): T => {
    let text: string | null = null;
    try {
      text = localStorage.getItem(key);
      const value = text === null ? fallback : read(JSON.parse(text));
      if (value !== undefined) return value;
    } catch {
      if (text === null) return fallback;
    }
    // It is set aside and not overwritten, since it may be someone's homework.
    if (text !== null && !write(`${key}.damaged`, text)) localStorage.removeItem(key);
    complain("damaged");
    return fallback;
  };

  let onDevice = load();
  const current = signal(onDevice);
  const keep = (value: T): Trouble | undefined => {
    current.value = value;
    const trouble = write(key, JSON.stringify(value));
    if (!trouble) onDevice = value;
    const others = [...unsaved.peek()].filter((other) => other !== key);
    if (!quiet) unsaved.value = new Set(trouble ? [...others, key] : others);
    return trouble;
  };
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    const [base, mine] = [onDevice, current.peek()];
    onDevice = load();
    if (mine === base) current.value = onDevice;
    else keep(merge(base, mine, onDevice) as T);
  });
  return {
    current,
    save(value) {
      const trouble = keep(value);
      if (trouble) complain(trouble);
      return !trouble;
    },
  };
}

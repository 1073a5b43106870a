// What the page keeps on the device. Storage may be blocked, full or damaged, and the page goes on.

import { type ReadonlySignal, signal } from "@preact/signals";

export type Trouble = "blocked" | "full" | "damaged";

/** The last thing that went wrong, for the page to tell the user of. */
export const storageTrouble = signal<{ kind: Trouble } | undefined>(undefined);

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

/** Call once for each name, at the top of a module. Other tabs' changes are followed. */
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

  const current = signal(load());
  addEventListener("storage", (event) => {
    if (event.key === key) current.value = load();
  });
  return {
    current,
    save(value) {
      current.value = value;
      const trouble = write(key, JSON.stringify(value));
      if (trouble) complain(trouble);
      return !trouble;
    },
  };
}

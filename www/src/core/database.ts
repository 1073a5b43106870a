// What is too large for localStorage, and should outlast a reload: opened files and the lab's results.

import { createStore, del, get, set, type UseStore } from "idb-keyval";

/** Raise it when the form of a value changes. Each version has keys of its own, so none overwrites another. */
const VERSION = 1;

let store: UseStore | undefined;

/** Some frames refuse even to name a database, so that too happens inside the promise. */
async function attempt<T>(job: (store: UseStore) => Promise<T>): Promise<T> {
  store ??= createStore("flurry", "kept");
  return job(store);
}

/** Nothing where the browser keeps nothing. The caller checks that it is what it should be. */
export function recall(name: string): Promise<unknown> {
  return attempt((store) => get(`v${VERSION}.${name}`, store)).catch(() => undefined);
}

/** Says whether it reached the device. With no value, it erases. */
export function keep(name: string, value?: unknown): Promise<boolean> {
  const key = `v${VERSION}.${name}`;
  return attempt((store) => (value === undefined ? del(key, store) : set(key, value, store))).then(
    () => true,
    () => false,
  );
}

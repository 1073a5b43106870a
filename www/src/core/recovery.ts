// A panic leaves the core half updated, so it is replaced by a new instance, opened on the last link.

import { effect } from "@preact/signals";
import { __wbg_reset_state, Playground } from "../../pkg/flurry";
import type { Session } from "./session";
import { storageTrouble } from "./storage";
import { page } from "./strings";

/** A second crash within this many milliseconds means that the link itself is at fault. */
const REPEAT_WINDOW = 5000;

const STORAGE_WORDS = { blocked: "storageBlocked", full: "storageFull", damaged: "storageDamaged" } as const;

export function reportStorageTrouble(session: Session): void {
  effect(() => {
    const trouble = storageTrouble.value;
    if (trouble) session.notify(page(STORAGE_WORDS[trouble.kind]));
  });
}

export function recoverFromCrashes(session: Session): void {
  let last = Number.NEGATIVE_INFINITY;
  const recover = (error: unknown): void => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    const again = performance.now() - last < REPEAT_WINDOW;
    last = performance.now();
    __wbg_reset_state();
    session.core = new Playground("", true);
    if (again) session.listener?.leaving(session.address);
    else if (session.parcel) session.core.openParcel(session.parcel);
    session.load(again ? "" : session.address);
    session.notify(page(again ? "crashedAgain" : "crashed", { cause: error.message }));
  };
  addEventListener("error", (event) => recover(event.error));
  addEventListener("unhandledrejection", (event) => recover(event.reason));
}

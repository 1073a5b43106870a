// A panic or a failed allocation leaves the core half updated, so a new one is opened on the last link.

import { effect } from "@preact/signals";
import { __wbg_reset_state, Playground, ranOutOfMemory } from "../../pkg/flurry";
import type { Player } from "./player";
import { Session } from "./session";
import { storageTrouble } from "./storage";
import { page } from "./strings";

/** A second crash within this many milliseconds means that the link itself is at fault. */
const REPEAT_WINDOW = 5000;
/** The count for a link that is too large for the device's memory. */
const FEW = 1000;

const STORAGE_WORDS = { blocked: "storageBlocked", full: "storageFull", damaged: "storageDamaged" } as const;

export function reportStorageTrouble(session: Session): void {
  effect(() => {
    const trouble = storageTrouble.value;
    if (trouble) session.notify(page(STORAGE_WORDS[trouble.kind]));
  });
}

/** The page's first session. */
export function openSession(link: string): Session {
  try {
    return new Session(link);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError && ranOutOfMemory())) throw error;
    __wbg_reset_state();
    const session = new Session(`${link}&count=${FEW}`);
    session.notify(page("fewerForMemory", { count: FEW }));
    return session;
  }
}

export function recoverFromCrashes(player: Player): void {
  const { session } = player;
  let [last, repeats] = [Number.NEGATIVE_INFINITY, 0];
  /** The opening scene, as last fallen back on. It is not worth a step of Back. */
  let fallback = "";

  const reopen = (link: string, notice: string): void => {
    const wasPlaying = player.playing.peek();
    __wbg_reset_state();
    session.undoStack.forgetKept();
    session.core = new Playground(`scene=${session.description.peek().scene}&count=1`, true);
    if (link === "" && session.address !== fallback) session.listener?.leaving(session.address);
    if (session.asset && /&(map|tracks)=/.test(link)) session.holdAsset(session.asset);
    if (link === "") session.load(link);
    else session.reopen(link);
    if (link === "") fallback = session.address;
    if (!wasPlaying) player.pause();
    session.notify(notice);
  };
  const recover = (error: unknown): void => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    repeats = performance.now() - last < REPEAT_WINDOW ? repeats + 1 : 0;
    const [lacksMemory, cause, { address }] = [ranOutOfMemory(), { cause: error.message }, session];
    try {
      if (repeats === 0) reopen(address, lacksMemory ? page("noMemory") : page("crashed", cause));
      else if (repeats === 1 && lacksMemory && Number(session.get("count")) > FEW)
        reopen(`${address}&count=${FEW}`, page("fewerForMemory", { count: FEW }));
      else if (lacksMemory && Number(session.get("count")) <= FEW && repeats < 5)
        reopen(address, page("noMemory"));
      else reopen("", page("crashedAgain", cause));
      last = performance.now();
    } catch (again) {
      last = performance.now();
      if (repeats <= 5) recover(again);
    }
  };
  addEventListener("error", (event) => recover(event.error));
  addEventListener("unhandledrejection", (event) => recover(event.reason));
}

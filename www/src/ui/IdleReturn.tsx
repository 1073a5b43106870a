// An unattended screen goes back to its link when the last visitor has left.

import { useEffect } from "preact/hooks";
import { page } from "../core/strings";
import { isPanelHidden, type Stage } from "./state";

export const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel", "input"];
/** Seconds: a day. A timer cannot wait much over three weeks. */
const LONGEST = 86_400;

export function IdleReturn({ player, picture }: Stage): null {
  const { session } = player;
  const idle = session.framing("idle");
  useEffect(() => {
    if (idle === undefined) return undefined;
    const seconds = Number(idle.replace(",", "."));
    if (!(seconds >= 1 && seconds <= LONGEST)) {
      session.notify(page("badIdle", { given: idle, most: LONGEST }));
      return undefined;
    }
    let timer: number | undefined;
    const goBack = (): void => {
      // A kiosk never writes its address, so that is still the link.
      session.load(location.href);
      picture.taken.value = "";
      picture.resetView();
      isPanelHidden.value = false;
    };
    const wait = (): void => {
      clearTimeout(timer);
      timer = window.setTimeout(goBack, 1000 * seconds);
    };
    for (const sign of SIGNS_OF_LIFE) addEventListener(sign, wait, { capture: true, passive: true });
    // A run that has ended would otherwise stand still until someone comes.
    const stop = player.finished.subscribe((hasEnded) => hasEnded && wait());
    return () => {
      clearTimeout(timer);
      stop();
      for (const sign of SIGNS_OF_LIFE) removeEventListener(sign, wait, { capture: true });
    };
  }, [idle]);
  return null;
}

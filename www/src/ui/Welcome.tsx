// What someone sees who comes with no link.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Session } from "../core/session";
import { page } from "../core/strings";
import { isUpright } from "./shape";

const FIRST_LESSON = "three-rules";

/** Read before the page writes its own address. */
const isUnasked = signal(!/scene|preset/i.test(location.search + location.hash));

export function endWelcome(): void {
  isUnasked.value = false;
}

/** It lasts until the user goes anywhere else. */
export function isWelcome(session: Session): boolean {
  const { scenes, preset, framing } = session.description.value;
  const isOpening =
    session.opened.value === 0 &&
    preset === scenes[0].presets[0] &&
    framing.every(([name]) => ["lang", "theme", "background", "plot"].includes(name));
  return isUnasked.value && isOpening;
}

export function Welcome({ session }: { session: Session }): VNode {
  const seeRules = (): void => session.frame({ editor: "open" });
  const writeRules = (): void => void session.openScene("scene=flock&preset=program-start&editor=open");
  return (
    <section class="welcome" aria-label={page("welcome")}>
      <p>{page("whatItIs")}</p>
      <div class="buttons">
        <button type="button" class="button primary" onClick={() => session.frame({ lesson: FIRST_LESSON })}>
          {page("startHere")}
        </button>
        <button type="button" class="button" onClick={seeRules}>
          {page("seeRules")}
        </button>
        {isUpright.value ? (
          <button type="button" class="button quiet" onClick={endWelcome}>
            {page("showControls")}
          </button>
        ) : (
          <button type="button" class="button" onClick={writeRules}>
            {page("writeRules")}
          </button>
        )}
      </div>
    </section>
  );
}

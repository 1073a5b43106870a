// Keeps the address bar and the run in step, in both directions.

import type { Homes } from "./access";
import { formOf } from "./form";
import type { Session } from "./session";
import { throttle } from "./throttle";

/** Safari allows 100 changes of the history in 10 seconds. */
const ADDRESS_INTERVAL = 400;

/** The page's own address with these pairs. Any query has been read into them, and is dropped. */
export function fullLink(pairs: string): string {
  return `${location.href.replace(/[?#].*/s, "")}#${pairs}`;
}

/** What an entry of the history knows besides its address. It outlasts a reload. */
interface State {
  checkpoint?: number;
  homes?: Homes;
}

export function followAddress(session: Session): void {
  const later = throttle(ADDRESS_INTERVAL);
  const write = (method: "pushState" | "replaceState", pairs: string, checkpoint?: number): void => {
    if (formOf(session) === "kiosk") return;
    try {
      history[method](
        { checkpoint, homes: session.access.homes.peek() } satisfies State,
        "",
        fullLink(pairs),
      );
    } catch {
      // A sandboxed frame has no history of its own. The run goes on, and Copy link still works.
    }
  };
  let unwritten: string | undefined;
  const catchUp = (): void => {
    if (unwritten !== undefined) write("replaceState", unwritten);
    unwritten = undefined;
  };
  session.listener = {
    leaving(link, checkpoint) {
      unwritten = undefined;
      write("replaceState", link, checkpoint);
      write("pushState", link);
    },
    changed(link) {
      unwritten = link;
      // A change may have several parts, and a reload must not find the first without the rest.
      queueMicrotask(() => later(catchUp));
    },
  };
  const state = (): State => history.state ?? {};
  session.access.takeHomes(state().homes);
  if (session.notices.peek().length === 0) write("replaceState", session.address);

  // Unlike hashchange, this comes at once, before a waiting write can replace the new address.
  addEventListener("popstate", () => {
    unwritten = undefined;
    session.follow(location.href, state().checkpoint, state().homes);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isTyping =
      event.target instanceof Element &&
      event.target.closest("input[type=text], textarea, [contenteditable]");
    if (formOf(session) === "kiosk") return;
    if (!isTyping && /(scene|handin)\s*(=|%(25)*3d)/i.test(text)) session.open(text);
  });
}

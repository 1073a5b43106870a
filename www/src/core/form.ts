// The link's `ui`: the whole page, a figure in someone else's, or an unattended screen.

import type { Session } from "./session";

export const FORMS = ["figure", "kiosk"] as const;

/** Nothing for the whole page. */
export function formOf(session: Session): (typeof FORMS)[number] | undefined {
  return FORMS.find((form) => form === session.framing("ui"));
}

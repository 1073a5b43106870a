// Reading the snow's settings, and the flake that is followed.

import type { FlakeReport, ParamName } from "../../../pkg/flurry";
import type { Session } from "../../core/session";

export function setting(session: Session, name: ParamName): number {
  return Number(session.get(name));
}

export function followedFlake(session: Session): FlakeReport | undefined {
  return session.core.snowFollow(setting(session, "selected") - 1);
}

import type { Session } from "../../core/session";
import type { Look, SceneModule } from "../../render/look";
import { boxLook } from "./box";
import { chart } from "./Chart";
import { closeUpLook } from "./close-up";
import { featured } from "./featured";
import { nightLook } from "./night";
import { Cards, Key } from "./Overlay";
import { tools } from "./tools";
import { windLook } from "./wind";

const LOOKS: Record<string, (session: Session) => Look> = {
  night: nightLook,
  flake: closeUpLook,
  wind: windLook,
  box: boxLook,
};

export const snow: SceneModule = {
  lookKey(session) {
    const view = String(session.get("view"));
    // What each view has to be framed for.
    const subject = {
      box: session.description.peek().stage.size,
      wind: session.get("storm") === "vortices" ? session.get("eddies") : 1,
    }[view];
    return [view, session.get("box_size"), subject].join();
  },
  createLook: (session) => LOOKS[String(session.get("view"))](session),
  tools,
  featured,
  Cards,
  Key,
  chart,
};

import type { Session } from "../../core/session";
import type { SceneModule } from "../../render/look";
import { modelLook, planLook } from "./looks";
import { Overlay } from "./Overlay";
import { Panel } from "./Panel";
import { tools } from "./tools";

function wantsModel(session: Session): boolean {
  return session.description.peek().terrain?.hasModel === true && session.get("view") === "model";
}

export const crowd: SceneModule = {
  lookKey: (session) => `${session.description.peek().stage.size} ${wantsModel(session)}`,
  createLook: (session, hasWebGl) =>
    hasWebGl && wantsModel(session) ? modelLook(session) : planLook(session),
  tools,
  Panel,
  Overlay,
};
